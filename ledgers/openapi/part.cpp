#include "ledgers/openapi/part.h"

#include "validator/document/pointer.h"

namespace semproof::openapi {

Part Part::at(std::string_view key) const {
  const Value* found = get().find(key);
  return found == nullptr ? Part{} : Part{document, found, append_pointer(pointer, key)};
}

Part Part::at(std::size_t index) const {
  return {document, &get().items()[index], append_pointer(pointer, index)};
}

Part Part::at(const Member& member) const {
  return {document, &member.value, append_pointer(pointer, member.key)};
}

const Value& Part::get() const {
  static const Value kNull;
  return value == nullptr ? kNull : *value;
}

Location Part::location() const {
  return value == nullptr ? Location{} : Location{document->name, value->position(), pointer};
}

std::string text_of(const Value& value) {
  return std::string(value.is_number() ? value.number_text() : value.as_string());
}

}  // namespace semproof::openapi
