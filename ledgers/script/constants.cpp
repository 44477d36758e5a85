#include "ledgers/script/constants.h"

#include <fmt/core.h>

#include <array>
#include <map>
#include <utility>

#include "ledgers/script/program.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/spelling.h"
#include "validator/base/text.h"
#include "validator/document/number.h"

namespace semproof::script {
namespace {

using Type = Token::Type;

constexpr int kMaxDepth = 100;
/// Constants that spread each other can double at each step.
constexpr std::size_t kMaxTokensRead = 2'000'000;

bool starts_statement(const Token& token) {
  return token.type == Type::kEnd || token.is(";") || token.is("const") || token.is("export") ||
         token.is("let") || token.is("function") || token.is("import");
}

/// Binary operators from the loosest to the tightest. `<` stands for `<<`, which is two tokens.
constexpr std::array<std::string_view, 4> kOperators{"|", "<", "+-", "*"};

/// The value, if it is a whole number that JavaScript's bitwise operators keep as it is.
std::optional<std::int64_t> int32_of(const Value& value) {
  const std::optional<std::int64_t> whole =
      value.is_number() ? value.as_number().to_int64() : std::nullopt;
  return whole && std::in_range<std::int32_t>(*whole) ? whole : std::nullopt;
}

std::vector<std::string> names_of(const Module& module) {
  return mapped(module.constants, [](const auto& entry) { return entry.first; });
}

/// The members of an object literal. As in JavaScript, a later one replaces an earlier one.
class Members {
 public:
  void set(Member member) {
    const auto [place, is_new] = places_.try_emplace(member.key, members_.size());
    if (is_new) {
      members_.push_back(std::move(member));
    } else {
      members_[place->second] = std::move(member);
    }
  }
  [[nodiscard]] const Value* find(const std::string& key) const {
    const auto place = places_.find(key);
    return place == places_.end() ? nullptr : &members_[place->second].value;
  }
  Value finish() { return Value::object(std::move(members_)); }

 private:
  std::vector<Member> members_;
  std::map<std::string, std::size_t> places_;
};

class Reader {
 public:
  explicit Reader(Program& program) : program_(program), unit_(&program.first()) {}

  /// The name may also be one that the file only passes on, as with `export * from`.
  Value read(const std::string& name) {
    std::optional<Program::Target> target = program_.find_local(*unit_, name);
    target = target ? target : program_.find_export(*unit_, name);
    return value_of(target ? *target : find(name, {}));
  }

 private:
  /// The enum that is being read, whose later members may name its earlier ones.
  struct OpenEnum {
    std::string_view name{};
    const Members* members = nullptr;
  };

  Program::Target find(const std::string& name, Position where) {
    if (const std::optional<Program::Target> target = program_.find_local(*unit_, name)) {
      return *target;
    }
    const std::optional<std::string> near = nearest_name(name, names_of(unit_->module));
    throw InputError({unit_->module.file, where},
                     fmt::format("this file has no constant `{}`", name),
                     near ? "did you mean `" + *near + "`?" : "");
  }

  Value value_of(const Program::Target& target) {
    if (!target.first_token) {
      fail("a whole module is no literal");
    }
    const Program::Unit* unit = std::exchange(unit_, target.unit);
    const std::size_t resume = std::exchange(at_, *target.first_token);
    const OpenEnum open_enum = std::exchange(open_enum_, {});
    Value result = value();
    unit_ = unit;
    at_ = resume;
    open_enum_ = open_enum;
    return result;
  }

  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
    const std::vector<Token>& tokens = unit_->module.tokens;
    return tokens[std::min(at_ + ahead, tokens.size() - 1)];
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError({unit_->module.file, peek().position}, std::string(cause),
                     "write it as a literal: the file is read, never executed");
  }

  const Token& next() {
    if (peek().type == Type::kEnd || ++tokens_read_ > kMaxTokensRead) {
      fail(peek().type == Type::kEnd ? "the file ends inside the constant"
                                     : "the constant is too large");
    }
    return unit_->module.tokens[at_++];
  }

  bool take(std::string_view word) { return peek().is(word) && next().is(word); }

  void expect(std::string_view word) {
    if (!take(word)) {
      fail(fmt::format("expected `{}`", word));
    }
  }

