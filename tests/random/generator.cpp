#include "tests/random/generator.h"

#include "validator/document/reader.h"

namespace semproof::testing {

std::string_view Generator::pick(std::initializer_list<std::string_view> choices) {
  return choices.begin()[below(choices.size())];
}

Value Generator::document(int depth) {
  const std::size_t kind = depth == 0 ? 0 : below(3);
  if (kind == 0) {
    return parse_json(pick({"null", "true", "false", "0", "1", "2", "3", "-1", "1.5", R"("")",
                            R"("a")", R"("b")", R"("ab")", R"("ba")", R"("abc")"}));
  }
  Value result = kind == 1 ? Value::array() : Value::object();
  for (std::size_t count = below(4); count > 0; --count) {
    Value part = document(depth - 1);
    kind == 1 ? result.push_back(std::move(part))
              : result.set(pick({"a", "b", "ab", "c"}), std::move(part));
  }
  return result;
}

void Generator::add_keyword(Value& schema, int depth, bool may_recurse) {
  const auto set = [&](std::string_view key, Value value) { schema.set(key, std::move(value)); };
  const auto literal = [&](std::string_view key, std::initializer_list<std::string_view> texts) {
    set(key, parse_json(pick(texts)));
  };
  const auto map = [&](std::string_view key, std::initializer_list<std::string_view> names,
                       bool recursing) {
    Value inner = subschema(depth - 1, recursing);
    set(key, Value(schema[key]).set(pick(names), std::move(inner)));
  };
  const auto list = [&](std::string_view key, bool recursing) {
    set(key, Value::array({subschema(depth - 1, recursing), subschema(depth - 1, recursing)}));
  };
  switch (below(depth <= 0 ? 8 : (draft7_ ? 15 : 18))) {
    case 0:
    case 1:
      return literal("type", {R"("object")", R"("array")", R"("string")", R"("integer")",
                              R"("number")", R"(["boolean", "null"])", R"(["object", "string"])"});
    case 2:
      return set("enum", Value::array({document(1)}));
    case 3:
      return literal(pick({"minimum", "maximum", "exclusiveMinimum", "multipleOf"}),
                     {"1", "2", "1.5"});
    case 4:
      return literal(pick({"minLength", "maxLength", "minItems", "maxItems", "minProperties",
                           "maxProperties"}),
                     {"0", "1", "2"});
    case 5:
      return literal("pattern", {R"("^a")", R"("b$")", R"("^[ab]*$")", R"x("^(?!ab)")x"});
    case 6:
      return literal("required", {R"(["a"])", R"(["b"])", R"(["a", "c"])"});
    case 7:
      return literal("uniqueItems", {"true"});
    case 8:
    case 9:
      return map("properties", {"a", "b"}, true);
    case 10:
      return map("patternProperties", {"^a", "b$"}, true);
    case 11: {
      const std::string_view key =
          pick({"items", "contains", "additionalProperties", "propertyNames"});
      return set(key, subschema(depth - 1, true));
    }
    case 12:
      return list(pick({"anyOf", "oneOf", "allOf"}), may_recurse);
    case 13:
      return set("not", subschema(depth - 1, may_recurse));
    case 14:
      set(pick({"then", "else"}), Value::boolean(false));
      return set("if", subschema(depth - 1, may_recurse));
    case 15: {
      const std::string_view key = pick({"unevaluatedProperties", "unevaluatedItems"});
      return set(key, subschema(depth - 1, true));
    }
    case 16:
      return below(2) == 0 ? list("prefixItems", true)
                           : map("dependentSchemas", {"a", "b"}, may_recurse);
    default:
      set("contains", subschema(depth - 1, true));
      return literal(pick({"minContains", "maxContains"}), {"0", "1", "2"});
  }
}

Value Generator::subschema(int depth, bool may_recurse) {
  const std::size_t kind = below(12);
  if (kind == 0) {
    return Value::boolean(below(2) == 0);
  }
  if (kind == 1 && may_recurse && !draft7_) {
    return parse_json(R"({"$ref": "#"})");
  }
  Value schema = Value::object();
  for (std::size_t count = 1 + below(3); count > 0; --count) {
    add_keyword(schema, depth, may_recurse);
  }
  return schema;
}

Value Generator::schema() { return subschema(2, false); }

Value Generator::mutate(Value schema) {
  if (!schema.is_object() || schema.members().empty()) {
    return subschema(1, false);
  }
  Member& member = schema.mutable_members()[below(schema.members().size())];
  const bool is_list =
      member.value.is_array() && (member.key.ends_with("Of") || member.key == "prefixItems");
  if (is_list && below(4) != 0) {
    member.value.mutable_items()[0] = mutate(member.value.items()[0]);
  } else if (member.key == "properties" && below(4) != 0) {
    member.value.mutable_members()[0].value = mutate(member.value.members()[0].value);
  } else if (below(2) == 0) {
    schema.erase(std::string(member.key));
  } else {
    add_keyword(schema, 1, false);
  }
  return schema;
}

}  // namespace semproof::testing
