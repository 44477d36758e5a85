#pragma once

#include <cstdint>
#include <memory>

#include "validator/fast/tape.h"
#include "validator/schema/node.h"

namespace semproof::fast {

enum class Screening : std::uint8_t {
  kValid,
  kInvalid,
  /// Only the exact evaluator can tell, a format is not met, or a key is repeated.
  kUnsure,
};

/// Judges parsed documents without positions, messages or allocation. Where it is sure, it agrees
/// with `evaluate::validate`. Subschemas are compiled on first use, so it is for one thread.
class Screen {
 public:
  /// The schema must be verified, and outlive this.
  Screen(const schema::Node& schema, bool check_formats);
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen();

  Screening judge(const Tape& tape);

 private:
  class Run;
  std::unique_ptr<Run> run_;
};

}  // namespace semproof::fast
