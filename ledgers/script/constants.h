#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ledgers/script/tokens.h"
#include "validator/document/value.h"

namespace semproof::script {

/// Gives the bytes of a file that a script may import, or nothing if there is no such file. `path`
/// starts where the importing file's own name does: for `./more` in `src/codes.ts` it is asked for
/// `src/more.ts`, then `src/more.tsx` and so on, until it has one. Only the imports that a constant
/// needs are asked for.
using ReadImport = std::function<std::optional<std::string>(const std::string& path)>;

class Program;

/// The constants of one TypeScript or JavaScript file. Nothing is executed: only literals are read,
/// with spreads of other constants, `enum`s, whole-number arithmetic, and wrappers such as
/// `Object.freeze` and `z.enum`.
class Constants {
 public:
  /// Without `read_import`, a constant that needs an imported one cannot be read.
  Constants(std::string_view source, std::string file, ReadImport read_import = {});
  ~Constants();

  [[nodiscard]] const std::vector<Token>& tokens() const;
  /// Those that the file itself declares, in order of name.
  [[nodiscard]] std::vector<std::string> names() const;
  /// Throws `InputError`, with the position, if there is no such constant or it is no literal. The
  /// parts that come from other files have positions past this file's end; see `place_here`.
  [[nodiscard]] Value read(const std::string& name) const;
  /// Nothing in those cases.
  [[nodiscard]] std::optional<Value> try_read(const std::string& name) const;
  /// The comment of the token where a value that was read starts, in whichever file that is.
  [[nodiscard]] std::string_view comment_at(Position position) const;
  /// For a position in another file, that of the import which leads there.
  [[nodiscard]] Position place_here(Position position) const;
  /// The same for each part of a value.
  void place_here(Value& value) const;

 private:
  std::unique_ptr<Program> program_;
};

}  // namespace semproof::script
