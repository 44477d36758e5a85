#pragma once

// A kind of contract is a folder below gates/diff and one row of the table in kind.cpp.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "gates/contracts/measurement.h"
#include "gates/sources/source.h"

namespace semproof::contracts {

/// How much a document looks like a kind of contract, in rising order.
enum class Confidence : std::uint8_t {
  kNone,
  kPossible,  ///< Enough if the file's other side is of this kind.
  kLikely,    ///< Enough if the user named this very file.
  kProbable,  ///< Too much to pass over in silence.
  kPlain,     ///< Enough to pick it out of a folder.
};

/// The two sides of one file. The documents are named by their paths in the trees, which differ
/// only when the user named two files.
struct FilePair {
  std::string name;    ///< What reports call it.
  DocumentPtr before;  ///< Null if the file is new.
  DocumentPtr after;   ///< Null if it is gone; the same object as `before` if no byte changed.
};

/// All the files of one kind, to be compared as a set.
struct Comparison {
  std::span<const FilePair> files;  ///< In order of name.
  Source& before;
  Source& after;
  const Options& options;
};

struct Kind {
  std::string_view name;  ///< For `--kind` and semproof.yaml.
  std::string_view noun;  ///< For messages: "a JSON Schema".
  /// Text by which a file that does not parse is still known to be of this kind.
  std::string_view mark;
  /// Looks at the name and the top of a document. Never throws.
  Confidence (*detect)(std::string_view path, const Value& root);
  /// Gives a subject for each contract, as `Measurement` describes. Throws `InputError` for a
  /// broken one, through `Source::described`.
  Measurement (*compare)(const Comparison& comparison);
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

/// Throws `InputError` if there is no such kind.
const Kind& kind_named(std::string_view name);

struct Detection {
  const Kind* kind = nullptr;  ///< Null for `kNone`.
  Confidence confidence = Confidence::kNone;
};

/// The kind that a document looks most like.
Detection detect(std::string_view path, const Value& root);

}  // namespace semproof::contracts
