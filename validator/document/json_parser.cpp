// RapidJSON checks the grammar and decodes escapes, reading from a `JsonScanner` and writing to a
// `ValueBuilder`. Its recursive mode is safe here, because the builder limits the depth.

#include <fmt/core.h>
#include <rapidjson/reader.h>

#include "validator/base/text_position.h"
#include "validator/document/json_scanner.h"
#include "validator/document/parsers.h"
#include "validator/document/value_builder.h"

// The two places where RapidJSON lets a stream skip ahead by its own means.
// NOLINTBEGIN(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
template <>
inline void rapidjson::SkipWhitespace(semproof::JsonScanner& scanner) {
  scanner.skip_to_token();
}

template <>
template <>
inline void rapidjson::Reader::ScanCopyUnescapedString(semproof::JsonScanner& scanner,
                                                       semproof::JsonScanner& /*output*/) {
  scanner.skip_plain_text();
}
// NOLINTEND(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)

namespace semproof {
namespace {

using rapidjson::SizeType;

class Handler : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Handler> {
 public:
  Handler(JsonScanner& scanner, ValueBuilder& builder) : scanner_(&scanner), builder_(&builder) {}

  // NOLINTBEGIN(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)
  bool Null() {
    builder_->null(scanner_->token_position());
    return true;
  }
  bool Bool(bool flag) {
    builder_->boolean(flag, scanner_->token_position());
    return true;
  }
  bool RawNumber(const char* /*text*/, SizeType /*length*/, bool /*copy*/) {
    builder_->text(Kind::kNumber, scanner_->number(), scanner_->token_position());
    return true;
  }
  bool String(const char* /*text*/, SizeType /*length*/, bool /*copy*/) {
    builder_->text(Kind::kString, scanner_->string(), scanner_->token_position());
    return true;
  }
  bool Key(const char* /*text*/, SizeType /*length*/, bool /*copy*/) {
    builder_->key(scanner_->string(), scanner_->token_position());
    return true;
  }
  bool StartObject() { return open(Kind::kObject); }
  bool StartArray() { return open(Kind::kArray); }
  bool EndObject(SizeType /*count*/) { return close(); }
  bool EndArray(SizeType /*count*/) { return close(); }
  // NOLINTEND(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)

 private:
  bool open(Kind kind) {
    builder_->open(kind, scanner_->token_position());
    return true;
  }
  bool close() {
    scanner_->check_trailing_comma();
    builder_->close();
    return true;
  }

  JsonScanner* scanner_;
  ValueBuilder* builder_;
};

std::string_view hint_for(std::string_view rest) {
  if (rest.empty()) {
    return "check that the file is complete";
  }
  if (rest.starts_with("<<<<<<<")) {
    return "resolve the merge conflict";
  }
  if (rest.starts_with('\'')) {
    return "write keys and strings in straight double quotes, or name the file .json5";
  }
  if (rest.starts_with("“") || rest.starts_with("”")) {
    return "write keys and strings in straight double quotes";
  }
  if (rest.starts_with("version https://git-lfs")) {
    return "this is a Git LFS pointer; run `git lfs pull`";
  }
  return {};
}

std::string_view expectation(rapidjson::ParseErrorCode code) {
  switch (code) {
    case rapidjson::kParseErrorObjectMissName:
      return "a key in double quotes";
    case rapidjson::kParseErrorObjectMissColon:
      return "':' after the key";
    case rapidjson::kParseErrorObjectMissCommaOrCurlyBracket:
      return "',' or '}'";
    case rapidjson::kParseErrorArrayMissCommaOrSquareBracket:
      return "',' or ']'";
    case rapidjson::kParseErrorDocumentRootNotSingular:
      return "nothing more after the value";
    default:
      return "a JSON value";
  }
}

[[noreturn]] void refuse_escape(const Location& place, std::string_view rest) {
  if (rest.starts_with("\\u")) {
    throw InputError(place, "\\u must be followed by four hexadecimal digits");
  }
  if (rest.starts_with('\\')) {
    throw InputError(place, "JSON has no such escape", "write a backslash itself as \\\\");
  }
  if (rest.starts_with('\n') || rest.starts_with('\r')) {
    throw InputError(place, "the string is not closed on its line",
                     "add the closing quote, or write a line break as \\n");
  }
  throw InputError(place, "a string holds the control character " + describe_token(rest),
                   "write it as an escape, such as \\t");
}

[[noreturn]] void refuse(const rapidjson::ParseResult& result, std::string_view text,
                         const JsonScanner& scanner, const ParseRequest& request) {
  const Location token = in_file(request.name, scanner.token_position());
  const std::string_view rest = text.substr(scanner.token_offset());
  switch (result.Code()) {
    case rapidjson::kParseErrorDocumentEmpty:
      throw InputError(token, "the text is empty, but a JSON value is expected");
    case rapidjson::kParseErrorStringMissQuotationMark:
      throw InputError(token, "the string is never closed");
    case rapidjson::kParseErrorStringEscapeInvalid:
    case rapidjson::kParseErrorStringUnicodeEscapeInvalidHex:
      refuse_escape(
          in_file(request.name, PositionCounter(text, request.first_line).at(result.Offset())),
          text.substr(result.Offset()));
    default:
      break;
  }
  std::string_view hint = hint_for(rest);
  if (result.Code() == rapidjson::kParseErrorDocumentRootNotSingular && rest.starts_with('{')) {
    hint = "a file with one value on each line is JSON Lines; name it .jsonl";
  }
  throw InputError(
      token,
      fmt::format("expected {}, but found {}", expectation(result.Code()), describe_token(rest)),
      std::string(hint));
}

}  // namespace

Document parse_json_text(const std::string& text, const ParseRequest& request) {
  // Trailing commas always parse, so that the scanner can refuse them by name.
  constexpr unsigned kFlags = unsigned{rapidjson::kParseInsituFlag} |
                              unsigned{rapidjson::kParseNumbersAsStringsFlag} |
                              unsigned{rapidjson::kParseTrailingCommasFlag};
  JsonScanner scanner(text, request);
  ValueBuilder builder(request);
  Handler handler(scanner, builder);
  const rapidjson::ParseResult result = rapidjson::Reader().Parse<kFlags>(scanner, handler);
  if (result.IsError()) {
    refuse(result, text, scanner, request);
  }
  return builder.finish();
}

}  // namespace semproof
