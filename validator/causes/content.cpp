#include "validator/causes/content.h"

namespace semproof::causes {
namespace {

/// Whether `modern` is what the specification's table of migrations makes of `old`.
bool is_migration(const Shape& old, const Shape& modern) {
  const Value* format = annotation(old, "format");
  if (format == nullptr || annotation(modern, "format") != nullptr ||
      annotation(old, "contentEncoding") != nullptr) {
    return false;
  }
  const Value* old_type = annotation(old, "contentMediaType");
  const Value* type = annotation(modern, "contentMediaType");
  const Value* encoding = annotation(modern, "contentEncoding");
  if (old_type != nullptr && (type == nullptr || *type != *old_type)) {
    return false;
  }
  const std::string_view name = format->as_string();
  if (name == "binary") {
    return encoding == nullptr ? type != nullptr : encoding->as_string() == "binary";
  }
  return encoding != nullptr && (name == "byte" || name.starts_with("base64")) &&
         encoding->as_string() == (name == "byte" ? "base64" : name);
}

}  // namespace

const Value* annotation(const Shape& shape, std::string_view key) {
  if (const schema::Node* holder = shape.holder(key)) {
    return holder->source().find(key);
  }
  for (const Shape& alternative : shape.alternatives()) {
    if (const schema::Node* holder = alternative.holder(key)) {
      return holder->source().find(key);
    }
  }
  return nullptr;
}

bool is_same_content_respelt(const Shape& before, const Shape& after) {
  return is_migration(before, after) || is_migration(after, before);
}

}  // namespace semproof::causes
