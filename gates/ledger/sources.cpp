#include <fmt/core.h>

#include "gates/ledger/ledger.h"
#include "gates/workspace/files.h"
#include "gates/workspace/inputs.h"
#include "gates/workspace/parallel.h"
#include "ledgers/codes/emissions.h"
#include "ledgers/codes/rules.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/encoding.h"
#include "validator/regex/pattern.h"

namespace semproof::ledger {
namespace {

using codes::Emission;

/// `path` starts below the folder that the user named.
bool is_product_source(std::string_view path) {
  const auto is_aside = [](std::string_view name) {
    return name == "test" || name == "tests" || name == "__tests__" || name == "__mocks__" ||
           name == "e2e" || name == "fixtures" || name == "dist" || contains(name, ".test.") ||
           contains(name, ".spec.") || name.ends_with(".d.ts");
  };
  return script::is_script_name(path) && !any_of(split(path, '/'), is_aside);
}

/// Equal for `TOKEN_EXPIRED`, `token-expired` and `tokenExpired`.
std::string letters_of(std::string_view code) {
  return replace_all(replace_all(to_lower_ascii(code), "_", ""), "-", "");
}

class SourceCheck {
 public:
  SourceCheck(const codes::Ledger& ledger, const codes::Patterns& patterns)
      : ledger_(ledger), pattern_(patterns.code) {
    for (const codes::Code& row : ledger.rows) {
      if (!row.retired) {
        owners_[row.code].insert(row.standard ? "" : row.owner);
        by_letters_[letters_of(row.code)] = row.code;
        if (row.number) {
          by_number_.emplace(*row.number, row.code);
        }
      }
    }
  }

  std::vector<Finding> run(const std::vector<codes::SourceScan>& scans) {
    for (const codes::SourceScan& scan : scans) {
      for (const auto& [name, value] : scan.constants) {
        constants_[name].insert(value);
      }
      for (const auto& [name, number] : scan.numbers) {
        numbers_[name].insert(number);
      }
      mentions_.insert(scan.mentions.begin(), scan.mentions.end());
      for (const auto& [text, position] : scan.literals) {
        used_.insert(owners_.contains(text) ? text : "");
      }
    }
    for (const codes::SourceScan& scan : scans) {
      for (const Emission& emission : scan.emissions) {
        if (!emission.exemption.empty()) {
          continue;
        }
        // Where no code is a number, `code: 1` is something else, such as an exit status.
        if (const auto number = by_number_.empty() ? std::nullopt : number_of(emission, scan)) {
          check_number(emission, *number);
        } else if (!emission.number) {
          check(emission, resolve(emission, scan));
        }
      }
    }
    for (const codes::Code& row : ledger_.rows) {
      const bool is_mentioned =
          row.number && (mentions_.contains(row.code) || mentions_.contains(row.as_sent()));
      if (!row.standard && !row.retired && !used_.contains(row.code) && !is_mentioned) {
        report(codes::kCodeUnused, row.location, row.code, "is registered, and no source emits it");
      }
    }
    for (const codes::ProvenanceWaiver& waiver : ledger_.provenance_waivers) {
      if (!used_waivers_.contains(&waiver)) {
        report(codes::kLedgerWaiverInvalid, waiver.location, waiver.code,
               "has a waiver for " + waiver.package + " that excuses nothing");
      }
    }
    return std::move(findings_);
  }

 private:
  Finding& report(const Rule& rule, Location where, const std::string& code,
                  const std::string& what) {
    Finding& finding = findings_.emplace_back(rule, std::move(where), code + " " + what);
    finding.identity = finding.message;
    finding.fields.set("code", Value::string(code));
    return finding;
  }

  std::optional<std::int64_t> number_of(const Emission& emission, const codes::SourceScan& scan) {
    if (const auto own = scan.numbers.find(emission.reference); own != scan.numbers.end()) {
      return own->second;
    }
    const std::set<std::int64_t>& values = numbers_[emission.reference];
    return values.size() == 1 ? *values.begin() : emission.number;
  }

  void check_number(const Emission& emission, std::int64_t number) {
    if (const auto known = by_number_.find(number); known != by_number_.end()) {
      check(emission, known->second);
    } else if (!emission.is_read) {
      report(codes::kCodeUnregistered, emission.location, std::to_string(number),
             "is emitted, and not registered");
    }
  }

