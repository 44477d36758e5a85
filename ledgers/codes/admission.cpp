#include "ledgers/codes/admission.h"

#include <fmt/core.h>

#include <array>

#include "ledgers/codes/rules.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"
#include "validator/regex/pattern.h"

namespace semproof::codes {
namespace {

/// The reason phrases of RFC 9110 and its predecessors.
const std::map<std::string_view, std::int64_t> kReasonPhrases{{"BAD_REQUEST", 400},
                                                              {"UNAUTHORIZED", 401},
                                                              {"PAYMENT_REQUIRED", 402},
                                                              {"FORBIDDEN", 403},
                                                              {"NOT_FOUND", 404},
                                                              {"METHOD_NOT_ALLOWED", 405},
                                                              {"NOT_ACCEPTABLE", 406},
                                                              {"REQUEST_TIMEOUT", 408},
                                                              {"CONFLICT", 409},
                                                              {"GONE", 410},
                                                              {"LENGTH_REQUIRED", 411},
                                                              {"PRECONDITION_FAILED", 412},
                                                              {"PAYLOAD_TOO_LARGE", 413},
                                                              {"CONTENT_TOO_LARGE", 413},
                                                              {"URI_TOO_LONG", 414},
                                                              {"UNSUPPORTED_MEDIA_TYPE", 415},
                                                              {"RANGE_NOT_SATISFIABLE", 416},
                                                              {"EXPECTATION_FAILED", 417},
                                                              {"UNPROCESSABLE_ENTITY", 422},
                                                              {"UNPROCESSABLE_CONTENT", 422},
                                                              {"LOCKED", 423},
                                                              {"FAILED_DEPENDENCY", 424},
                                                              {"UPGRADE_REQUIRED", 426},
                                                              {"PRECONDITION_REQUIRED", 428},
                                                              {"TOO_MANY_REQUESTS", 429},
                                                              {"INTERNAL_SERVER_ERROR", 500},
                                                              {"NOT_IMPLEMENTED", 501},
                                                              {"BAD_GATEWAY", 502},
                                                              {"SERVICE_UNAVAILABLE", 503},
                                                              {"GATEWAY_TIMEOUT", 504},
                                                              {"INSUFFICIENT_STORAGE", 507}};

/// The standard code that this one says again, or "".
std::string shadowed_by(const std::string& code, const Ledger& ledger) {
  if (const auto phrase = kReasonPhrases.find(code);
      phrase != kReasonPhrases.end() && ledger.status_defaults.contains(phrase->second)) {
    return ledger.status_defaults.at(phrase->second);
  }
  const std::vector<std::string_view> own = words(code, "_");
  for (auto row = ledger.rows.begin(); row != ledger.rows.end() && row->standard; ++row) {
    const std::vector<std::string_view> others = words(row->code, "_");
    if (all_of(own, [&](std::string_view word) { return holds(others, word); })) {
      return row->code;
    }
  }
  return "";
}

std::string usual_owner_pattern(const Ledger& ledger) {
  std::map<std::string, std::size_t> scopes;
  for (const auto& [owner, location] : ledger.owners) {
    const std::string scope = owner.substr(0, owner.find('/') + 1);
    const bool is_plain =
        all_of(scope, [](char c) { return is_word_character(c) || contains("@/-", {&c, 1}); });
    const std::size_t sharing = ++scopes[scope];
    if (scope.starts_with('@') && is_plain && sharing * 4 >= ledger.owners.size() * 3 &&
        sharing >= 3) {
      return "^" + scope + "[a-z0-9-]+$";
    }
  }
  return "^(@[a-z0-9][a-z0-9._-]*/)?[a-z0-9][a-z0-9._-]*$";
}

regex::Pattern compile(const std::string& source) {
  regex::Pattern pattern(source);
  if (!pattern.valid()) {
    throw InputError(
        {}, fmt::format("the pattern {} is not valid: {}", quote(source), pattern.problem()));
  }
  return pattern;
}

void check_waivers(const Ledger& ledger, std::vector<Finding>& findings) {
  std::set<std::string> seen;
  for (const SynonymWaiver& waiver : ledger.synonym_waivers) {
    const std::string shadows = shadowed_by(waiver.code, ledger);
    std::string fault;
    if (trim(waiver.reason).empty()) {
      fault = "gives no reason";
    } else if (!any_of(ledger.rows,
                       [&](const Code& row) { return !row.standard && row.code == waiver.code; })) {
      fault = "is stale: no owner lists the code";
    } else if (shadows != waiver.shadows) {
      fault = shadows.empty()
                  ? "is stale: the code is no synonym"
                  : fmt::format("names {}, but the code shadows {}", waiver.shadows, shadows);
    } else if (!seen.insert(waiver.code).second) {
      fault = "is repeated";
    }
    if (!fault.empty()) {
      findings
          .emplace_back(kLedgerWaiverInvalid, waiver.location,
                        fmt::format("the waiver for {} {}", waiver.code, fault))
          .identity = waiver.code;
    }
  }
}

void check_numbers(const Ledger& ledger, std::vector<Finding>& findings) {
  std::map<std::int64_t, const Code*> firsts;
  for (const Code& row : ledger.rows) {
    if (!row.number) {
      continue;
    }
    if (const Code& first = *firsts.try_emplace(*row.number, &row).first->second;
        first.code != row.code) {
      findings
          .emplace_back(kCodeNumberShared, row.location,
                        fmt::format("{} has the number {}, as {} on line {} does", row.code,
                                    *row.number, first.code, first.location.position.line))
          .identity = row.code;
    }
  }
}

}  // namespace

std::vector<Finding> check_admission(const Ledger& ledger, const Patterns& patterns) {
  const regex::Pattern code_pattern = compile(patterns.code);
  const regex::Pattern owner_pattern =
      compile(patterns.owner.empty() ? usual_owner_pattern(ledger) : patterns.owner);
  std::vector<Finding> findings;
  for (const auto& [owner, location] : ledger.owners) {
    if (owner_pattern.matches(owner) != regex::Match::kYes) {
      findings.emplace_back(
          kOwnerMalformed, location,
          fmt::format("the owner {} does not match {}", quote(owner), owner_pattern.source()));
    }
  }
  std::set<std::string> standard;
  std::map<std::tuple<bool, std::string, std::string>, Position> seen;
  for (const Code& row : ledger.rows) {
    const auto report = [&](const Rule& rule, const std::string& what) -> Finding& {
      Finding& finding = findings.emplace_back(rule, row.location, row.code + " " + what);
      finding.identity = row.code;
      return finding;
    };
    // The name of a numeric code is never sent, so only a pattern that the user chose binds it.
    const bool has_free_name =
        row.number && (row.code == row.as_sent() || patterns.code == Patterns().code);
    if (!has_free_name && code_pattern.matches(row.code) != regex::Match::kYes) {
      report(kCodeMalformed, "does not match " + patterns.code);
    } else if (const auto [first, added] =
                   seen.try_emplace({row.standard, row.owner, row.code}, row.location.position);
               !added) {
      report(kCodeRepeated,
             fmt::format("is listed twice{}; it first stands on line {}",
                         row.owner.empty() ? "" : " under " + row.owner, first->second.line));
    } else if (row.standard) {
      standard.insert(row.code);
    } else if (standard.contains(row.code)) {
      report(kCodeStandard, "is in the standard catalogue already");
    } else if (const std::string shadows = shadowed_by(row.code, ledger);
               !shadows.empty() && !row.retired &&
               !any_of(ledger.synonym_waivers, [&](const auto& w) { return w.code == row.code; })) {
      report(kCodeSynonym, "is a synonym of " + shadows).hint =
          fmt::format("use {}, or add a waiver under `synonymWaivers`", shadows);
    }
  }
  check_numbers(ledger, findings);
  check_waivers(ledger, findings);
  return findings;
}

}  // namespace semproof::codes
