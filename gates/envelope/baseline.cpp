#include "gates/envelope/baseline.h"

#include <fmt/core.h>

#include <map>
#include <set>

#include "gates/workspace/files.h"
#include "ledgers/envelope/rules.h"
#include "validator/document/reader.h"
#include "validator/document/writer.h"
#include "validator/evaluate/conformance.h"

namespace semproof::envelope {
namespace {

Value entry_of(const Finding& finding) {
  return Value()
      .set("route", finding.fields["route"])
      .set("rule", text_value(finding.rule->id))
      .set("cause", Value::string(finding.identity));
}

std::string key_of(const Value& entry) {
  return fmt::format("{}\n{}\n{}", entry["route"].as_string(), entry["rule"].as_string(),
                     entry["cause"].as_string());
}

}  // namespace

void apply_baseline(const std::string& path, bool update, std::vector<Finding>& findings) {
  std::map<std::string, Value> listed;
  const bool is_new = update && !is_file(path);
  if (!is_new) {
    const Document document = load_document(path);
    require_conforms(document, "baseline.schema.json");
    for (const Value& entry : document.root["violations"].items()) {
      listed.emplace(key_of(entry), entry);
    }
  }
  std::set<std::string> used;
  for (Finding& finding : findings) {
    const Value entry = entry_of(finding);
    if (finding.severity == Severity::kError && (is_new || listed.contains(key_of(entry)))) {
      used.insert(listed.emplace(key_of(entry), entry).first->first);
      finding.waiver = "it is in the baseline";
    }
  }
  Value kept = Value::array();
  for (const auto& [key, entry] : listed) {
    if (used.contains(key)) {
      kept.push_back(entry);
    } else if (!update) {
      Finding& stale =
          findings.emplace_back(kBaselineStale, Location{path, entry.position()},
                                fmt::format("{} no longer breaks {}", entry["route"].as_string(),
                                            entry["rule"].as_string()));
      stale.identity = key;
      stale.hint = "drop the entry with --update-baseline";
    }
  }
  if (update) {
    write_file_atomically(
        path, to_pretty_json(
                  Value().set("version", Value::integer(1)).set("violations", std::move(kept))) +
                  "\n");
  }
}

}  // namespace semproof::envelope
