#include "gates/ledger/ledger.h"

#include <fmt/core.h>

#include "gates/config/sections/ledger.h"
#include "gates/contracts/codes/load.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::ledger {

Report run(const Request& request) {
  const codes::Ledger ledger = contracts::load_ledger(request.ledger, request.config);
  if (ledger.rows.empty()) {
    throw InputError({ledger.file}, "the ledger lists no code");
  }
  const auto& settings = request.config.get<LedgerSettings>();
  codes::Patterns patterns;
  patterns.code = request.code_pattern.value_or(settings.code_pattern.value_or(patterns.code));
  patterns.owner = request.owner_pattern.value_or(settings.owner_pattern.value_or(""));

  Report report{.command = "ledger check", .findings = check_admission(ledger, patterns)};
  if (!request.sources.empty()) {
    append(report.findings, check_sources(request, ledger, patterns, report.notes));
  }
  group_repeats(report.findings);
  report.verdict = verdict_of(report.findings);
  report.subjects.push_back({.name = request.ledger, .valid = report.verdict != Verdict::kFail});
  Value owners = Value::object();
  for (const auto& [owner, location] : ledger.owners) {
    owners.append(owner, Value::array());
  }
  for (const codes::Code& row : ledger.rows) {
    if (Value* list = owners.find(row.owner)) {
      list->push_back(Value::string(row.code));
    }
  }
  report.subjects.back().fields.set("owners", std::move(owners));
  report.summary = fmt::format("{} under {}", counted(ledger.vocabulary().size(), "code"),
                               counted(ledger.owners.size(), "owner"));
  return report;
}

}  // namespace semproof::ledger
