#include "gates/fence/fence.h"

#include <fmt/core.h>

#include <array>

#include "gates/config/sections/fence.h"
#include "gates/contracts/classifier.h"
#include "gates/workspace/files.h"
#include "ledgers/codes/ledger.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::fence {
namespace {

const Rule kFenceCrossed{{
    .id = "fence-crossed",
    .gate = "fence",
    .summary = "A change leaves its declared surface, or touches a forbidden path",
    .explanation = "Deleted and untracked files count, and so do both names of a renamed one. The "
                   "fence of the merge base holds as well as the branch's own.",
}};

const Rule kFenceNewCode{{
    .id = "fence-new-code",
    .gate = "fence",
    .summary = "A change adds an error code, and was declared to add none",
    .explanation =
        "A new code is a new promise to clients. Use a registered one, or lift `no-new-codes`.",
}};

struct Fence {
  std::string folder;
  std::vector<Glob> within;
  std::vector<Glob> forbidden;

  [[nodiscard]] std::string fault_of(const std::string& path) const {
    const auto covers = [seen = relative_path("/" + path, "/" + folder)](const Glob& glob) {
      return glob.covers(seen);
    };
    if (const Glob* glob = first_of(forbidden, covers)) {
      return "is forbidden by " + glob->pattern();
    }
    return within.empty() || any_of(within, covers) ? "" : "is outside the declared surface";
  }
};

void check_codes(const Branch& branch, std::vector<std::string> ledgers, Report& report) {
  for (const std::string& path : branch.changed_paths()) {
    if (any_of(std::array{branch.before, branch.after}, [&](const FileTreePtr& tree) {
          return contracts::is_contract_of_kind(tree, path, "ledger");
        })) {
      ledgers.push_back(path);
    }
  }
  const auto rows_of = [&](const FileTree& tree) {
    const auto read_import = [&](const std::string& path) {
      return tree.exists(path) ? std::optional(tree.read(path)) : std::nullopt;
    };
    std::map<std::string, Location> rows;
    for (const std::string& name : ledgers) {
      const auto [file, fragment] = codes::split_ledger_name(name);
      if (!branch.before->exists(file) && !branch.after->exists(file)) {
        throw InputError({file}, "there is no such ledger");
      }
      for (const codes::Code& row :
           tree.exists(file) ? codes::read_ledger(codes::read_ledger_document(
                                                      tree.read(file), file, fragment, read_import))
                                   .rows
                             : std::vector<codes::Code>()) {
        rows.emplace(row.as_sent(), row.location);
      }
    }
    return rows;
  };
  const std::map<std::string, Location> before = rows_of(*branch.before);
  for (const auto& [code, location] : rows_of(*branch.after)) {
    if (!before.contains(code)) {
      report.findings.emplace_back(kFenceNewCode, location, "the change adds the code " + code)
          .identity = code;
    }
  }
}

}  // namespace

Report run(const Request& request) {
  const Branch branch = Branch::open(request.branch);
  std::vector<Fence> fences{{"",
                             {request.within.begin(), request.within.end()},
                             {request.forbidden.begin(), request.forbidden.end()}}};
  std::vector<std::string> ledgers = request.ledgers;
  bool no_new_codes = request.no_new_codes;
  for (const Config& config : {branch.config, branch.old_config}) {
    const auto& settings = config.get<FenceSettings>();
    fences.push_back({config.folder(), settings.within, settings.forbidden});
    no_new_codes = no_new_codes || settings.no_new_codes;
    append(ledgers, settings.ledgers);
  }
  if (!no_new_codes && all_of(fences, [](const Fence& fence) {
        return fence.within.empty() && fence.forbidden.empty();
      })) {
    throw InputError(
        {}, "no fence is declared",
        "pass --within, --forbid or --no-new-codes, or write `fence` in semproof.yaml");
  }
  Report report{.command = "fence", .notes = branch.notes};
  for (const std::string& path : branch.changed_paths()) {
    const Fence* crossed =
        first_of(fences, [&](const Fence& fence) { return !fence.fault_of(path).empty(); });
    report.subjects.push_back({.name = path, .valid = crossed == nullptr});
    if (crossed != nullptr) {
      report.findings
          .emplace_back(kFenceCrossed, Location{path}, "this path " + crossed->fault_of(path))
          .subject = path;
    }
  }
  if (no_new_codes) {
    check_codes(branch, ledgers, report);
  }
  report.verdict = verdict_of(report.findings);
  report.summary =
      fmt::format("{} changed since {}", counted(report.subjects.size(), "path"), branch.base_ref);
  return report;
}

}  // namespace semproof::fence
