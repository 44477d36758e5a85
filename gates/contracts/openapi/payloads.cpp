#include "gates/contracts/openapi/payloads.h"

#include <fmt/core.h>

#include <array>
#include <set>

#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/causes/rules.h"
#include "validator/causes/shape.h"
#include "validator/document/writer.h"
#include "validator/evaluate/evaluate.h"
#include "validator/evaluate/outline.h"

namespace semproof::contracts {
namespace {

using causes::Shape;

constexpr schema::Types kStructured = schema::kArrayType | schema::kObjectType;

bool accepts_all_text(const Shape& shape) {
  const causes::NodeList closure = shape.closure();
  return closure.size() == shape.nodes().size() && all_of(closure, [](const schema::Node* node) {
           const schema::Keywords& keywords = node->keywords();
           return (keywords.types & schema::kStringType) != 0 && keywords.string == nullptr &&
                  keywords.format.empty() && keywords.constant == nullptr &&
                  keywords.enumeration == nullptr && keywords.opaque.empty();
         });
}

/// The schema of the items, if the schema is an array that takes any one of them alone.
const schema::Node* lone_item(const Shape& shape) {
  const causes::NodeList substance = shape.substance();
  if (substance.size() != 1 || shape.closure().size() != shape.nodes().size()) {
    return nullptr;
  }
  const schema::Keywords& keywords = substance.front()->keywords();
  const schema::ArrayKeywords* array = keywords.array;
  return (keywords.types & ~schema::kNullType) == schema::kArrayType && array != nullptr &&
                 array->min_items <= 1 && array->max_items >= 1 && array->prefix.empty() &&
                 array->contains == nullptr && keywords.constant == nullptr &&
                 keywords.enumeration == nullptr && keywords.opaque.empty()
             ? array->rest
             : nullptr;
}

/// The new `type` of each field or item that is sent as a scalar and read as any text.
std::vector<Location> parts_read_as_text(const Shape& sender, const Shape& reader,
                                         bool reader_is_new, bool is_whole_text) {
  std::vector<std::pair<Shape, Shape>> parts{{sender.item(0), reader.item(0)}};
  for (const std::string_view name : sender.declared()) {
    parts.emplace_back(sender.member(name), reader.member(name));
  }
  // A form sends a field that is an object as JSON, so a component that it uses too is typed there.
  causes::NodeList in_json;
  for (const auto& [sent, read] : parts) {
    if (!is_whole_text && (sent.types() & schema::kObjectType) != 0) {
      for (const schema::Node* head : (reader_is_new ? read : sent).heads()) {
        append(in_json, schema::reachable_from(*head));
      }
    }
  }
  std::vector<Location> places;
  for (const auto& [sent, read] : parts) {
    const schema::Node* typed = (reader_is_new ? read : sent).holder("type");
    if (typed != nullptr && !holds(in_json, typed) && (sent.types() & kStructured) == 0 &&
        accepts_all_text(read)) {
      places.push_back(typed->location("type"));
    }
  }
  return places;
}

/// The value, and the one of another type that is written with the same text: 1 and "1".
std::vector<Value> readings_of(const Value& value) {
  std::vector<Value> readings{value};
  const std::string text = value.is_boolean() ? to_json(value) : openapi::text_of(value);
  const std::optional<std::int64_t> integer = parse_integer(text);
  // Other numbers have many spellings.
  const bool is_integer = integer && std::to_string(*integer) == text;
  if (value.is_boolean() || (value.is_number() && is_integer)) {
    readings.push_back(Value::string(text));
  } else if (is_integer) {
    readings.push_back(Value::integer(*integer));
  } else if (text == "true" || text == "false") {
    readings.push_back(Value::boolean(text == "true"));
  }
  return readings;
}

bool is_about_values(const Finding& finding) {
  return holds(std::array{&causes::kTypeChanged, &causes::kValueRefused, &causes::kValueAccepted,
                          &causes::kAlternativeRemoved, &causes::kAlternativeAdded},
               finding.rule);
}

}  // namespace

bool is_untyped(std::string_view media_type) {
  const std::string_view type = media_type.substr(0, media_type.find(';'));
  const auto has = [type](std::string_view part) { return contains(type, part); };
  return !any_of(std::array{"json", "yaml", "yml", "toml", "proto", "event-stream", "*"}, has) &&
         any_of(std::array{"text/", "xml", "urlencoded", "multipart/", "octet-stream", "image/",
                           "audio/", "video/", "pdf", "zip"},
                has);
}

std::vector<Finding> PayloadJudge::judge(const schema::Node& old_node, const schema::Node& new_node,
                                         const Carriage& carriage) {
  std::vector<Finding> findings = judge_.judge(old_node, new_node, carriage.options).findings;
  excuse_text(old_node, new_node, carriage, findings);
  for (const Family* family : subtypes_.below(old_node, new_node)) {
    const bool is_whole_payload = holds(Shape({&new_node}).nodes(), family->holder);
    for (Finding finding : judge_family(*family, carriage.options)) {
      if (!is_whole_payload) {
        finding.witness.reset();  // It would be only a part of the payload.
      }
      findings.push_back(std::move(finding));
    }
  }
  return findings;
}

const std::vector<Finding>& PayloadJudge::judge_family(const Family& family,
                                                       causes::Options options) {
  options.default_is_binding = false;
  options.noun.clear();
  const auto [entry, is_new] = by_family_.try_emplace({&family, options});
  std::vector<Finding>& findings = entry->second;
  if (!is_new) {
    return findings;
  }
  std::set<std::tuple<const Rule*, std::string, Location, Level>> seen;
  const bool tolerates_more = options.tolerant && all_of(family.changed, [](const Subtype& each) {
                                return each.after != nullptr;
                              });
  for (const Subtype& subtype : family.changed) {
    options.noun = subtype.value.empty() ? "the default subtype"
                                         : fmt::format("the subtype `{}`", subtype.value);
    if (subtype.before == nullptr || subtype.after == nullptr) {
      const bool lost = subtype.after == nullptr;
      const bool breaking = options.role == Role::kInput ? lost : !lost && !tolerates_more;
      findings.push_back(change_finding(
          causes::kDiscriminatorChanged, family.holder->location("discriminator"),
          options.noun + (lost ? " was removed" : " was added"),
          lost ? Effect::kNarrowing : Effect::kWidening, breaking ? Level::kMajor : Level::kMinor));
      continue;
    }
    for (Finding& finding : judge_.judge(*subtype.before, *subtype.after, options).findings) {
      // Every subtype inherits a change to the base, which is one cause all the same.
      if (seen.emplace(finding.rule, finding.identity, finding.location, finding.level).second) {
        finding.message += contains(finding.message, options.noun) ? "" : ", in " + options.noun;
        findings.push_back(std::move(finding));
      }
    }
  }
  return findings;
}

bool PayloadJudge::keeps_all_texts(const schema::Node& sender, const schema::Node& reader,
                                   bool omits_null) {
  if ((evaluate::admitted_types(sender) & schema::kObjectType) != 0) {
    return false;
  }
  // What the sender may send, less what is known to arrive all the same.
  std::vector<compare::Term> safe{session_.of(reader)};
  if (omits_null) {
    safe.push_back(session_.type(schema::kNullType));
  }
  const auto is_read = [&](const Value& reading) {
    return evaluate::validate(reader, reading, {.assert_formats = true}) ==
           evaluate::Validity::kValid;
  };
  for (const Value* value :
       evaluate::admitted_values(sender).value_or(std::vector<const Value*>())) {
    if (any_of(readings_of(*value), is_read)) {
      safe.push_back(session_.constant(*value));
    }
  }
  return session_.decide(session_.minus(session_.of(sender), session_.any(safe))) ==
         compare::Outcome::kEmpty;
}

void PayloadJudge::excuse_text(const schema::Node& old_node, const schema::Node& new_node,
                               const Carriage& carriage, std::vector<Finding>& findings) {
  const auto breaks = [](const Finding& finding) {
    return finding.breaking && finding.effect != Effect::kSemantic &&
           finding.rule != &causes::kExtensibleEnumChanged;
  };
  if (!carriage.as_text || !any_of(findings, breaks)) {
    return;
  }
  // As text, 7 is also "7" and a list of one. So a break in JSON's terms may be none on the wire.
  const bool is_input = carriage.options.role == Role::kInput;
  const Shape sender({is_input ? &old_node : &new_node});
  const Shape reader({is_input ? &new_node : &old_node});
  const bool is_scalar = carriage.whole_text || (sender.types() & kStructured) == 0;
  const std::vector<Location> retyped =
      parts_read_as_text(sender, reader, is_input, carriage.whole_text);
  bool harmless = is_scalar && accepts_all_text(reader);
  if (const schema::Node* item =
          is_scalar && is_input && carriage.takes_lone_item ? lone_item(reader) : nullptr) {
    causes::Options of_item = carriage.options;
    of_item.default_is_binding = false;
    harmless =
        accepts_all_text(Shape({item})) || judge_.judge(old_node, *item, of_item).breaking == false;
  }
  const bool keeps_texts =
      carriage.is_bare_text && !harmless &&
      keeps_all_texts(*sender.heads().front(), *reader.heads().front(), carriage.omits_null);
  for (Finding& finding : findings) {
    if ((harmless || holds(retyped, finding.location) ||
         (keeps_texts && is_about_values(finding))) &&
        breaks(finding)) {
      finding.message += ", which refuses nothing on the wire";
      finding.breaking = false;
      finding.level = Level::kMinor;
      finding.severity = Severity::kNote;
      finding.witness.reset();
    }
  }
}

}  // namespace semproof::contracts
