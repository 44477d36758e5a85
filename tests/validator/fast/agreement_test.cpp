#include <gtest/gtest.h>

#include <array>
#include <functional>

#include "tests/random/generator.h"
#include "tests/support/sandbox.h"
#include "validator/document/reader.h"
#include "validator/document/writer.h"
#include "validator/evaluate/evaluate.h"
#include "validator/fast/screen.h"
#include "validator/schema/graph.h"

namespace semproof::testing {
namespace {

/// Whether the fast path was sure. If so, the exact path must say the same.
bool expect_agreement(fast::Screen& screen, const schema::Node& root, const std::string& text) {
  const std::string padded = text + std::string(fast::Parser::kPadding, ' ');
  fast::Parser parser;
  const fast::Tape* tape = parser.parse(std::string_view(padded).substr(0, text.size()));
  const fast::Screening screening =
      tape == nullptr ? fast::Screening::kUnsure : screen.judge(*tape);
  // The same again, with the look for repeated keys left to the screen.
  tape = parser.parse_unchecked(std::string_view(padded).substr(0, text.size()));
  EXPECT_EQ(tape == nullptr ? fast::Screening::kUnsure : screen.judge(*tape), screening)
      << to_json(root.source()) << " on " << text;
  if (screening == fast::Screening::kUnsure) {
    return false;
  }
  // This throws for a repeated key, which the fast path must leave alone.
  const Value document = parse_json(text);
  EXPECT_EQ(screening == fast::Screening::kValid,
            evaluate::validate(root, document) == evaluate::Validity::kValid)
      << to_json(root.source()) << " on " << text;
  return true;
}

bool expect_agreement(const schema::Node& root, const std::string& text) {
  fast::Screen screen(root, false);
  return expect_agreement(screen, root, text);
}

TEST(FastPath, TellsApartNamesThatDifferInAnyOneByte) {
  for (std::size_t length = 1; length <= 41; ++length) {
    const std::string name(length, 'a');
    const Value schema = json(R"({"required": [")" + name + R"("]})");
    schema::Graph graph;
    for (std::size_t at = 0; at <= length; ++at) {
      const std::string key = (name.substr(0, at) + "b" + name).substr(0, length);
      EXPECT_TRUE(expect_agreement(graph.root(schema, "s.json"), R"({")" + key + R"(": 1})"));
    }
  }
}

// One screen judges many documents, since it remembers the routes that earlier ones took.
TEST(FastPath, AgreesOnRandomSchemas) {
  Generator generator(7);
  int sure = 0;
  for (int round = 0; round < 2000; ++round) {
    const Value schema = generator.schema();
    schema::Graph graph;
    const schema::Node& root = graph.root(schema, "s.json");
    fast::Screen screen(root, false);
    for (int turn = 0; turn < 20; ++turn) {
      if (expect_agreement(screen, root, to_json(generator.document()))) {
        ++sure;
      }
    }
  }
  EXPECT_GT(sure, 30000);
}

// Three or more such branches are looked up by a text, and not tried in turn.
TEST(FastPath, AgreesWhereBranchesAreLookedUp) {
  Generator generator(13);
  const auto text = [&] {
    return std::string(generator.pick({"\"a\"", "\"b\"", "\"c\"", "\"\"", "1"}));
  };
  const auto guard = [&] {
    const std::string listed = R"({"enum": [)" + text() + "," + text() + "]}";
    const std::string tagged = R"("properties": {"kind": )" + listed + "}";
    const std::array<std::string, 5> guards{listed, "{" + tagged + "}", "{" + tagged + "}",
                                            R"({"required": ["kind"], )" + tagged + "}",
                                            R"({"not": {)" + tagged + "}}"};
    return guards.at(std::stoi(std::string(generator.pick({"0", "1", "2", "3", "4"}))));
  };
  for (int round = 0; round < 1500; ++round) {
    const std::string keyword(generator.pick({"allOf", "anyOf", "oneOf"}));
    Value branches;
    for (int count = 0; count < 6; ++count) {
      const std::string rest(
          generator.pick({R"("then": {"required": ["x"]})", R"("then": {"required": ["y"]})",
                          R"("then": {"type": "object"})", R"("then": true, "maxProperties": 2)",
                          R"("then": true, "else": {"minProperties": 2})"}));
      branches.push_back(
          json(keyword == "allOf" ? "{\"if\": " + guard() + ", " + rest + "}" : guard()));
    }
    const Value schema = Value().set(keyword, std::move(branches));
    schema::Graph graph;
    const schema::Node& root = graph.root(schema, "s.json");
    fast::Screen screen(root, false);
    for (const std::string& document : {text(), std::string("{}"), R"({"kind": )" + text() + "}",
                                        R"({"x": 1, "kind": )" + text() + "}",
                                        R"({"x": 1, "kind": )" + text() + R"(, "y": 1})"}) {
      EXPECT_TRUE(expect_agreement(screen, root, document));
    }
  }
}

// An `allOf` of plain objects becomes one object, unless two of them constrain one member.
TEST(FastPath, AgreesWhereObjectsAreMerged) {
  Generator generator(19);
  const auto name = [&] { return std::string(generator.pick({"a", "b", "c", "dd"})); };
  const auto part = [&] {
    return json(
        generator.pick({"true", "false", R"({"type": "string"})", R"({"$ref": "#/$defs/n"})"}));
  };
  const auto object = [&] {
    Value schema = Value().set("properties", Value().set(name(), part()).set(name(), part()));
    const std::string extra(generator.pick({"required", "additionalProperties", "title"}));
    if (extra != "title") {
      schema.set(extra, extra == "required" ? array_of({name()}) : part());
    }
    return schema;
  };
  for (int round = 0; round < 3000; ++round) {
    Value schema = round % 2 == 0 ? object() : Value::object();
    schema.set("allOf", Value::array({object(), object()}))
        .set("$defs", json(R"({"n": {"minimum": 2}})"));
    schema::Graph graph;
    const schema::Node& root = graph.root(schema, "s.json");
    fast::Screen screen(root, false);
    for (int turn = 0; turn < 8; ++turn) {
      Value document = Value::object();
      for (int member = 0; member < turn % 4; ++member) {
        document.set(name(), json(generator.pick({"1", "2", "\"x\""})));
      }
      EXPECT_TRUE(expect_agreement(screen, root, to_json(document)));
    }
  }
}

/// Appends to each object in turn a copy of its first member, and calls `visit` on the whole.
void repeat_each_key(Value& value, const std::function<void()>& visit) {
  for (Value& item : value.mutable_items()) {
    repeat_each_key(item, visit);
  }
  for (Member& member : value.mutable_members()) {
    repeat_each_key(member.value, visit);
  }
  if (!value.members().empty()) {
    const Value original = value;
    value.append(original.members().front().key, original.members().front().value);
    visit();
    value = original;
  }
}

TEST(FastPath, FindsARepeatedKeyWhateverTheSchemaEnters) {
  Generator generator(17);
  int tried = 0;
  for (int round = 0; round < 2000; ++round) {
    const Value schema = generator.schema();
    schema::Graph graph;
    const schema::Node& root = graph.root(schema, "s.json");
    fast::Screen screen(root, false);
    for (int turn = 0; turn < 10; ++turn) {
      Value document = generator.document(3);
      repeat_each_key(document, [&] {
        EXPECT_FALSE(expect_agreement(screen, root, to_json(document)));
        ++tried;
      });
    }
  }
  EXPECT_GT(tried, 5000);
}

TEST(FastPath, FindsARepeatedKeyOfAnyLength) {
  const Value schema = json("true");
  schema::Graph graph;
  for (std::size_t length = 0; length <= 20; ++length) {
    const std::string key = '"' + std::string(length, 'k') + '"';
    const std::string start = "{" + key + R"(: 1, "x": [{}, "long text"], )";
    EXPECT_FALSE(expect_agreement(graph.root(schema, "s.json"), start + key + ": 2}"));
    EXPECT_TRUE(expect_agreement(graph.root(schema, "s.json"), start + R"("y": 2})"));
  }
}

TEST(FastPath, AgreesOnNumbersAtTheLimits) {
  const std::vector<std::string> numbers{"0",
                                         "-0",
                                         "-0.0",
                                         "1",
                                         "1.0",
                                         "1e0",
                                         "0.1",
                                         "0.10000000000000001",
                                         "0.3",
                                         "19.99",
                                         "0.01",
                                         "1.0000000000000000001",
                                         "9007199254740992",
                                         "9007199254740993",
                                         "9007199254740993.0",
                                         "9223372036854775807",
                                         "9223372036854775808",
                                         "-9223372036854775808",
                                         "-9223372036854775809",
                                         "18446744073709551615",
                                         "18446744073709551616",
                                         "1e19",
                                         "1e308",
                                         "1e-400",
                                         "5e-324",
                                         "4.9e-324"};
  int sure = 0;
  for (const std::string& bound : numbers) {
    for (const std::string keyword : {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum",
                                      "const", "multipleOf", "description"}) {
      Value schema = json(R"({"uniqueItems": true})");
      keyword == "description" ? schema.set("type", text_value("integer"))
                               : schema.set(keyword, json(bound));
      schema::Graph graph({.lenient = true});
      for (const std::string& number : numbers) {
        if (expect_agreement(graph.root(schema, "s.json"), number)) {
          ++sure;
        }
        expect_agreement(graph.root(schema, "s.json"), "[" + number + "," + bound + "]");
      }
    }
  }
  EXPECT_GT(sure, 1000);
}

TEST(FastPath, AgreesOnEscapesAndLeavesRepeatedKeysAlone) {
  const Value schema = json(R"({"properties": {"é": {"maxLength": 1}, "a\u0000": false},
      "additionalProperties": {"enum": ["a", "\n", "😀"]}, "propertyNames": {"maxLength": 2}})");
  schema::Graph graph;
  Generator generator(11);
  int sure = 0;
  for (int round = 0; round < 5000; ++round) {
    std::string text;
    for (int part = 0; part < 4; ++part) {
      text += std::array{"{\"", "\":\"", "\",\"", "\":\""}.at(part);
      text += generator.pick(
          {"a", "\\u0061", "é", "\\u00e9", "a\\u0000", "\\n", "😀", "\\ud83d\\ude00", "\\ud83d"});
    }
    if (expect_agreement(graph.root(schema, "s.json"), text + "\"}")) {
      ++sure;
    }
  }
  EXPECT_GT(sure, 1000);
}

}  // namespace
}  // namespace semproof::testing
