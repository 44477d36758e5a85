#include "ledgers/codes/emissions.h"

#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::codes {
namespace {

using script::Token;
using Type = Token::Type;

constexpr std::string_view kExemption = "semproof-ignore:";

bool is_capitalised(std::string_view name) {
  return name.size() > 1 && name[0] >= 'A' && name[0] <= 'Z';
}

bool is_constant_name(std::string_view name) {
  return is_capitalised(name) && all_of(name, [](char c) { return c < 'a' || c > 'z'; });
}

class Scanner {
 public:
  Scanner(const std::vector<Token>& tokens, const std::string& file, SourceScan& scan)
      : tokens_(tokens), file_(file), scan_(scan) {}

  void run() {
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      const Token& token = tokens_[at];
      if (const std::size_t mark = token.comment.find(kExemption); mark != std::string::npos) {
        exemptions_[token.position.line] =
            trim(std::string_view(token.comment).substr(mark + kExemption.size()));
      }
      if (token.type == Type::kString) {
        scan_.literals.emplace(token.text, token.position);
      }
      if (const std::optional<std::int64_t> number = number_at(at)) {
        scan_.mentions.insert(std::to_string(*number));
      } else if (at > 0 && tokens_[at - 1].is(".") && is_capitalised(token.text)) {
        scan_.mentions.insert(token.text);
      }
      if (token.text == "code" || token.is("errorCode")) {
        read_site(at);
      }
    }
    for (Emission& emission : scan_.emissions) {
      emission.exemption = exemptions_[emission.location.position.line];
    }
  }

 private:
  [[nodiscard]] const Token& at(std::size_t index) const {
    return tokens_[std::min(index, tokens_.size() - 1)];
  }

  [[nodiscard]] std::optional<std::int64_t> number_at(std::size_t index) const {
    const bool is_negative = at(index).is("-");
    const Token& digits = at(index + (is_negative ? 1 : 0));
    const std::optional<Number> number =
        digits.type == Type::kNumber ? script::number_of(digits) : std::nullopt;
    return number ? (is_negative ? -*number : *number).to_int64() : std::nullopt;
  }

  void read_site(std::size_t name) {
    std::size_t mark = name + (at(name + 1).is("]") && at(name).type == Type::kString ? 2 : 1);
    const bool is_optional = at(mark).is("?") && at(mark + 1).is(":");
    mark +=
        is_optional || ((at(mark).is("??") || at(mark).is("||")) && at(mark + 1).is("=")) ? 1 : 0;
    const bool compares =
        at(mark).is("===") || at(mark).is("!==") || at(mark).is("==") || at(mark).is("!=");
    const bool in_condition =
        name > 0 && at(mark).is(":") &&
        (at(name - 1).is("?") || at(name - 1).is(".") || at(name - 1).is("case"));
    const bool asks_type = name > 2 && (at(name - 1).is("typeof") || at(name - 3).is("typeof"));
    if ((!compares && !at(mark).is(":") && !at(mark).is("=")) || in_condition || asks_type) {
      return;
    }
    const bool is_type =
        at(mark).is(":") && (is_optional || at(mark + 2).is("|") || at(mark + 2).is(";"));
    // Each value that the expression can have: the arms of a condition, a fallback, or a union.
    int depth = 0;
    for (std::size_t index = mark + 1;
         index < std::min(tokens_.size(), mark + kMaxExpressionTokens); ++index) {
      const Token& before = at(index - 1);
      const Token& token = at(index);
      if (depth == 0 && (index == mark + 1 || before.is("?") || before.is(":") || before.is("??") ||
                         before.is("||") || before.is("|"))) {
        read_value(index, compares || is_type);
      }
      depth += static_cast<int>(token.is("(") || token.is("[") || token.is("{")) -
               static_cast<int>(token.is(")") || token.is("]") || token.is("}"));
      const bool starts_line = at(index + 1).position.line > token.position.line &&
                               at(index + 1).type != Type::kMark && token.type != Type::kMark;
      if (compares || depth < 0 ||
          (depth == 0 && (token.is(",") || token.is(";") || starts_line))) {
        break;
      }
    }
  }

  void read_value(std::size_t index, bool is_read) {
    while (at(index).is("(")) {
      ++index;
    }
    const Token& token = at(index);
    Emission emission{.is_read = is_read, .location = {file_, token.position}};
    const bool is_name = token.type == Type::kName;
    if (token.type == Type::kString && at(index + 1).is("+")) {
      emission.reference = "'" + token.text + "' + …";
    } else if (is_name && at(index + 1).is("(") && !is_read) {
      emission.reference = token.text + "(…)";
    } else if (token.type == Type::kString && !token.text.empty()) {
      emission.code = token.text;
    } else if (const std::optional<std::int64_t> number = number_at(index)) {
      emission.number = number;
    } else if (token.type == Type::kTemplate) {
      emission.reference = "`" + token.text + "${…}`";
    } else if (token.type == Type::kName && at(index + 1).is(".") &&
               (is_constant_name(at(index + 2).text) ||
                (is_capitalised(token.text) && is_capitalised(at(index + 2).text)))) {
      emission.reference = token.text + "." + at(index + 2).text;
    } else if (token.type == Type::kName && is_constant_name(token.text) &&
               !at(index + 1).is("(")) {
      emission.reference = token.text + (at(index + 1).is(".") ? "." + at(index + 2).text : "");
    } else {
      return;
    }
    if (!at(index + 1).is("===") && !at(index + 1).is("in")) {
      scan_.emissions.push_back(std::move(emission));
    }
  }

  static constexpr std::size_t kMaxExpressionTokens = 200;

  const std::vector<Token>& tokens_;
  const std::string& file_;
  SourceScan& scan_;
  std::map<std::uint32_t, std::string> exemptions_;
};

}  // namespace

SourceScan scan_source(std::string_view source, const std::string& file) {
  const script::Constants constants(source, file);
  SourceScan scan;
  Scanner(constants.tokens(), file, scan).run();
  const auto add_constant = [&](const std::string& name, const Value& value) {
    if (value.is_string()) {
      scan.constants.emplace(name, value.as_string());
    } else if (value.is_number() && value.as_number().to_int64()) {
      scan.numbers.emplace(name, value.as_integer());
    }
  };
  for (const std::string& name : constants.names()) {
    const Value value =
        name[0] >= 'A' && name[0] <= 'Z' ? constants.try_read(name).value_or(Value()) : Value();
    add_constant(name, value);
    for (const Member& member : value.members()) {
      add_constant(name + "." + member.key, member.value);
    }
  }
  return scan;
}

}  // namespace semproof::codes
