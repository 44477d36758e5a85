#pragma once

#include <optional>
#include <string>

#include "gates/sources/source.h"
#include "validator/base/error.h"

namespace semproof::contracts {

/// One side of a file that may be a contract. Nothing is read or parsed before it is asked for.
class Candidate {
 public:
  Candidate(std::string path, sources::Source& source) : path_(std::move(path)), source_(source) {}
  /// Stands for the file with one document that was read from it in another way.
  Candidate(sources::DocumentPtr document, sources::Source& source)
      : path_(document->name), source_(source), document_(std::move(document)) {}

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] sources::Source& source() const { return source_; }
  /// Empty if the file cannot be read.
  [[nodiscard]] const std::string& bytes() const;
  /// Null if the file does not parse.
  [[nodiscard]] const sources::DocumentPtr& document() const;
  /// Why `document` is null.
  [[nodiscard]] const std::optional<InputError>& fault() const;

 private:
  std::string path_;
  sources::Source& source_;
  mutable std::optional<std::string> bytes_;
  mutable sources::DocumentPtr document_;
  mutable std::optional<InputError> fault_;
};

}  // namespace semproof::contracts
