#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gates/config/branch.h"
#include "gates/report/report.h"
#include "gates/report/shard.h"
#include "validator/base/date.h"

namespace semproof::cli {

enum class Count : std::uint8_t { kOptional, kOne, kAny, kOneOrMore };

/// An option (`--schema`, or `-o,--output`) or an operand (`FILE`).
struct Parameter {
  std::string_view name;
  std::string_view value;  ///< What an option takes, such as `DIR`; empty for a flag or an operand.
  std::string_view help;
  Count count = Count::kOptional;
  std::vector<std::string_view> choices;  ///< If set, the only values allowed.
};

inline const Parameter kShardOption{"--shard", "I/N",
                                    "Do part I of N; `semproof merge` joins the JSON reports"};
inline const Parameter kAllowPathOption{"--allow-path", "DIR",
                                        "Let references read this folder too", Count::kAny};
inline const Parameter kBaseOption{"--base", "REF", "The branch that the change is bound for"};
inline const Parameter kRequireCoverageOption{
    "--require-coverage", "", "Count a changed file that no contract covers as not measured"};
inline const Parameter kTodayOption{"--today", "DATE", "Take this for today's date (YYYY-MM-DD)"};
inline const Parameter kAllowOption{"--allow",
                                    "LEVEL",
                                    "Fail above this level (default: minor)",
                                    Count::kOptional,
                                    {"none", "patch", "minor", "major"}};

/// What the user typed, checked against a command's parameters. Look a parameter up by its long
/// name: `value("--schema")`, `values("FILE")`. Whatever follows `--` belongs to the operands.
class Arguments {
 public:
  using Given = std::map<std::string, std::vector<std::string>, std::less<>>;
  explicit Arguments(Given given) : given_(std::move(given)) {}

  [[nodiscard]] bool has(std::string_view name) const;
  [[nodiscard]] std::optional<std::string> value(std::string_view name) const;
  [[nodiscard]] std::string value_or(std::string_view name, std::string_view fallback) const;
  [[nodiscard]] const std::vector<std::string>& values(std::string_view name) const;
  /// Throws InputError unless the value is a whole number of at least `minimum`.
  [[nodiscard]] std::int64_t integer_or(std::string_view name, std::int64_t fallback,
                                        std::int64_t minimum = 0) const;

  // Every command takes --format, --jobs, --verbose, --quiet, --no-exec, --config and --self-test.
  [[nodiscard]] unsigned jobs() const;  ///< At least 1; all cores by default.
  [[nodiscard]] bool verbose() const { return has("--verbose"); }
  [[nodiscard]] bool no_exec() const { return has("--no-exec"); }
  [[nodiscard]] std::optional<std::string> config_path() const { return value("--config"); }

  // These read the options above, and throw InputError for a malformed value.
  [[nodiscard]] std::optional<Shard> shard() const;
  [[nodiscard]] Date today() const;
  [[nodiscard]] Level allowed_level() const;
  [[nodiscard]] Config config() const { return Config::find(config_path()); }
  [[nodiscard]] BranchRequest branch() const {
    return {value("--base"), config_path(), has("--staged")};
  }

  /// Writes a line to standard error, unless `--quiet`. Safe from many threads.
  void progress(std::string_view line) const;

 private:
  Given given_;
};

struct CommandText {
  std::string_view name;   ///< "diff", "seed plan". Its first word is the gate.
  std::string_view alias;  ///< Another spelling of the name, if any.
  std::string_view summary;
  std::string_view example;  ///< One command line.
  std::vector<Parameter> parameters;
  /// Throws InputError or NotMeasured when there is no report to give.
  Report (*run)(const Arguments&) = nullptr;
};

/// A command's one record, which drives parsing, help, completion and the man page. Define it at
/// namespace scope in a file under commands/, and it joins the program:
///
///     const Command kDiff{{.name = "diff", .summary = "...", .parameters = {...}, .run = run}};
class Command : public CommandText {
 public:
  explicit Command(CommandText text);
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;

  /// In order of name.
  static std::vector<const Command*> all();

 private:
  const Command* next_;
};

}  // namespace semproof::cli
