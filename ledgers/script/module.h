#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ledgers/script/tokens.h"

namespace semproof::script {

/// What a name stands for, when it is not a constant of its own file.
struct Binding {
  static constexpr std::string_view kWholeModule = "*";

  std::string specifier;  ///< As written: `./more`. Empty for another name of the same file.
  std::string name;       ///< The name there, `default`, or `kWholeModule`.
  Position position;
};

/// The declarations of one TypeScript or JavaScript file.
struct Module {
  std::string file;
  std::vector<Token> tokens;
  /// The first token of each constant's value. `export default` declares the constant `default`.
  std::map<std::string, std::size_t> constants{};
  std::map<std::string, Binding> imports{};
  std::map<std::string, Binding> exports{};
  std::vector<Binding> exports_of_all{};  ///< Each `export * from`.
};

/// Any text has some reading. A `.json` file is a module whose default export is its value.
Module read_module(std::string_view source, std::string file);

/// The paths that a relative `specifier` in the file `importer` may stand for, in the order in
/// which TypeScript tries them. None for a package's name.
std::vector<std::string> import_candidates(std::string_view importer, std::string_view specifier);

/// 1 for an opening bracket of any kind, -1 for a closing one, and otherwise 0.
int nesting_of(const Token& token);

}  // namespace semproof::script
