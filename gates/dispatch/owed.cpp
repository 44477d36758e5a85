#include "gates/dispatch/owed.h"

#include <fmt/core.h>

#include <map>

#include "gates/config/sections/gates.h"
#include "gates/dispatch/dispatch.h"
#include "gates/dispatch/rules.h"
#include "gates/workspace/process.h"
#include "validator/base/sequence.h"
#include "validator/base/spelling.h"
#include "validator/base/text.h"

namespace semproof::dispatch {
namespace {

/// A script of several lines stops at its first failure, as a workflow's step does.
std::string on_one_line(std::string_view script) {
  script = trim(script);
  if (!contains(script, "\n")) {
    return std::string(script);
  }
  const std::string escaped = replace_all(replace_all(script, "\\", "\\\\"), "\n", "\\n");
  return "sh -ec \"$(printf %b " + to_command_line({escaped}) + ")\"";
}

Gate gate_of(const GateEntry& entry) {
  return {.name = entry.name,
          .command = on_one_line(entry.script),
          .paths = entry.paths,
          .needs = entry.needs,
          .time_limit_seconds = entry.time_limit_seconds,
          .location = entry.location};
}

const std::string* first_covered(const Gate& gate, const std::vector<std::string>& paths) {
  return first_of(paths, [&](const std::string& path) { return gate.paths.lists(path) == true; });
}

class GateTable {
 public:
  explicit GateTable(const Config& config) {
    for (const GateEntry& entry : config.get<GateSettings>().entries) {
      Gate gate = gate_of(entry);
      if (holds(names_, gate.name)) {
        throw InputError(gate.location, "another gate is called `" + gate.name + "` too");
      }
      names_.push_back(gate.name);
      gates_.emplace(names_.back(), std::move(gate));
    }
    if (names_.empty()) {
      throw NotMeasured(
          {config.file()}, "no gate is declared",
          "list them under `gates` in semproof.yaml; `semproof init` can import them");
    }
    for (const std::string& name : names_) {
      std::vector<std::string> path;
      place(name, {}, path);
    }
  }

  [[nodiscard]] const std::vector<std::string>& order() const { return order_; }

  Gate& named(const std::string& name, const Location& where = {}) {
    if (!gates_.contains(name)) {
      const std::optional<std::string> near = nearest_name(name, names_);
      throw InputError(where, "there is no gate `" + name + "`",
                       near ? "did you mean `" + *near + "`?" : "");
    }
    return gates_.at(name);
  }

 private:
  void place(const std::string& name, const Location& where, std::vector<std::string>& path) {
    const Gate& gate = named(name, where);
    if (holds(path, name)) {
      throw InputError(where, fmt::format("the gates need each other in a cycle: {} → {}",
                                          join(path, " → "), name));
    }
    if (!holds(order_, name)) {
      path.push_back(name);
      for (const std::string& needed : gate.needs) {
        place(needed, gate.location, path);
      }
      path.pop_back();
      order_.push_back(name);
    }
  }

  std::vector<std::string> names_;
  std::map<std::string, Gate> gates_;
  std::vector<std::string> order_;
};

void report_dropped(const Branch& branch, const std::vector<std::string>& names,
                    std::vector<Finding>& findings) {
  GateSettings old;
  try {
    old = branch.old_config.get<GateSettings>();
  } catch (const InputError&) {
    return;  // The branch may be there to mend it.
  }
  for (const GateEntry& entry : old.entries) {
    if (const std::string& name = entry.name; !holds(names, name)) {
      findings
          .emplace_back(kGateDropped, Location{branch.config.file()},
                        "this branch drops the gate `" + name + "`")
          .identity = name;
    }
  }
}

}  // namespace

std::vector<Gate> owed_gates(const Branch& branch, const std::vector<std::string>& only,
                             std::vector<Finding>& findings) {
  GateTable table(branch.config);
  const std::vector<std::string> changed = branch.changed_paths();
  for (const std::string& name : only) {
    table.named(name).reason = "asked for";
  }
  report_dropped(branch, table.order(), findings);
  std::vector<Gate> owed;
  for (auto name = table.order().rbegin(); name != table.order().rend(); ++name) {
    Gate& gate = table.named(*name);
    if (const std::string* path = first_covered(gate, changed);
        only.empty() && (path != nullptr || gate.paths.entries.empty())) {
      gate.selected_by = path != nullptr ? *path : "";
      gate.reason = path != nullptr ? *path : "always: it has no paths";
    } else if (!gate.paths.entries.empty() &&
               first_covered(gate, branch.after->list()) == nullptr) {
      findings
          .emplace_back(kGateUnreachable, gate.location,
                        "the paths of `" + gate.name + "` match no file")
          .identity = gate.name;
    }
    if (gate.reason.empty()) {
      continue;
    }
    for (const std::string& needed : gate.needs) {
      table.named(needed).reason = "needed by " + gate.name;
    }
    owed.insert(owed.begin(), gate);
  }
  return owed;
}

Subject subject_of(const Gate& gate) {
  return {.name = gate.name,
          .fields = Value()
                        .set("command", Value::string(gate.command))
                        .set("reason", Value::string(gate.reason))
                        .set("path",
                             gate.selected_by.empty() ? Value() : Value::string(gate.selected_by))};
}

Report list(const BranchRequest& request, bool only_commands) {
  const Branch branch = Branch::open(request);
  Report report{.command = "gates list"};
  const std::vector<Gate> owed = owed_gates(branch, {}, report.findings);
  report.subjects = mapped(owed, subject_of);
  report.summary = fmt::format("{} of {} owed, for {} since {}", owed.size(),
                               counted(branch.config.get<GateSettings>().entries.size(), "gate"),
                               counted(branch.changes.size(), "changed path"), branch.base_ref);
  if (!owed.empty()) {
    report.sections.push_back({.title = "Owed",
                               .columns = {"gate", "selected by", "command"},
                               .rows = mapped(owed, [](const Gate& gate) {
                                 return std::vector{gate.name, gate.reason, gate.command};
                               })});
  }
  if (only_commands) {
    report.raw_text = join(mapped(owed, [](const Gate& gate) { return gate.command + "\n"; }), "");
  }
  return report;
}

}  // namespace semproof::dispatch