  std::string resolve(const Emission& emission, const codes::SourceScan& scan) {
    if (emission.reference.empty()) {
      return emission.code;
    }
    if (const auto own = scan.constants.find(emission.reference); own != scan.constants.end()) {
      return own->second;
    }
    const std::set<std::string>& values = constants_[emission.reference];
    const std::string member = emission.reference.substr(emission.reference.find('.') + 1);
    // A member of the ledger's own enum is named as its code is.
    return values.size() == 1
               ? *values.begin()
               : (values.empty() && member != emission.reference && owners_.contains(member)
                      ? member
                      : "");
  }

  const std::string& package_of(const std::string& file) {
    const auto [at, added] = packages_.try_emplace(parent_path(file));
    if (const auto folder = added ? nearest_folder_with("package.json", at->first) : std::nullopt) {
      at->second =
          load_document(join_path(*folder, "package.json"), {.repeated_keys = RepeatedKeys::kKeep})
              .root["name"]
              .as_string();
    }
    return at->second;
  }

  void check_provenance(const Emission& emission, const std::string& code) {
    const std::set<std::string>& owners = owners_.at(code);
    const std::string& package = package_of(emission.location.file);
    if (package.empty() || owners.contains("") || owners.contains(package)) {
      return;
    }
    const auto* waiver =
        first_of(ledger_.provenance_waivers, [&](const codes::ProvenanceWaiver& each) {
          return each.package == package && each.code == code &&
                 owners.contains(each.registered_under);
        });
    used_waivers_.insert(waiver);
    if (waiver == nullptr) {
      report(
          codes::kCodeProvenance, emission.location, code,
          fmt::format("is emitted by {}, and listed only under {}", package, join(owners, ", ")));
    }
  }

  void check(const Emission& emission, const std::string& code) {
    used_.insert(code);
    if (code.empty()) {
      if (!emission.is_read) {
        report(codes::kCodeUnresolved, emission.location, emission.reference,
               "could not be resolved to a code");
      }
    } else if (owners_.contains(code)) {
      if (!emission.is_read) {
        check_provenance(emission, code);
      }
    } else if (const auto like = by_letters_.find(letters_of(code)); like != by_letters_.end()) {
      report(codes::kCodeCasing, emission.location, code, "is registered as " + like->second);
    } else if (pattern_.matches(code) == regex::Match::kYes) {
      // Source also tests for the codes of others, such as ENOENT.
      if (!emission.is_read) {
        report(codes::kCodeUnregistered, emission.location, code, "is emitted, and not registered");
      }
    } else if (all_of(code, [](char c) { return is_word_character(c) || c == '-'; }) &&
               (code[0] < '0' || code[0] > '9')) {
      report(codes::kCodeCasing, emission.location, code,
             "is used as a code, and does not match " + pattern_.source());
    }
  }

  const codes::Ledger& ledger_;
  regex::Pattern pattern_;
  std::map<std::string, std::set<std::string>> owners_;
  std::map<std::string, std::string> by_letters_;
  std::map<std::string, std::set<std::string>> constants_;
  std::map<std::int64_t, std::string> by_number_;
  std::map<std::string, std::set<std::int64_t>> numbers_;
  std::set<std::string> mentions_;
  std::map<std::string, std::string> packages_;
  std::set<std::string> used_;
  std::set<const codes::ProvenanceWaiver*> used_waivers_;
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> check_sources(const Request& request, const codes::Ledger& ledger,
                                   const codes::Patterns& patterns,
                                   std::vector<std::string>& notes) {
  const std::vector<InputFile> files = expand_operands(request.sources, is_product_source);
  const std::string own = real_path(ledger.file);
  const std::vector<codes::SourceScan> scans =
      parallel_map(files.size(), request.jobs, [&](std::size_t index) {
        const std::string& path = files[index].path;
        codes::SourceScan scan = codes::scan_source(decode_text(read_input(path), path), path);
        return real_path(path) == own
                   ? codes::SourceScan{.constants = scan.constants, .numbers = scan.numbers}
                   : scan;
      });
  notes.push_back(
      fmt::format("read {} of TypeScript and JavaScript, without tests; a code that is passed as "
                  "an argument or held "
                  "in a variable counts as used, and is not checked",
                  counted(files.size(), "file")));
  return SourceCheck(ledger, patterns).run(scans);
}

}  // namespace semproof::ledger
