#pragma once

// What the Node child found on one side. child/protocol.ts has the same shapes.

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "validator/document/value.h"

namespace semproof::contracts::zod {

struct Fault {
  Location location;  ///< Without a file if no single one is to blame.
  std::string cause;
  std::string remedy;
};

/// Something that a schema does and JSON Schema cannot say.
struct Code {
  std::string what;    ///< "refinement".
  std::string digest;  ///< Of its syntax, and of all that it uses.
  bool only_refuses = false;
};

/// One alternative of a schema, without the unions and wrappers around it.
struct Branch {
  std::string digest;
  std::string type;  ///< Of JSON, or "date" and the like; "any" if it has no single one.
  std::string tag;   ///< "kind=circle" for an object with such a fixed property; or empty.
  std::vector<Code> code;
  /// Indices into `Survey::outlines`, by steps such as ".name", "[]" and "[*]" for other keys.
  std::map<std::string, std::size_t> parts;
};

/// Where in a schema there is code.
using Outline = std::vector<Branch>;

struct Description {
  Value json_schema;
  std::size_t outline = 0;
};

struct ExportedSchema {
  std::string file;      ///< The module that defines it.
  std::string declared;  ///< Its name there.
  std::string digest;    ///< If it is the same on both sides, so is the schema. Empty if unknown.
  /// One for each view, if the other side has another digest.
  std::vector<Description> descriptions;
  std::optional<Fault> fault;
};

struct Module {
  std::string file;  ///< Empty if its source was not found.
  std::map<std::string, ExportedSchema> schemas;
  std::optional<Fault> fault;
};

struct Survey {
  std::map<std::string, Module> modules;  ///< By the name of their entry.
  std::vector<Outline> outlines;
  std::set<std::string> files;         ///< Those of the repository that were loaded.
  std::set<std::string> dependencies;  ///< The installed packages that were.
  /// Those of them that gave a schema a part or a function; not the schema library itself.
  std::set<std::string> ingredients;
};

/// The paths in `answer` start at `folder`, which is usually empty.
Survey read_survey(const Value& answer, const std::string& folder);

}  // namespace semproof::contracts::zod
