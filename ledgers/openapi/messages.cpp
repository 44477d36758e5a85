#include "ledgers/openapi/messages.h"

#include <fmt/core.h>

#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"

namespace semproof::openapi {
namespace {

std::string fault_in_parameter(const Value& source) {
  for (const char* flag : {"required", "explode", "allowEmptyValue", "allowReserved"}) {
    if (!source[flag].is_null() && !source[flag].is_boolean()) {
      return fmt::format("its `{}` is not a boolean", flag);
    }
  }
  for (const char* keyword : {"type", "enum", "items"}) {
    if (source.find(keyword) != nullptr) {
      return fmt::format("its `{}` belongs under `schema`", keyword);
    }
  }
  return "";
}

std::string plain_media_type(std::string_view type) {
  return replace_all(to_lower_ascii(type), " ", "");
}

}  // namespace

Parameter MessageReader::parameter(const Part& source, std::string place, std::string name) const {
  Parameter result{source, std::move(place), std::move(name)};
  result.required = source["required"].as_boolean() || result.place == "path";
  result.schema = source.at("schema");
  result.fault = fault_in_parameter(source.get());
  const bool is_form = result.place == "query" || result.place == "cookie";
  result.style =
      source["style"].is_null() ? (is_form ? "form" : "simple") : text_of(source["style"]);
  result.explode = source["explode"].is_null() ? result.style == "form" || result.style == "cookie"
                                               : source["explode"].as_boolean();
  const Part content = references_.object(source.at("content"));
  for (const Member& entry : content.get().members()) {
    // There may be one schema only, so any before the last is not read.
    if (result.schema) {
      result.unread.emplace("schema for " + result.style, result.schema);
    }
    Media body = media(content.at(entry));
    result.schema = body.schema;
    result.style = entry.key;
    result.encoding = std::move(body.encoding);
    result.unread.merge(body.unread);
    if (body.item_schema) {
      result.unread.emplace("itemSchema", body.item_schema);
    }
  }
  return result;
}

std::string MessageReader::add_parameter(const Part& given,
                                         const std::vector<std::string>& variables,
                                         Parameters& into) const {
  const Part source = references_.object(given);
  const std::string place = text_of(source["in"]);
  const std::string name = text_of(source["name"]);
  if (place.empty() || name.empty()) {
    throw InputError(source.location(), "a parameter needs a `name` and an `in`");
  }
  Parameter found = parameter(source, place, name);
  if (is_reserved(found) && !is_swagger_) {
    return "";
  }
  note_unread(source, Object::kParameter, found.unread);
  std::string key = place + " ";
  const auto variable = std::find(variables.begin(), variables.end(), name);
  if (place == "path" && variable != variables.end()) {
    key += std::to_string(variable - variables.begin());
  } else if (place != "querystring") {  // That is the whole query, and its name is never sent.
    key += place == "header" ? to_lower_ascii(name) : name;
  }
  into.insert_or_assign(key, std::move(found));
  return key;
}

Parameter MessageReader::header(const Part& given, const std::string& name) const {
  Parameter found = parameter(references_.object(given), "header", name);
  note_unread(found.source, Object::kHeader, found.unread);
  return found;
}

void MessageReader::add_headers(const Part& holder, const std::string& part, Parameters& into,
                                Unread& unread) const {
  const Part headers = references_.object(holder.at("headers"));
  for (const Member& entry : headers.get().members()) {
    const std::string name = to_lower_ascii(entry.key);
    if (name == "content-type") {
      continue;  // The specification says to ignore it.
    }
    Parameter found = header(headers.at(entry), entry.key);
    found.part = part;
    if (!into.emplace(part.empty() ? name : part + " " + name, std::move(found)).second) {
      unread.emplace("headers/" + entry.key, headers.at(entry));
    }
  }
}

void MessageReader::add_encoding(const Part& encoding, const std::string& part, Media& into) const {
  const auto keep = [&](std::string_view key, const Value& usual) {
    if (!encoding[key].is_null() && encoding[key] != usual) {
      into.encoding.emplace(fmt::format("{} {}", part, key), encoding[key]);
    }
  };
  if (encoding["contentType"].is_string()) {
    const std::string list = plain_media_type(encoding["contentType"].as_string());
    std::vector<std::string_view> types = words(list, ",");
    sort_distinct(types);
    into.encoding.emplace(part + " contentType", Value::array(mapped(types, text_value)));
  }
  keep("style", text_value("form"));
  keep("explode", Value::boolean(!into.encoding.contains(part + " style")));
  keep("allowReserved", Value::boolean(false));
  note_unread(encoding, Object::kEncoding, into.unread, "encoding/" + part + "/");
  if (encoding["headers"].is_object()) {
    add_headers(encoding, part, into.headers, into.unread);
  }
  add_encodings(encoding, part + ".", into);
}

void MessageReader::add_encodings(const Part& holder, const std::string& prefix,
                                  Media& into) const {
  const Part by_name = holder.at("encoding");
  for (const Member& entry : by_name.get().members()) {
    add_encoding(by_name.at(entry), prefix + entry.key, into);
  }
  const Part by_position = holder.at("prefixEncoding");
  for (std::size_t index = 0; index < by_position.get().items().size(); ++index) {
    add_encoding(by_position.at(index), fmt::format("{}[{}]", prefix, index), into);
  }
  if (const Part rest = holder.at("itemEncoding")) {
    add_encoding(rest, prefix + "[]", into);
  }
}

Media MessageReader::media(const Part& given) const {
  const Part source = references_.object(given);
  Media result{source, source.at("schema"), source.at("itemSchema")};
  note_unread(source, Object::kMedia, result.unread);
  add_encodings(source, "", result);
  return result;
}

Message MessageReader::message(const Part& given, Object object) const {
  const Part source = references_.object(given);
  Message result{source, source["required"].as_boolean()};
  note_unread(source, object, result.unread);
  const Part content = references_.object(source.at("content"));
  for (const Member& entry : content.get().members()) {
    if (!result.content.emplace(plain_media_type(entry.key), media(content.at(entry))).second) {
      result.unread.emplace("content/" + entry.key, content.at(entry));
    }
  }
  if (object == Object::kResponse) {
    add_headers(source, "", result.headers, result.unread);
  }
  return result;
}

Response MessageReader::response(const Part& given) {
  const Part source = references_.object(given);
  const bool is_common = common_ != nullptr && common_->is_common(source.document);
  Response& known = (is_common ? common_->by_source : responses_)[source.value];
  if (!known) {
    known = std::make_shared<const Message>(message(source, Object::kResponse));
  }
  return known;
}

}  // namespace semproof::openapi
