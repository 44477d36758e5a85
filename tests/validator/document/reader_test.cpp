#include <gtest/gtest.h>

#include <tuple>

#include "tests/random/generator.h"
#include "tests/support/sandbox.h"
#include "validator/document/reader.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

std::string read(const std::string& bytes, const std::string& name) {
  try {
    return to_json(read_document(bytes, name).root);
  } catch (const InputError& error) {
    return error.what();
  }
}

std::string as_utf16(const std::u16string& text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : u"\uFEFF" + text) {
    bytes += static_cast<char>(big_endian ? unit >> 8U : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8U);
  }
  return bytes;
}

TEST(Reader, OtherWaysOfSavingGiveTheSameValue) {
  for (const auto& [name, text, wide] :
       {std::tuple{"A.JSON", "\r\n{\"a\":\r\n\"é\"}\r\n", u"{\"a\": \"é\"}"},
        {"a.Yml", "\r\na: é\r\n\r\n", u"a: é\r\n"},
        {"a.jsonl", "\r\n{\"a\": \"é\"}\r\n\r\n", u"{\"a\": \"é\"}\r\n"},
        {"A.TOML", "\r\na = 'é'\r\n", u"a = 'é'\r\n"}}) {
    for (const std::string& bytes : {std::string(text), "\xEF\xBB\xBF" + std::string(text),
                                     as_utf16(wide, true), as_utf16(wide, false)}) {
      EXPECT_EQ(read(bytes, name), R"({"a":"é"})") << name;
    }
  }
}

TEST(Reader, NumbersAndDatesKeepTheirText) {
  EXPECT_EQ(read("[9007199254740993, 0.10000000000000001, 1e400]", "a.json"),
            "[9007199254740993,0.10000000000000001,1e400]");
  EXPECT_EQ(read("a = 0.10000000000000001\nb = 1979-05-27T07:32:00.50Z", "a.toml"),
            R"({"a":0.10000000000000001,"b":"1979-05-27T07:32:00.50Z"})");
}

TEST(Reader, YamlIsVersionOneTwoWithMergeKeys) {
  EXPECT_EQ(read("[no, 2026-01-02, ~, 0x1F]", "a.yaml"), R"(["no","2026-01-02",null,31])");
  EXPECT_TRUE(parse_yaml("a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}")["b"] ==
              json(R"({"x": 1, "y": 3})"));
  EXPECT_EQ(read_documents("a: 1\n---\na: 2\n", "a.yaml").size(), 2U);
}

TEST(Reader, YamlScalarsOfEveryStyleKeepTheirValue) {
  for (const auto& [source, value] : std::initializer_list<std::pair<const char*, const char*>>{
           {"'a = '''' or ''b'''", "a = '' or 'b'"},
           {"'a\r\n  b\r\n  '", "a b "},
           {"a\n  b\n\n  c", "a b\nc"},
           {"\"a\\ \n  b\\\n  c\"", "a  bc"},
           {R"("\t\x41\u00e9\ud83d\ude00\/")", "\tAé😀/"},
           {">-\n\n  a\n\n   b\n  c\n  d\n", "\na\n\n b\nc d"},
           {"|\n\n  \n    \t\n\n", "\n\n\t\n"},
           {"|+ # a - b\r\n  a\r\n\r\n", "a\n\n"},
           {"&x !!str |1-\n   a\n", "  a"},
           {"|\n  a", "a\n"},
           {"|\nz: 1", ""}}) {
    EXPECT_EQ(parse_yaml(std::string("k: ") + source)["k"].as_string(), value) << source;
  }
  EXPECT_EQ(read("a:\n  b: |2\n      c\n  d:\n    - |1\n       e\n", "a.yaml"),
            R"({"a":{"b":"  c\n","d":["  e\n"]}})");
}

TEST(Reader, FaultsHaveTheirPlace) {
  using namespace std::string_literals;
  for (const auto& [bytes, name, place] :
       {std::tuple{"{\"a\": 1,\n \"a\": 2}"s, "a.json", "a.json:2:2"},
        {"a: 1\na: 2"s, "a.yaml", "a.yaml:2:1"},
        {"{}\0junk"s, "a.json", "a.json:1:3"},
        {"a: 1\n\0b: 2"s, "a.yaml", "a.yaml:2:1"},
        {"[\"\xff\"]"s, "a.json", "a.json:1:3"},
        {"a = \n"s, "a.toml", "a.toml:1:"},
        {"a: .nan"s, "a.yaml", "a.yaml:1:4"}}) {
    EXPECT_TRUE(read(bytes, name).starts_with(place)) << read(bytes, name);
  }
}

TEST(Writer, WhatItWritesReadsBack) {
  Generator generator(3);
  for (int round = 0; round < 500; ++round) {
    const Value value = Value::array(
        {generator.document(3),
         text_value(generator.pick({"no", "1e3", "a: b", " x\n", "null", "#", "\t\x01", "<<"}))});
    EXPECT_TRUE(parse_json(to_pretty_json(value)) == value && parse_yaml(to_yaml(value)) == value)
        << to_json(value);
  }
}

}  // namespace
}  // namespace semproof::testing
