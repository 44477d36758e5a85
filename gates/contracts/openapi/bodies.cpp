// The body of a request, and the responses.

#include <fmt/core.h>

#include "gates/contracts/openapi/comparison.h"
#include "gates/contracts/openapi/rules.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/causes/shape.h"

namespace semproof::contracts {
namespace {

using causes::Shape;
using openapi::Media;
using openapi::Message;

/// Whether the schema says no more than "any bytes", in the words of some version, or by saying
/// nothing.
bool is_only_bytes(const schema::Node& schema) {
  const Shape shape({&schema});
  const bool is_binary = any_of(
      shape.nodes(), [](const schema::Node* node) { return node->keywords().format == "binary"; });
  return all_of(shape.nodes(), [&](const schema::Node* node) {
    return (node->source().is_object() || node->source().as_boolean()) &&
           all_of(node->source().members(), [&](const Member& member) {
             return holds(std::array{"$ref", "title", "description", "example", "examples"},
                          member.key) ||
                    (is_binary && member.key == "format") ||
                    (is_binary && member.key == "type" && member.value.as_string() == "string");
           });
  });
}

/// Before 3.2, a stream was described by the schema of one item, or as an array of them.
const schema::Node* item_of_stream(const schema::Node* schema) {
  const causes::NodeList substance = Shape({schema}).substance();
  const schema::ArrayKeywords* array =
      substance.size() == 1 ? substance[0]->keywords().array : nullptr;
  const bool is_plain_list = array != nullptr && array->rest != nullptr && array->prefix.empty() &&
                             array->contains == nullptr && !array->unique &&
                             array->min_items == 0 && array->max_items == schema::kUnbounded;
  return is_plain_list ? array->rest : schema;
}

/// Whether each of the media types in `inner` is in `outer`, or matches a wildcard there.
bool covers(const Value& outer, const Value& inner) {
  const std::vector<std::string> types = strings_of(outer);
  return all_of(strings_of(inner), [&](const std::string& type) {
    return holds(types, type) || holds(types, "*/*") ||
           holds(types, type.substr(0, type.find('/')) + "/*");
  });
}

/// Whether some part of a form is sent as JSON or its like.
bool has_typed_part(const Media& media) {
  return any_of(media.encoding, [](const auto& entry) {
    return entry.first.ends_with(" contentType") &&
           any_of(strings_of(entry.second), [](const std::string& type) {
             return !is_untyped(type) && !type.ends_with('*');
           });
  });
}

bool is_error(const std::string& status) {
  return status.starts_with('4') || status.starts_with('5');
}

bool lists_success(const openapi::Operation& operation) {
  return any_of(operation.responses,
                [](const auto& entry) { return entry.first.starts_with('2'); });
}

}  // namespace

void OperationComparison::compare_encodings(const Leg& leg, const openapi::Encoding& before,
                                            const openapi::Encoding& after, const Part& where) {
  if (before == after) {
    return;
  }
  const openapi::Encoding& sent = leg.is_input ? before : after;
  const openapi::Encoding& read = leg.is_input ? after : before;
  const bool is_harmless =
      sent.size() == read.size() && all_of(sent, [&](const auto& entry) {
        const auto other = read.find(entry.first);
        return other != read.end() &&
               (other->second == entry.second ||
                (entry.first.ends_with(" contentType") && covers(other->second, entry.second)));
      });
  add(leg, change_finding(kSerialisationChanged, where.location(),
                          "the encoding of the body's parts changed", Effect::kSemantic,
                          is_harmless ? Level::kMinor : Level::kMajor));
}

void OperationComparison::compare_media(const Leg& leg, const std::string& type,
                                        const Media& before, const Media& after) {
  compare_encodings(leg, before.encoding, after.encoding, after.source);
  compare_parameters(leg, before.headers, after.headers, after.source);
  add_all(leg, judges_.texts.compare(before.unread, after.unread, "the media type " + type));
  const schema::Node& old_whole = payloads_.before.read(before.schema);
  const schema::Node& new_whole = payloads_.after.read(after.schema);
  const schema::Node* old_item = &payloads_.before.read(before.item_schema);
  const schema::Node* new_item = &payloads_.after.read(after.item_schema);
  const auto took_over = [](const Media& itemised, const Media& plain) {
    return itemised.item_schema && !itemised.schema && plain.schema && !plain.item_schema;
  };
  const bool as_text = is_untyped(type) && !has_typed_part(before) && !has_typed_part(after);
  if (took_over(after, before)) {
    old_item = item_of_stream(&old_whole);
  } else if (took_over(before, after)) {
    new_item = item_of_stream(&new_whole);
  } else if (contains(type, "json") || !is_only_bytes(old_whole) || !is_only_bytes(new_whole)) {
    compare_schemas(leg, old_whole, new_whole,
                    {.options = {.is_xml = contains(type, "xml"), .noun = "the body"},
                     .as_text = as_text,
                     .whole_text = as_text && (contains(type, "xml") || type.starts_with("text/"))},
                    "body", "");
  }
  if (before.item_schema || after.item_schema) {
    compare_schemas(leg, *old_item, *new_item, {.options = {.noun = "an item of the stream"}},
                    "item", "");
  }
}

void OperationComparison::compare_content(const Leg& leg, const Message& before,
                                          const Message& after) {
  for (const auto& [type, old] : before.content) {
    if (const auto* now = openapi::media_for(after, type)) {
      compare_media(leg, type, old, now->second);
    } else {
      report_removed(leg, kMediaTypeRemoved, after.source, "the media type " + type);
    }
  }
  for (const auto& [type, now] : after.content) {
    const auto* old = openapi::media_for(before, type);
    if (old == nullptr) {
      report_added(leg, kMediaTypeAdded, now.source, "the media type " + type, false);
    } else if (!before.content.contains(type)) {
      compare_media(leg, type, old->second, now);
    }
  }
}

void OperationComparison::compare_body(const Leg& leg) {
  const Message& before = before_.body;
  const Message& after = after_.body;
  if (before.source && !after.source) {
    report_removed(leg, kBodyChanged, after_.source, "the body");
    return;
  }
  if (before.required != after.required) {
    report_demand(leg, kBodyChanged, after.source,
                  after.required ? "a body is now required" : "a body is no longer required",
                  after.required);
  }
  compare_content(leg, before, after);
  add_all(leg, judges_.texts.compare(before.unread, after.unread, "the body"));
}

void OperationComparison::compare_response(const std::string& status, const Message& before,
                                           const Message& after) {
  const Leg leg{"response " + status, status, after_.reversed};
  compare_content(leg, before, after);
  compare_parameters(leg, before.headers, after.headers, after.source);
  add_all(leg, judges_.texts.compare(before.unread, after.unread, "the response"));
  const auto has_links = [](const Message& message) {
    return !message.source["links"].members().empty();
  };
  if ((has_links(before) || has_links(after)) &&
      !judges_.texts.alike(before.source.at("links"), after.source.at("links"))) {
    add(leg, change_finding(kLinksChanged, after.source.location(), "its links changed",
                            Effect::kSemantic, Level::kMinor));
  }
}

void OperationComparison::report_lost_response(const std::string& status, bool is_harmless) {
  const Leg leg{"", status, after_.reversed};
  const Part responses = after_.source.at("responses");
  const std::string noun = "the response " + status;
  if (!is_harmless) {
    report_removed(leg, kResponseRemoved, responses, noun);
    return;
  }
  Finding finding =
      change_finding(kResponseRemoved, responses.location(), noun + " is no longer documented",
                     Effect::kNarrowing, Level::kPatch);
  finding.identity = noun + " was removed";
  add(leg, std::move(finding));
}

void OperationComparison::compare_responses() {
  for (const auto& [status, old] : before_.responses) {
    const auto* now = openapi::response_for(after_, status);
    // A default stands for errors: a success that only it covers is gone.
    bool is_covered = now != nullptr && (now->first != "default" || !status.starts_with('2'));
    // An error lives on in its range or in the default only if that was written in its place.
    if (is_covered && is_error(status) && now->first != status) {
      is_covered = !before_.responses.contains(now->first) && !now->second->content.empty();
    }
    if (is_covered) {
      compare_response(status, *old, *now->second);
    } else {
      report_lost_response(status,
                           is_error(status) || (status == "default" && lists_success(after_)));
    }
  }
  for (const auto& [status, now] : after_.responses) {
    if (before_.responses.contains(status)) {
      continue;
    }
    report_added({"", status, after_.reversed}, kResponseAdded, now->source,
                 "the response " + status, false);
    if (is_error(status) && now->content.empty()) {
      continue;  // It only names an error, and says nothing of its body.
    }
    if (const auto* old = openapi::response_for(before_, status);
        old && (old->first != "default" || !status.starts_with('2') || !lists_success(before_))) {
      compare_response(status, *old->second, *now);
    }
  }
}

}  // namespace semproof::contracts
