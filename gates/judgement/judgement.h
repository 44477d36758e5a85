#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "gates/sources/schema_set.h"
#include "validator/base/error.h"
#include "validator/document/document.h"
#include "validator/evaluate/explain.h"

namespace semproof::judgement {

enum class Formats : std::uint8_t { kWarn, kAssert, kIgnore };

/// A file's report lists this many findings; the rest are only counted.
inline constexpr std::size_t kMaxFindingsPerFile = 1000;

/// What became of the documents of a file, or of a part of one.
struct Tally {
  std::size_t documents = 0;
  std::size_t invalid = 0;
  std::size_t unmeasured = 0;
  std::vector<Finding> findings;
  /// If they are asked for: each document with its verdict, and its findings.
  struct Kept {
    Document document;
    const schema::Node* schema = nullptr;
    bool valid = false;
    std::vector<Finding> findings{};
  };
  std::vector<Kept> kept;

  void append(Tally later);
  /// Counts a text that is no document.
  void add_unreadable(const InputError& error, std::string_view source_line);
};

struct JudgementOptions {
  Formats formats = Formats::kWarn;
  bool keep_documents = false;
};

/// Judges one document exactly, and adds it to the tally.
void judge(const sources::LoadedSchema& schema, Document document, JudgementOptions options,
           Tally& tally);

/// A violation of a schema in a user's file, as a finding.
Finding violation_finding(const evaluate::Violation& violation, const std::string& file);

}  // namespace semproof::judgement
