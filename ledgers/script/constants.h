#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ledgers/script/tokens.h"
#include "validator/document/value.h"

namespace semproof::script {

/// The constants of one TypeScript or JavaScript file. Nothing is executed: only literals are read,
/// with spreads of other constants, `enum`s, and wrappers such as `Object.freeze` and `z.enum`.
class Constants {
 public:
  Constants(std::string_view source, std::string file);

  [[nodiscard]] const std::vector<Token>& tokens() const { return tokens_; }
  /// In order of name.
  [[nodiscard]] std::vector<std::string> names() const;
  /// Throws `InputError`, with the position, if there is no such constant or it is no literal.
  [[nodiscard]] Value read(const std::string& name) const;
  /// Nothing in those cases.
  [[nodiscard]] std::optional<Value> try_read(const std::string& name) const;
  /// The comment of the token that starts here.
  [[nodiscard]] std::string_view comment_at(Position position) const;

 private:
  class Reader;

  std::string file_;
  std::vector<Token> tokens_;
  std::map<std::string, std::size_t> starts_;  ///< The first token of each value.
};

}  // namespace semproof::script
