#include <gtest/gtest.h>

#include <tuple>

#include "tests/random/generator.h"
#include "tests/support/sandbox.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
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

std::string as_utf32(const std::u32string& text, bool big_endian) {
  std::string bytes;
  for (const char32_t unit : text) {
    for (unsigned byte = 0; byte < 4; ++byte) {
      bytes += static_cast<char>(unit >> (8 * (big_endian ? 3 - byte : byte)));
    }
  }
  return bytes;
}

TEST(Reader, WideTextIsReadWithOrWithoutItsMark) {
  for (const bool big_endian : {false, true}) {
    const std::string utf16 = as_utf16(u"[\"é😀\"]", big_endian);
    for (const std::string& bytes : {utf16, utf16.substr(2), as_utf32(U"[\"é😀\"]", big_endian),
                                     as_utf32(U"\uFEFF[\"é😀\"]", big_endian)}) {
      EXPECT_EQ(read(bytes, "a.json"), R"(["é😀"])");
    }
    EXPECT_EQ(read(as_utf16(u"", big_endian), "a.yaml"), "null");
    const std::u16string long_text(300'000, u'語');
    EXPECT_EQ(read(as_utf16(long_text, big_endian), "a.yaml").size(), 900'002U);
  }
}

TEST(Reader, DamagedWideTextHasItsPlace) {
  const std::string whole = as_utf16(u"a:\n bc", false);
  EXPECT_TRUE(
      read(whole.substr(0, whole.size() - 1), "a.yaml").starts_with("a.yaml:2:3: the text"));
  for (const char16_t unit : {u'\xD83D', u'\xDE00', u'\0'}) {
    for (const char16_t* tail : {u"", u"c\n"}) {
      const std::string bytes = as_utf16(std::u16string(u"a:\n b") + unit + tail, true);
      EXPECT_TRUE(read(bytes, "a.yaml").starts_with("a.yaml:2:3: the text"))
          << read(bytes, "a.yaml");
    }
  }
}

TEST(Reader, GzipMayBeJoinedOrPaddedButNotCut) {
  using namespace std::string_literals;
  // `- 1` and a line feed.
  const std::string one_line =
      "\x1f\x8b\x08\x00\x00\x00\x00\x00\x02\x03\xd3\x55"
      "\x30\xe4\x02\x00\xb3\x00\xd9\x6d\x04\x00\x00\x00"s;
  EXPECT_EQ(read(one_line + one_line + std::string(9, '\0'), "a.yaml.gz"), "[1,1]");
  EXPECT_EQ(read(one_line.substr(0, 14), "a.yaml.gz"), "a.yaml.gz: the gzip data is cut short");
  EXPECT_EQ(read(one_line + "junk", "a.yaml.gz"), "a.yaml.gz: the gzip data is damaged");
}

TEST(Reader, Json5) {
  for (const auto& [source, value] : std::initializer_list<std::pair<const char*, const char*>>{
           {"// c\n{a: 1, $b_2: 'x', \"c\": [null, true,], /* d */}",
            R"({"a":1,"$b_2":"x","c":[null,true]})"},
           {"{größe: 1, \\u0061b: 2, null: 3}", R"({"größe":1,"ab":2,"null":3})"},
           {"[0xFF, -0x10, +1, .5, 5., 5.e+3, -0.10000000000000001]",
            "[255,-16,1,0.5,5,5e+3,-0.10000000000000001]"},
           {"'a\\\r\n\"b\" \\' \\x41 \\ud83d\\ude00 \\é \\t\\0'", R"("a\"b\" ' A 😀 é \t\u0000")"},
           {"\u00a0\v[\u20281\u3000]// c", "[1]"}}) {
    EXPECT_EQ(read(source, "a.json5"), value) << source;
  }
}

TEST(Reader, Json5FaultsHaveTheirPlaceAndCause) {
  for (const auto& [source, message] : std::initializer_list<std::pair<const char*, const char*>>{
           {"{a: 1,\n a: 2}", "2:2: "},
           {"{a-b: 1}", "1:3: expected ':' after the key, but found '-'"},
           {"{“a”: 1}", "1:2: expected a key, but found U+201C"},
           {"[1,,]", "1:4: expected a JSON5 value, but found ','"},
           {"[yes]", "1:2: expected a JSON5 value, but found 'yes'"},
           {"[1 2]", "1:4: expected ',' or ']', but found '2'"},
           {"[1", "1:3: expected ',' or ']', but found the end of the text"},
           {"{} {}", "1:4: expected nothing more"},
           {"[010]", "1:2: a number cannot start with a needless zero"},
           {"[1e]", "1:2: the number is malformed"},
           {"[-Infinity]", "1:2: -Infinity is not a number that JSON can hold"},
           {"'\\1'", "1:2: JSON5 has no such escape"},
           {"'a\nb'", "1:3: the string is not closed on its line"},
           {"/* a", "1:1: the comment is never closed"}}) {
    EXPECT_TRUE(read(source, "a.json5").starts_with(std::string("a.json5:") + message))
        << read(source, "a.json5");
  }
  EXPECT_THROW(read_document(std::string(5000, '['), "a.json5"), LimitError);
}

TEST(Reader, TomlIsVersionOnePointOne) {
  EXPECT_EQ(read("a = {\n b = 1, # c\n}\nd = \"\\x41\\e\"\ne = 07:32\nf = 1979-05-27 "
                 "07:32+01:00\n'é+' = 1",
                 "a.toml"),
            R"({"a":{"b":1},"d":"A\u001b","e":"07:32:00","f":"1979-05-27T07:32:00+01:00","é+":1})");
  for (const char* draft : {"é = 1", "a+b = 1", "[t.é]", "a = 0x1.8p1"}) {
    EXPECT_TRUE(read(draft, "a.toml").starts_with("a.toml:1:")) << draft;
  }
}

TEST(Reader, ContentTellsTheSyntaxWhereTheNameDoesNot) {
  EXPECT_EQ(syntax_of(".shoprc", "{\"a\": 1}"), Syntax::kJson);
  EXPECT_EQ(syntax_of(".shoprc", "{a: 1, // one\n}"), Syntax::kJson5);
  EXPECT_EQ(syntax_of("Shopfile", "[a]\nb = \"c: d\""), Syntax::kToml);
  EXPECT_EQ(syntax_of("Shopfile", "a: 1"), Syntax::kYaml);
  EXPECT_EQ(syntax_of("a.toml", "a: 1"), Syntax::kToml);
  EXPECT_EQ(syntax_of("README", "Some prose."), std::nullopt);
  EXPECT_EQ(syntax_of("README", "# A title"), std::nullopt);
}

/// The modeline of each document, where `@` stands for the start of one.
std::string modelines(const std::string& text, const std::string& name = "a.yaml") {
  const std::string start = name == "a.toml" ? "#:schema " : "# yaml-language-server: $schema=";
  return join(mapped(read_documents(replace_all(text, "@", start), name),
                     [](const Document& document) { return document.modeline; }),
              ",");
}

TEST(Reader, AModelineIsARealComment) {
  for (const auto& [text, found] : std::initializer_list<std::pair<const char*, const char*>>{
           {"@s\r\na: 1\r\n", "s"},
           {"a: 1\n@s", "s"},
           {"a: |\n  @s\n  b: 1\n", ""},
           {"a: >\n  b\n  @s\n", ""},
           {"a: \"b\n  @s\n  c\"\n", ""},
           {"a: |\n  @inner\n@s\nb: 1\n", "s"},
           {"a: |\n  b\n@s\n", "s"},
           {"--- |\n@s\n", ""},
           {"@s\na: 1\n---\nb: 1\n---\n@t\nc: 1\n", "s,s,t"},
           {"@s\na: 1\n@t\n---\n- 1\n", "s,t"},
           {"a: 1\n---\n@t\nb: 1\n", ",t"},
           {"a: |\n  @inner\n---\nb: 1\n", ","}}) {
    EXPECT_EQ(modelines(text), found) << text;
  }
  EXPECT_EQ(modelines("# it's\n@s\na = 1", "a.toml"), "s");
  EXPECT_EQ(modelines("a = '''\n@inner\n'''", "a.toml"), "");
}

TEST(Reader, ADocumentOfAStreamHoldsOnlyItsOwnLines) {
  const std::vector<Document> documents = read_documents("a: 1\n---\nb: 2\nc: 3\n--- d", "a.yaml");
  ASSERT_EQ(documents.size(), 3U);
  EXPECT_EQ(*documents[1].source, "b: 2\nc: 3\n");
  EXPECT_EQ(documents[1].line(4), "c: 3");
  EXPECT_EQ(documents[2].line(5), "--- d");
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
        {"[,] a"s, "a.toml", "a.toml:1:2"},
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
