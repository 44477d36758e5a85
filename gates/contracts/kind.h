#pragma once

// A kind of contract is a folder below gates/contracts and one row of the table in kind.cpp.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "gates/contracts/candidate.h"
#include "gates/contracts/measurement.h"

namespace semproof::contracts {

/// How much a file looks like a kind of contract, in rising order.
enum class Confidence : std::uint8_t {
  kNone,
  kPossible,  ///< Enough if the file's other side is of this kind.
  kLikely,    ///< Enough if the user named this very file.
  kProbable,  ///< Too much to pass over in a folder that the user named.
  kPlain,     ///< Enough to pick it out of any folder. If it then cannot be read, it was a guess.
  kCertain,   ///< The file says what it is, so failing to read it is a fault.
};

/// The two sides of one file. Its paths differ if its package moved, or the user named two files.
struct FilePair {
  std::string name;  ///< What reports call it.
  /// Null if the file is new. Both documents are null for a kind that reads code.
  DocumentPtr before;
  /// Null if it is gone. The same object as `before` if no byte changed, although a file that it
  /// refers to may have.
  DocumentPtr after;
  std::string before_path{};  ///< Empty if the file is new.
  std::string after_path{};   ///< Empty if it is gone.
};

/// All the contracts of one kind, to be compared as a set.
struct Comparison {
  std::span<const FilePair> files;  ///< In order of name.
  Source& before;
  Source& after;
  const Options& options;
  /// What differs between the two trees, inside these contracts or not.
  const sources::Changes& changes;
  /// For a kind that reads code. It decides for itself which of them `changes` can affect.
  std::span<const PackagePair> packages{};
};

/// What a kind's contracts are made of.
enum class Form : std::uint8_t {
  kDocuments,  ///< JSON or YAML, which the kind is given parsed.
  kCode,       ///< Modules, which the kind finds and reads itself, from files and whole packages.
};

struct Kind {
  std::string_view name;  ///< For `--kind` and semproof.yaml.
  std::string_view noun;  ///< For messages: "a JSON Schema".
  /// Whether a file of this name can be such a contract or, for code, a part of one. A kind that
  /// reads code is not called unless such a file, or the version of a dependency, changed.
  bool (*reads)(std::string_view path);
  /// How much one file looks like a whole contract. Never throws. A kind that reads code is asked
  /// only about a file that the user named.
  Confidence (*detect)(const Candidate& candidate);
  /// Gives a subject for each contract, as `Measurement` describes. For a broken one, either throws
  /// `InputError` through `Source::described`, or adds to `Measurement::unread`.
  Measurement (*compare)(const Comparison& comparison);
  Form form = Form::kDocuments;
  /// For code: whether the package in `folder` has such a contract. Null for a kind that only
  /// semproof.yaml or `--kind` may ask for. Never throws, and starts no process.
  bool (*finds)(const FileTree& tree, const std::string& folder) = nullptr;
};

/// For a kind whose files stand alone, and whose findings are the whole evidence. `read` makes a
/// model of a document, and a missing side is an empty model.
template <typename Read, typename Compare>
Measurement compare_each(const Comparison& comparison, Read read, Compare compare) {
  const auto model = [&](const DocumentPtr& document,
                         const Source& side) -> decltype(read(*document)) {
    try {
      return document ? read(*document) : decltype(read(*document)){};
    } catch (const InputError& error) {
      throw side.described(error);
    }
  };
  Measurement result;
  for (const FilePair& file : comparison.files) {
    std::vector<Finding> findings =
        compare(model(file.before, comparison.before), model(file.after, comparison.after));
    result.subjects.push_back(
        {file.name, (file.after ? file.after : file.before)->name, change_of(findings)});
    for (Finding& finding : findings) {
      finding.subject = file.name;
      result.findings.push_back(std::move(finding));
    }
  }
  return result;
}

/// Every kind. The first wins where two are equally likely.
std::span<const Kind> kinds();

/// "schema", "openapi", and so on.
std::vector<std::string_view> kind_names();

/// Throws `InputError` if there is no such kind.
const Kind& kind_named(std::string_view name);

}  // namespace semproof::contracts