  /// Passes a type, or the arguments of a call.
  void skip_to_end_of_value() {
    const std::uint32_t line = peek().position.line;
    for (int depth = 0; depth > 0 || (!peek().is(",") && nesting_of(peek()) >= 0 &&
                                      peek().position.line == line && !starts_statement(peek()));) {
      depth += nesting_of(next());
    }
  }

  Value value() {
    if (++depth_ > kMaxDepth) {
      fail("the constant nests too deeply, or refers to itself");
    }
    Value result = operation(0);
    if (take("as") || take("satisfies")) {
      take("const");
      skip_to_end_of_value();
    }
    if (peek().type == Type::kMark && nesting_of(peek()) >= 0 && !peek().is(",") &&
        !peek().is(";")) {
      fail("this is computed");
    }
    --depth_;
    return result;
  }

  Value operation(std::size_t level) {
    if (level == kOperators.size()) {
      return signed_value();
    }
    Value result = operation(level + 1);
    while (peek().type == Type::kMark && contains(kOperators.at(level), peek().text) &&
           (!peek().is("<") || peek(1).is("<"))) {
      const char sign = next().text.front();
      if (sign == '<') {
        ++at_;
      }
      const Position start = result.position();
      result = combine(result, sign, operation(level + 1));
      result.set_position(start);
    }
    return result;
  }

  Value combine(const Value& left, char sign, const Value& right) {
    if (left.is_string() && sign == '+') {
      if (!right.is_string()) {
        fail("only strings can be joined");
      }
      tokens_read_ += (left.as_string().size() + right.as_string().size()) / 8;
      return Value::string(std::string(left.as_string()).append(right.as_string()));
    }
    const std::optional<std::int64_t> a = int32_of(left);
    const std::optional<std::int64_t> b = int32_of(right);
    if (!a || !b) {
      fail("this is computed");
    }
    switch (sign) {
      case '|':
        return Value::integer(*a | *b);
      case '<':
        return Value::integer(
            static_cast<std::int32_t>(static_cast<std::uint32_t>(*a) << (*b & 31)));
      case '*':
        return Value::integer(*a * *b);
      default:
        return Value::integer(sign == '+' ? *a + *b : *a - *b);
    }
  }

  Value signed_value() {
    const Token& sign = peek();
    if (!take("-") && !take("+")) {
      return primary();
    }
    const Value operand = primary();
    if (!operand.is_number()) {
      fail("this is computed");
    }
    Value result = Value::number(sign.is("-") ? -operand.as_number() : operand.as_number());
    result.set_position(unit_->overall(sign.position));
    return result;
  }

  Value primary() {
    const Token& token = next();
    Value result;
    if (token.type == Type::kString) {
      result = Value::string(token.text);
    } else if (token.type == Type::kNumber && number_of(token)) {
      result = Value::number(*number_of(token));
    } else if (token.is("true") || token.is("false")) {
      result = Value::boolean(token.is("true"));
    } else if (token.is("[")) {
      result = array();
    } else if (token.is("{")) {
      result = object();
    } else if (token.is("enum")) {
      result = enumeration();
    } else if (token.is("(") || (token.is("new") && take("Set") && take("("))) {
      return rest_of_call();
    } else if (token.type == Type::kName && !token.is("null")) {
      return reference(token);
    } else if (!token.is("null")) {
      --at_;
      fail("this is not a literal");
    }
    result.set_position(unit_->overall(token.position));
    return result;
  }

  Value rest_of_call() {
    Value result = value();
    while (take(",")) {
      skip_to_end_of_value();
    }
    expect(")");
    while (peek().is(".") && (peek(1).is("describe") || peek(1).is("meta"))) {
      skip_to_end_of_value();
    }
    return result;
  }

  Value named(const Token& name) {
    if (open_enum_.members != nullptr) {
      const bool is_qualified = name.text == open_enum_.name && peek().is(".");
      if (const Value* earlier = open_enum_.members->find((is_qualified ? peek(1) : name).text)) {
        at_ += is_qualified ? 2 : 0;
        return *earlier;
      }
    }
    Program::Target target = find(name.text, name.position);
    while (!target.first_token && take(".")) {
      const std::optional<Program::Target> inner = program_.find_export(*target.unit, peek().text);
      if (!inner) {
        fail(fmt::format("{} exports no constant `{}`", target.unit->module.file, peek().text));
      }
      next();
      target = *inner;
    }
    return value_of(target);
  }

