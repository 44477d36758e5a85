#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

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
  /// Whether typing a new optional property of an open object is breaking.
  bool strict = false;
  /// One of `kind_names()`, to read every selected document as that kind; empty to detect kinds.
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
  /// Subjects of other shards may be left unjudged.
  Shard shard{};

  [[nodiscard]] bool takes(std::string_view subject) const;
};

/// Which files of two trees are compared. References may lead to any other file of the trees.
struct Selection {
  /// A path that only one tree has is an added or a removed file.
  std::vector<std::string> paths;
  /// Every path whose bytes may differ between the trees, selected or not, if that is known. Other
  /// selected files are then searched for references to other files, and are left out of the result
  /// if they have none.
  std::optional<std::vector<std::string>> changed{};
  /// Git's ids of contents that refer to no other file, which need not be searched. Gains those
  /// that are found to be so. May be null.
  std::unordered_set<std::string>* self_contained = nullptr;
  /// Whether files of unknown extensions are read too, in case they are contracts.
  bool reads_any_name = false;
  /// Those of `paths` that the user named one by one, or by an unknown extension.
  std::vector<std::string> named{};
  sources::Reach reach{};
};

/// What a change does to a set of contracts, before any level is allowed or refused.
struct Measurement {
  /// One for each contract, changed or not, each with `change` with `file` set to its path in the
  /// trees, and with the field `kind`.
  std::vector<Subject> subjects;
  /// Not grouped. Each names its `subject`, and its `location.file` is a path in the trees: that of
  /// the subject or of a file that it refers to. Those about a change carry `effect`, `breaking`
  /// and `level`; those without an effect are remarks on how a file is written.
  std::vector<Finding> findings;
  std::vector<std::string> skipped;   ///< The selected files that are no known kind of contract.
  std::vector<std::string> doubtful;  ///< Those of them that changed, and may well be contracts.
  std::vector<std::string> notes;     ///< What was assumed or out of sight; a line each.

  /// The worst of the subjects' changes.
  [[nodiscard]] Change change() const;
  /// Moves the other's content behind this one's.
  void append(Measurement other);
};

/// Compares the selected files. Throws `InputError` for a JSON or YAML file that does not parse,
/// a broken contract, or a file whose two sides are contracts of different kinds.
Measurement measure(const FileTreePtr& before, const FileTreePtr& after, const Selection& selection,
                    const Options& options);

/// "schema", "openapi", and so on.
std::vector<std::string_view> kind_names();

/// Whether a file of this name could be a contract. Reads nothing.
bool may_be_contract(std::string_view path);

/// Whether the name is that of code, prose, a picture or a backup.
bool is_never_contract(std::string_view path);

/// The kind of contract that a file plainly is, if any; for finding contracts among other files.
/// Data that only names its schema is none. Never throws: a text that does not parse is a contract
/// if it bears a kind's mark, so that `measure` gets to report the fault.
std::optional<std::string_view> contract_kind(std::string_view path, std::string_view bytes);

/// Whether a file is a contract, plainly or probably. Never throws.
bool resembles_contract(std::string_view path, std::string_view bytes);

}  // namespace semproof::contracts
