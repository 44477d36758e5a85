#pragma once

// What the Node child finds, as values. child/protocol.ts says what each part means.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "validator/base/location.h"
#include "validator/document/value.h"

namespace semproof::typescript {

/// What a consumer of one side can do, and a consumer of the other cannot.
enum class Loss : std::uint8_t {
  kEntry,
  kExport,
  kMember,
  kOmission,
  kWrite,
  kRead,
  kSupply,
  kCall,
  kTypeArguments,
  kSubclass,
  kEnumValue,
};

/// Why only unusual consumers notice a loss.
enum class Leniency : std::uint8_t {
  kInternal,
  kConstant,
  kExhaustive,
  kAny,
  kOutputBuilt,
  kInputRead,
  kOutputWritten,
  kClassFaked,
  kNameClash,
  kComponent,
  kDeclarationForm,
};

enum class Cause : std::uint8_t {
  kNoWitness,
  kBudget,
  kDependency,
  kSyntax,
  kCrash,
  kStripped,
  kAlias
};

/// Which part of an API differs.
struct Difference {
  std::string specifier;
  /// What selects these types, if they are not the usual ones: "require", "browser".
  std::string condition;
  std::string name;  ///< Of the export.
  std::string path;
  std::string declaration;
  Location location;
  std::string source_line;
  bool is_break = false;  ///< Or else a widening.
  std::string before;
  std::string after;
};

struct Fact : Difference {
  Loss loss = Loss::kExport;
  std::optional<Leniency> leniency;
  std::string program;
  std::string diagnostic;
};

struct Doubt : Difference {
  Cause cause = Cause::kNoWitness;
  std::string detail;
};

struct PackageFacts {
  std::string name;
  bool is_touched = false;  ///< Whether a declaration that the API reaches is written differently.
  std::vector<Fact> facts;
  std::vector<Doubt> doubts;
  /// The changed declaration files that no entry point leads to.
  std::vector<std::string> unreached;
};

/// The `packages` of the child's answer.
std::vector<PackageFacts> read_facts(const Value& packages);

}  // namespace semproof::typescript
