#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gates/config/config.h"
#include "gates/judgement/judgement.h"
#include "gates/report/report.h"
#include "gates/report/shard.h"
#include "validator/document/reader.h"

namespace semproof::validate {

/// The standard's output formats, which replace the report's text.
enum class Output : std::uint8_t { kReport, kFlag, kBasic };

struct Request {
  std::vector<std::string> operands;  ///< Files, folders, globs, or `-`.
  std::optional<std::string> schema{};
  sources::SchemaSources sources{};
  judgement::Formats formats = judgement::Formats::kWarn;
  std::optional<Syntax> syntax{};  ///< Overrides the files' extensions.
  bool allow_comments = false;
  bool cross_check = false;
  Output output = Output::kReport;
  std::optional<Shard> shard{};
  std::size_t jobs = 1;
  Config config{};
};

/// The `validate` gate. Throws `InputError` for a broken schema, an unreadable file, a file past a
/// limit, or if there is nothing to validate.
Report run(const Request& request);

}  // namespace semproof::validate
