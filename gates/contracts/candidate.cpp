#include "gates/contracts/candidate.h"

namespace semproof::contracts {

const std::string& Candidate::bytes() const {
  if (!bytes_) {
    try {
      bytes_ = source_.tree().read(sources::file_of(path_));
    } catch (const InputError&) {
      bytes_.emplace();
    }
  }
  return *bytes_;
}

const sources::DocumentPtr& Candidate::document() const {
  if (!document_ && !fault_) {
    try {
      document_ = source_.documents().load(path_);
    } catch (const InputError& error) {
      fault_ = source_.described(error);
    }
  }
  return document_;
}

const std::optional<InputError>& Candidate::fault() const {
  static_cast<void>(document());
  return fault_;
}

}  // namespace semproof::contracts
