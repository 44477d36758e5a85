#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "ledgers/script/constants.h"
#include "ledgers/script/module.h"

// Private to this folder.

namespace semproof::script {

/// A file, and the files that its constants have needed so far. A `Value` remembers a position but
/// no file, so the files' lines are numbered as if they stood one after the other.
class Program {
 public:
  struct Unit {
    Module module;
    std::uint32_t lines_before = 0;
    Position imported_at{};  ///< In the first file.

    [[nodiscard]] Position overall(Position own) const {
      return {.line = own.line + lines_before, .column = own.column};
    }
  };

  /// What a name stands for: a constant, or a whole module, as after `import * as name`.
  struct Target {
    const Unit* unit = nullptr;
    std::optional<std::size_t> first_token{};  ///< Of a constant's value.
  };

  Program(Module first, ReadImport read_import);

  [[nodiscard]] const Unit& first() const { return units_.front(); }
  [[nodiscard]] const Unit& unit_at(Position overall) const;

  /// Both throw `InputError` for an import that cannot be followed.
  std::optional<Target> find_local(const Unit& unit, const std::string& name);
  std::optional<Target> find_export(const Unit& unit, const std::string& name);

 private:
  std::optional<Target> search_exports(const Unit& unit, const std::string& name);
  Target follow(const Unit& unit, const Binding& binding);
  const Unit& load(const Unit& importer, const Binding& binding);

  ReadImport read_import_;
  std::deque<Unit> units_;
  std::map<std::string, const Unit*> by_path_;  ///< Null for a path where there is no file.
  /// The exports that the current search has looked for, so that it ends if files form a circle.
  std::set<std::pair<const Unit*, std::string>> searched_;
  int depth_ = 0;
};

}  // namespace semproof::script
