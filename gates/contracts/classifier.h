#pragma once

// The one place that says what a file is.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "gates/contracts/kind.h"

namespace semproof::contracts {

/// Why a file cannot be compared.
enum class Obstacle : std::uint8_t {
  kNone,
  kForeign,   ///< It is a contract in a format that no kind reads.
  kPointer,   ///< Git LFS keeps its content elsewhere.
  kTemplate,  ///< It becomes a document only once it is rendered, as a Helm template does.
  kLoose,     ///< It has comments, repeated keys or several documents, as other data often has.
  kBroken,    ///< It does not parse at all.
};

struct Classification {
  const Kind* kind = nullptr;  ///< The one that it looks most like, even if it cannot be read.
  Confidence confidence = Confidence::kNone;
  Obstacle obstacle = Obstacle::kNone;
  std::string_view format{};  ///< For `kForeign`: "a Kubernetes CRD".
};

/// Looks at the file as a document. Never throws `InputError`.
Classification classify(const Candidate& candidate);

/// Whether `classify` could find a contract in a file of this name. Reads nothing.
bool may_be_contract(std::string_view path);

struct FoundContract {
  std::string path;
  const Kind* kind;
};

/// Those of the files that plainly are contracts of some kind, even if they cannot be read.
std::vector<FoundContract> find_contracts(Source& source, std::vector<std::string> paths,
                                          std::size_t jobs);

/// Whether the tree has this file, and it plainly is a contract of the kind with this name.
bool is_contract_of_kind(const FileTreePtr& tree, const std::string& path, std::string_view kind);

}  // namespace semproof::contracts
