#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gates/report/coverage.h"
#include "validator/document/value.h"
#include "validator/finding/finding.h"

namespace semproof {

/// In rising order: a proven failure outranks what could not be measured.
enum class Verdict : std::uint8_t { kPass, kNotMeasured, kFail };

std::string_view to_string(Verdict verdict);

/// 0, 3 and 1. Status 2 belongs to `InputError`.
int exit_status(Verdict verdict);

/// What a change does. An empty optional is undecided, and is reported as null.
struct Change {
  std::optional<bool> narrows = false;
  std::optional<bool> widens = false;
  std::optional<bool> breaking = false;
  Level level = Level::kNone;  ///< What is proven; something undecided may lie above it.

  /// Takes the worse of each part: true outranks undecided, which outranks false.
  void absorb(const Change& other);
};

/// The change that these findings add up to, for contracts whose findings are the whole evidence.
Change change_of(std::span<const Finding> findings);

/// One thing that a gate judged: a file, a schema, an exchange.
struct Subject {
  std::string name;
  std::string file;  ///< The file that holds it, where that is not its name.
  std::optional<Change> change;
  std::optional<Value> narrow_witness;
  std::optional<Value> widen_witness;
  std::optional<bool> valid;
  std::string kind;                    ///< Of the contract, if it is one.
  std::optional<std::string> package;  ///< Whose contract it is, where packages are known.
  Value fields;  ///< An object of further report fields, such as `index` or `releases`.
};

/// Something for people to read, beside the findings. JSON leaves it out: give programs the same
/// facts in `fields`.
struct Section {
  std::string title;
  std::vector<std::string> lines;
  std::vector<std::string> columns;  ///< With `rows`, a table under the lines.
  std::vector<std::vector<std::string>> rows;
  bool verbose_only = false;  ///< In text output, shown only under `--verbose`.
};

/// What a gate returns. All text in it is raw; the renderers escape it.
struct Report {
  std::string command;  ///< "diff", "seed plan".
  Verdict verdict = Verdict::kPass;
  std::optional<Change> change;
  std::string summary;  ///< One line, shown beside the verdict: "3 of 41 files are invalid".
  std::vector<Subject> subjects;
  std::vector<Finding> findings;
  std::vector<Section> sections;   ///< Shown after the findings.
  std::vector<std::string> notes;  ///< What was skipped, assumed or out of sight; a line each.
  Value fields;                    ///< An object of further report fields, such as `plan`.

  /// One row for each changed file, in order of path, from the gates that compare two trees.
  std::optional<std::vector<CoverageRow>> coverage;

  /// `unmeasured: warn`: a verdict of not measured stays what it is, and the exit status is 0.
  bool unmeasured_warns = false;

  /// If set, this is the whole of the text output, byte for byte (`gates list --commands`).
  std::optional<std::string> raw_text;
};

/// The status of the verdict, but 0 for one of not measured under `unmeasured_warns`.
int exit_status(const Report& report);

/// Fails on any error that is not waived; else not measured on any undecided finding that is not
/// waived; else passes.
Verdict verdict_of(std::span<const Finding> findings);

/// For comparisons. Makes findings above `allowed` errors, other breaking or undecided ones
/// warnings and the remaining changes notes; findings without an effect keep their severity. An
/// undecided finding could hide any break, so it leaves the verdict not measured unless `allowed`
/// is major.
Verdict hold_to_level(std::vector<Finding>& findings, Level allowed);

}  // namespace semproof
