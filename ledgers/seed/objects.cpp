#include "ledgers/seed/objects.h"

#include <fmt/core.h>

#include "ledgers/seed/dataset.h"
#include "ledgers/seed/expression.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/number.h"
#include "validator/document/writer.h"
#include "validator/evaluate/conformance.h"
#include "validator/format/format.h"

namespace semproof::seed {
namespace {

bool is_one_of(std::string_view type, std::string_view types) {
  return contains(types, fmt::format(" {} ", type));
}

Field read_field(const Member& member) {
  const Value& definition = member.value;
  Field field{member.key, definition, std::string(definition["type"].as_string())};
  if (is_one_of(field.type, " lookup master_detail user ")) {
    field.reference = definition["reference"].as_string();
  }
  field.multiple =
      definition["multiple"].as_boolean() || is_one_of(field.type, " multiselect checkboxes tags ");
  field.options = mapped(definition["options"].items(), [](const Value& option) {
    return loose_text(option.is_object() ? option["value"] : option);
  });
  const bool has_default = definition.find("defaultValue") != nullptr ||
                           is_one_of(field.type, " autonumber formula summary ") ||
                           any_of(definition["options"].items(), [](const Value& option) {
                             return option["default"].as_boolean();
                           });
  field.needs_value = definition["required"].as_boolean() && !has_default;
  return field;
}

Object read_object(const Value& source) {
  Object object{std::string(source["name"].as_string()),
                mapped(source["fields"].members(), read_field)};
  std::string injected = "id";
  if (source["systemFields"] != Value::boolean(false)) {
    injected += " organization_id created_at created_by updated_at updated_by";
    injected += object.name.starts_with("sys_") || source.find("managedBy") != nullptr
                    ? ""
                    : " owner_id owning_business_unit_id";
  }
  for (const std::string_view name : words(injected)) {
    if (object.field(name) == nullptr) {
      object.fields.push_back({std::string(name)});
    }
  }
  for (const Value& rule : source["validations"].items()) {
    if (rule["active"] == Value::boolean(false)) {
      continue;
    }
    if (rule["type"].as_string() != "state_machine") {
      ++object.other_validations;
      continue;
    }
    const bool on_update =
        rule.find("events") == nullptr || holds(strings_of(rule["events"]), "update");
    const bool is_error =
        rule.find("severity") == nullptr || rule["severity"].as_string() == "error";
    object.machines.push_back(
        {std::string(rule["field"].as_string()), rule["transitions"], on_update && is_error});
  }
  return object;
}

std::optional<Refusal> refuse_number(const Field& field, const Value& value) {
  const std::optional<Number> number =
      value.is_number() ? value.as_number() : Number::parse(value.as_string());
  if (!number) {
    return Refusal{"invalid_type", field.name,
                   fmt::format("{} must be a number, not {}", field.name, abbreviate(value, 40))};
  }
  for (const bool is_least : {true, false}) {
    const Value& bound = field.definition[is_least ? "min" : "max"];
    if (bound.is_number() &&
        (is_least ? *number < bound.as_number() : *number > bound.as_number())) {
      return Refusal{is_least ? "too_small" : "too_big", field.name,
                     fmt::format("{} must be at {} {}", field.name, is_least ? "least" : "most",
                                 bound.number_text())};
    }
  }
  return std::nullopt;
}

std::optional<Refusal> refuse_value(const Field& field, const Value& value) {
  const auto refusal = [&](std::string_view code, const std::string& demand) {
    return Refusal{code, field.name,
                   fmt::format("{} must be {}, not {}", field.name, demand, abbreviate(value, 40))};
  };
  if (is_one_of(field.type, " number currency percent rating slider progress ")) {
    return refuse_number(field, value);
  }
  if (is_one_of(field.type, " boolean toggle ") &&
      !is_one_of(loose_text(value), " true false 0 1 ")) {
    return refusal("invalid_type", "true or false");
  }
  if (is_one_of(field.type, " date datetime ") && !value.is_number() &&
      !parse_instant(value.as_string())) {
    return refusal("invalid_type", "a date");
  }
  if ((field.type == "email" && !format::find_checker("idn-email")(value.as_string())) ||
      (field.type == "url" && !contains(value.as_string(), ":"))) {
    return refusal("invalid_format", field.type == "url" ? "a URL" : "an email address");
  }
  const auto is_option = [&](const Value& item) { return holds(field.options, loose_text(item)); };
  if (!field.options.empty() && field.type != "tags" &&
      !(value.is_array() && field.multiple ? all_of(value.items(), is_option) : is_option(value))) {
    return refusal("invalid_value", "one of " + join(field.options, ", "));
  }
  const std::int64_t longest = field.definition["maxLength"].as_integer(-1);
  if (longest >= 0 && count_code_points(value.as_string()) > static_cast<std::size_t>(longest)) {
    return refusal("too_big", fmt::format("at most {} characters long", longest));
  }
  return std::nullopt;
}

}  // namespace

const Field* Object::field(std::string_view field_name) const {
  return first_of(fields, [field_name](const Field& each) { return each.name == field_name; });
}

std::vector<Refusal> Object::refusals(const Value& row, const Value* stored) const {
  const auto is_blank = [](const Value& value) {
    return value.is_null() || (value.is_string() && trim(value.as_string()).empty());
  };
  std::vector<Refusal> found;
  for (const Member& member : row.members()) {
    const Field* known = field(member.key);
    if (known == nullptr) {
      found.push_back(
          {"unknown_field", member.key, fmt::format("{} has no field `{}`", name, member.key)});
    } else if (!is_blank(member.value) && !is_expression(member.value) &&
               known->reference.empty()) {
      if (std::optional<Refusal> refusal = refuse_value(*known, member.value)) {
        found.push_back(*std::move(refusal));
      }
    }
  }
  for (const Field& each : fields) {
    if (each.needs_value && (stored == nullptr || row.find(each.name) != nullptr) &&
        is_blank(row[each.name])) {
      found.push_back({"required", each.name, each.name + " is required"});
    }
  }
  for (const StateMachine& machine : machines) {
    const std::string_view from = stored == nullptr ? "" : (*stored)[machine.field].as_string();
    const std::string_view to = row[machine.field].as_string();
    const Value* allowed = machine.transitions.find(from);
    if (machine.refuses && allowed != nullptr && !to.empty() && to != from &&
        !holds(strings_of(*allowed), to)) {
      found.push_back({"invalid_transition", machine.field,
                       fmt::format("{} cannot go from {} to {}, so the whole row is refused",
                                   machine.field, from, to)});
    }
  }
  return found;
}

Objects read_objects(const Document& document) {
  const Value& root =
      document.root["objects"].is_array() ? document.root["objects"] : document.root;
  Objects objects;
  for (const Value& source : root.is_array() ? root.items() : std::span(&root, 1)) {
    require_conforms(source, document.name, "seed.schema.json#/$defs/object");
    objects.insert_or_assign(std::string(source["name"].as_string()), read_object(source));
  }
  return objects;
}

}  // namespace semproof::seed
