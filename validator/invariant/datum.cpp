#include "validator/invariant/datum.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "validator/base/sequence.h"
#include "validator/document/number.h"
#include "validator/document/writer.h"

namespace semproof::invariant {
namespace {

struct TypeName {
  std::string_view in_cel;
  Value in_json;
};

/// In the order of `Type`.
const std::array<TypeName, 10>& type_names() {
  static const std::array<TypeName, 10> kNames{{{"null_type", text_value("null")},
                                                {"bool", text_value("boolean")},
                                                {"int", text_value("number")},
                                                {"uint", text_value("number")},
                                                {"double", text_value("number")},
                                                {"string", text_value("string")},
                                                {"bytes", text_value("string")},
                                                {"list", text_value("array")},
                                                {"map", text_value("object")},
                                                {"type", text_value("string")}}};
  return kNames;
}

const TypeName& name_of(Type type) { return type_names().at(static_cast<std::size_t>(type)); }

Type type_of(const Value& json) {
  // In the order of `Kind`.
  constexpr std::array kTypes{Type::kNull,   Type::kBool, Type::kDouble,
                              Type::kString, Type::kList, Type::kMap};
  return kTypes.at(static_cast<std::size_t>(json.kind()));
}

const Value& no_json() {
  static const Value kNull;
  return kNull;
}

}  // namespace

std::optional<Type> type_named(std::string_view name) {
  const TypeName* found =
      first_of(type_names(), [name](const TypeName& each) { return each.in_cel == name; });
  return found == nullptr ? std::nullopt
                          : std::optional(static_cast<Type>(found - type_names().data()));
}

Datum::Datum(const Value& json) : Datum(type_of(json), json) {}

Datum Datum::boolean(bool truth) {
  static const Value kTrue = Value::boolean(true);
  static const Value kFalse = Value::boolean(false);
  return Datum(truth ? kTrue : kFalse);
}

Datum Datum::integer(const Value& json) { return {Type::kInt, json}; }

Datum Datum::rounded(double number) {
  Datum datum(Type::kDouble, no_json());
  datum.rounded_ = number;
  return datum;
}

Datum Datum::list(const std::vector<Datum>& items) {
  Datum datum(Type::kList, no_json());
  datum.items_ = &items;
  return datum;
}

Datum Datum::type_value(Type named) {
  Datum datum(Type::kType, name_of(named).in_json);
  datum.named_ = named;
  return datum;
}

Kind Datum::kind() const {
  if (rounded_) {
    return Kind::kNumber;
  }
  return items_ != nullptr ? Kind::kArray : json_->kind();
}

double Datum::to_double() const { return rounded_ ? *rounded_ : json_->as_number().to_double(); }

std::size_t Datum::size() const {
  return items_ != nullptr ? items_->size() : json_->items().size();
}

Datum Datum::item(std::size_t index) const {
  return items_ != nullptr ? (*items_)[index] : Datum(json_->items()[index]);
}

bool Datum::equals(const Datum& other) const {
  if (kind() != other.kind() || size() != other.size()) {
    return false;
  }
  if (type_ == Type::kType && other.type_ == Type::kType) {
    return named_ == other.named_;
  }
  if (rounded_ || other.rounded_) {
    return to_double() == other.to_double();
  }
  if (items_ == nullptr && other.items_ == nullptr) {
    return *json_ == *other.json_;
  }
  for (std::size_t index = 0; index < size(); ++index) {
    if (!item(index).equals(other.item(index))) {
      return false;
    }
  }
  return true;
}

std::string Datum::describe(std::size_t width) const {
  if (type_ == Type::kType) {
    return std::string(name_of(named_).in_cel);
  }
  if (rounded_) {
    return std::isnan(*rounded_) ? "NaN" : fmt::format("{}", *rounded_);
  }
  return items_ == nullptr ? abbreviate(*json_, width) : abbreviate(to_value(), width);
}

Value Datum::to_value() const {
  if (items_ != nullptr) {
    return Value::array(mapped(*items_, [](const Datum& item) { return item.to_value(); }));
  }
  if (const auto number = rounded_ ? Number::from_double(*rounded_) : std::nullopt) {
    return Value::number(*number);
  }
  return rounded_ || type_ == Type::kType ? Value::string(describe(0)) : *json_;
}

}  // namespace semproof::invariant
