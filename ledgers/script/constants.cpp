#include "ledgers/script/constants.h"

#include <fmt/core.h>

#include <utility>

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

int nesting_of(const Token& token) {
  if (token.type != Type::kMark || token.text.size() != 1) {
    return 0;
  }
  return static_cast<int>(contains("([{<", token.text)) -
         static_cast<int>(contains(")]}>", token.text));
}

bool starts_statement(const Token& token) {
  return token.type == Type::kEnd || token.is(";") || token.is("const") || token.is("export") ||
         token.is("let") || token.is("function") || token.is("import");
}

}  // namespace

class Constants::Reader {
 public:
  explicit Reader(const Constants& constants) : constants_(constants) {}

  Value named(const std::string& name, Position where) {
    const auto start = constants_.starts_.find(name);
    if (start == constants_.starts_.end()) {
      const std::optional<std::string> near = nearest_name(name, constants_.names());
      throw InputError({constants_.file_, where},
                       fmt::format("this file has no constant `{}`", name),
                       near ? "did you mean `" + *near + "`?" : "imports are not followed");
    }
    const std::size_t resume = std::exchange(at_, start->second);
    Value result = value();
    at_ = resume;
    return result;
  }

 private:
  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
    return constants_.tokens_[std::min(at_ + ahead, constants_.tokens_.size() - 1)];
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError({constants_.file_, peek().position}, std::string(cause),
                     "write it as a literal: the file is read, never executed");
  }

  const Token& next() {
    if (peek().type == Type::kEnd || ++tokens_read_ > kMaxTokensRead) {
      fail(peek().type == Type::kEnd ? "the file ends inside the constant"
                                     : "the constant is too large");
    }
    return constants_.tokens_[at_++];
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
    Value result = primary();
    while (result.is_string() && take("+")) {
      const Position start = result.position();
      const Value more = primary();
      if (!more.is_string()) {
        fail("only strings can be joined");
      }
      result = Value::string(std::string(result.as_string()).append(more.as_string()));
      result.set_position(start);
      tokens_read_ += result.as_string().size() / 8;
    }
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

  Value primary() {
    const Token& token = next();
    Value result;
    if (token.type == Type::kString) {
      result = Value::string(token.text);
    } else if (token.type == Type::kNumber && Number::parse(token.text)) {
      result = Value::number_from_text(token.text);
    } else if (token.is("true") || token.is("false")) {
      result = Value::boolean(token.is("true"));
    } else if (token.is("[")) {
      result = array();
    } else if (token.is("{") || token.is("enum")) {
      result = object(token.is("enum"));
    } else if (token.is("(") || (token.is("new") && take("Set") && take("("))) {
      return rest_of_call();
    } else if (token.type == Type::kName && !token.is("null")) {
      return reference(token);
    } else if (!token.is("null")) {
      --at_;
      fail("this is not a literal");
    }
    result.set_position(token.position);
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

  Value reference(const Token& name) {
    if (peek().is(".") && (peek(1).is("freeze") || peek(1).is("enum")) && peek(2).is("(")) {
      at_ += 3;
      return rest_of_call();
    }
    if (peek().is("(")) {
      fail("this is a call");
    }
    Value result = named(name.text, name.position);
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

  Value object(bool is_enum) {
    if (is_enum) {
      next();
      expect("{");
    }
    std::vector<Member> members;
    while (!take("}")) {
      if (take("...")) {
        append(members, value().members());
      } else if (const Token& key = next();
                 key.type == Type::kMark || key.type == Type::kTemplate) {
        --at_;
        fail("this key is computed");
      } else if (take(is_enum ? "=" : ":")) {
        members.push_back({key.text, value(), key.position});
      } else {
        members.push_back({key.text,
                           is_enum ? Value::string(key.text) : named(key.text, key.position),
                           key.position});
      }
      if (!peek().is("}")) {
        expect(",");
      }
    }
    return Value::object(std::move(members));
  }

  const Constants& constants_;
  std::size_t at_ = 0;
  std::size_t tokens_read_ = 0;
  int depth_ = 0;
};

Constants::Constants(std::string_view source, std::string file)
    : file_(std::move(file)), tokens_(tokenise(source)) {
  int braces = 0;
  // A constant of the module wins over a local one of its name.
  const auto declare = [&](const std::string& name, std::size_t start) {
    if (braces == 0 || !starts_.contains(name)) {
      starts_[name] = start;
    }
  };
  for (std::size_t at = 0; at + 3 < tokens_.size(); ++at) {
    braces += static_cast<int>(tokens_[at].is("{")) - static_cast<int>(tokens_[at].is("}"));
    const Token& name = tokens_[at + 1];
    if (tokens_[at].is("enum") && name.type == Type::kName) {
      declare(name.text, at);
    } else if ((tokens_[at].is("const") || tokens_[at].is("var")) && name.type == Type::kName) {
      std::size_t equals = at + 2;
      for (int depth = 0; tokens_[at + 2].is(":") && equals + 1 < tokens_.size() &&
                          !tokens_[equals].is("const") &&
                          (depth > 0 || (!tokens_[equals].is("=") && !tokens_[equals].is(";")));) {
        depth += nesting_of(tokens_[equals++]);
      }
      if (tokens_[equals].is("=")) {
        declare(name.text, equals + 1);
      }
    }
  }
}

std::vector<std::string> Constants::names() const {
  return mapped(starts_, [](const auto& entry) { return entry.first; });
}

Value Constants::read(const std::string& name) const { return Reader(*this).named(name, {}); }

std::optional<Value> Constants::try_read(const std::string& name) const {
  try {
    return starts_.contains(name) ? std::optional(read(name)) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::string_view Constants::comment_at(Position position) const {
  const auto at = std::partition_point(tokens_.begin(), tokens_.end(),
                                       [&](const Token& t) { return t.position < position; });
  return at != tokens_.end() && at->position == position ? std::string_view(at->comment) : "";
}

}  // namespace semproof::script
