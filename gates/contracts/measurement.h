#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "gates/contracts/runner.h"
#include "gates/report/report.h"
#include "gates/report/shard.h"
#include "gates/sources/source.h"
#include "gates/workspace/file_tree.h"
#include "validator/base/date.h"

namespace semproof {
class Config;
}

namespace semproof::contracts {

using sources::DocumentPtr;
using sources::Source;

/// How contracts are read and weighed.
struct Options {
  /// For bare schemas. Other kinds of contract bring their own roles.
  Role role = Role::kInput;
  bool is_role_stated = false;  ///< Whether the user chose `role`.
  /// Whether typing a new optional property of an open object is breaking.
  bool strict = false;
  /// One of `kind_names()`, to read everything selected as that kind; empty to detect kinds.
  std::string kind{};
  std::size_t jobs = 0;  ///< 0 for all cores. The result is the same for every value.
  /// The day against which sunsets are judged; the clock's by default.
  std::optional<Date> today{};
  /// semproof.yaml, for the kinds that have a section in it. May be null.
  const Config* config = nullptr;
  std::vector<std::string> allowed_paths{};  ///< Further folders that references may read.
  bool cross_check = false;                  ///< Whether valijson is asked about each witness too.
  bool check_version = false;  ///< Whether `info.version` and package.json's must fit the level.
  std::optional<std::int64_t> grace_days{};  ///< Overrides `openapi.grace-days`.
  bool tolerant_clients = false;             ///< As if `openapi.tolerant-clients` were set.
  /// Subjects of other shards may be left unjudged.
  Shard shard{};
  Runner runner{};

  [[nodiscard]] bool takes(std::string_view subject) const;
};

/// A package's folder on each side; "" is the root of the tree.
struct PackagePair {
  std::string name;
  std::optional<std::string> before{};  ///< Nothing if the package is new.
  std::optional<std::string> after{};   ///< Nothing if it is gone.
};

/// A file that a kind read, on either side.
struct Reading {
  std::string file;
  /// Empty if any change to the file was compared. Otherwise what was left out, such as "its types
  /// were compared, and its behaviour was not"; the file is then not covered.
  std::string left_out{};
  std::string_view kind{};  ///< Filled in by `measure`.
};

/// What kept a contract from being compared.
enum class Hindrance : std::uint8_t {
  kUnsupported,  ///< It is beyond what semproof reads.
  kMalformed,    ///< The file is at fault.
  kOutOfSight,   ///< Something that it needs is not at hand, such as a submodule or Node.
};

/// A contract, or what may be one, that changed and was not understood.
struct Unread {
  std::string file;  ///< Its path in the trees, which decides its package.
  Location location;
  std::string cause;
  std::string remedy{};
  Level ceiling = Level::kMajor;  ///< The most that the change could call for.
  Hindrance hindrance = Hindrance::kUnsupported;
  std::vector<std::string> behind{};  ///< Other changed files that it is made of.
  std::string identity{};             ///< For its fingerprint, if that is not `cause`.
  std::string_view kind{};            ///< Filled in by `measure`, if it is known.
};

/// An error as the reason why `file` was not measured.
Unread unread_for(std::string file, const Error& error);

/// A selected file that is no contract.
struct Skipped {
  std::string file;
  std::string reason{};  ///< Set if it seemed to be one.
};

/// The version that an API description gives itself.
struct StatedVersions {
  std::string subject;
  std::string before;
  std::string after;
};

/// What a change does to a set of contracts, before any level is allowed or refused.
struct Measurement {
  /// One for each contract that was compared, each with `change`, and with `file` set to a path in
  /// the trees: its own or, for a whole package, that of its package.json. `measure` adds the field
  /// `kind`.
  std::vector<Subject> subjects;
  /// Not grouped. Each names its `subject`, and its `location.file` is a path in the trees: that of
  /// the subject or of a file that it refers to. Those about a change carry `effect`, `breaking`
  /// and `level`; those without an effect are remarks on how a file is written.
  std::vector<Finding> findings;
  /// A kind that reads code lists every changed file that it read. For documents, `measure` adds
  /// the contracts and what they refer to, so a kind lists only those that it read in part.
  std::vector<Reading> readings;
  std::vector<Unread> unread;
  std::vector<Skipped> skipped;
  std::set<std::string> authorable;  ///< The subjects that describe what users write by hand.
  std::set<std::string> pieces;      ///< Files that are only parts of an API description.
  std::vector<StatedVersions> versions;
  std::vector<std::string> notes;  ///< What was assumed or out of sight; a line each.

  /// The worst of the subjects' changes.
  [[nodiscard]] Change change() const;
  /// Names the kind that made all of it.
  void attribute_to(std::string_view kind);
  /// Moves the other's content behind this one's.
  void append(Measurement other);
};

}  // namespace semproof::contracts