  Value reference(const Token& name) {
    if (peek().is(".") && (peek(1).is("freeze") || peek(1).is("enum")) && peek(2).is("(")) {
      at_ += 3;
      return rest_of_call();
    }
    if (peek().is("(")) {
      fail("this is a call");
    }
    Value result = named(name);
    while (take(".")) {
      const std::string& key = next().text;
      if (result.find(key) == nullptr && (key != "options" || !result.is_array())) {
        --at_;
        fail("this is not a member of a literal");
      }
      result = result.is_array() ? result : result[key];
    }
    return result;
  }

  Value array() {
    std::vector<Value> items;
    while (!take("]")) {
      const bool spread = take("...");
      Value item = value();
      if (spread && !item.is_array()) {
        fail("only an array can be spread here");
      }
      spread ? append(items, item.items()) : items.push_back(std::move(item));
      if (!peek().is("]")) {
        expect(",");
      }
    }
    return Value::array(std::move(items));
  }

  /// A name, a string, a number, or a constant in square brackets.
  std::string key() {
    Value written;
    if (take("[")) {
      written = value();
      expect("]");
    } else if (peek().type == Type::kNumber) {
      written = primary();
    } else if (peek().type != Type::kMark && peek().type != Type::kTemplate) {
      return next().text;
    }
    if (!written.is_string() && !written.is_number()) {
      fail("this key is computed");
    }
    return std::string(written.is_string() ? written.as_string() : written.number_text());
  }

  Value object() {
    Members members;
    while (!take("}")) {
      if (take("...")) {
        Value spread = value();
        for (Member& member : spread.mutable_members()) {
          members.set(std::move(member));
        }
      } else {
        const Token& start = peek();
        std::string name = key();
        members.set(
            {std::move(name), take(":") ? value() : named(start), unit_->overall(start.position)});
      }
      if (!peek().is("}")) {
        expect(",");
      }
    }
    return members.finish();
  }

  /// A member without a value is one more than the member before it, and the first is 0.
  Value enumeration() {
    Members members;
    const OpenEnum outer = std::exchange(open_enum_, {next().text, &members});
    expect("{");
    Value previous = Value::integer(-1);
    while (!take("}")) {
      const Position position = unit_->overall(peek().position);
      std::string name = key();
      if (take("=")) {
        previous = value();
      } else if (previous.is_number()) {
        previous = Value::number(previous.as_number() + 1);
        previous.set_position(position);
      } else {
        // The compiler refuses a bare member after a string; its name is the nearest reading.
        previous = Value::string(name);
      }
      members.set({std::move(name), previous, position});
      if (!peek().is("}")) {
        expect(",");
      }
    }
    open_enum_ = outer;
    return members.finish();
  }

  Program& program_;
  const Program::Unit* unit_;
  OpenEnum open_enum_;
  std::size_t at_ = 0;
  std::size_t tokens_read_ = 0;
  int depth_ = 0;
};

}  // namespace

Constants::Constants(std::string_view source, std::string file, ReadImport read_import)
    : program_(std::make_unique<Program>(read_module(source, std::move(file)),
                                         std::move(read_import))) {}

Constants::~Constants() = default;

const std::vector<Token>& Constants::tokens() const { return program_->first().module.tokens; }

std::vector<std::string> Constants::names() const { return names_of(program_->first().module); }

Value Constants::read(const std::string& name) const { return Reader(*program_).read(name); }

std::optional<Value> Constants::try_read(const std::string& name) const {
  try {
    return program_->first().module.constants.contains(name) ? std::optional(read(name))
                                                             : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::string_view Constants::comment_at(Position position) const {
  const Program::Unit& unit = program_->unit_at(position);
  const std::vector<Token>& tokens = unit.module.tokens;
  const auto at = std::partition_point(tokens.begin(), tokens.end(), [&](const Token& token) {
    return unit.overall(token.position) < position;
  });
  return at != tokens.end() && unit.overall(at->position) == position
             ? std::string_view(at->comment)
             : "";
}

Position Constants::place_here(Position position) const {
  const Program::Unit& unit = program_->unit_at(position);
  return &unit == &program_->first() ? position : unit.imported_at;
}

void Constants::place_here(Value& value) const {
  value.set_position(place_here(value.position()));
  for (Value& item : value.mutable_items()) {
    place_here(item);
  }
  for (Member& member : value.mutable_members()) {
    member.position = place_here(member.position);
    place_here(member.value);
  }
}

}  // namespace semproof::script
