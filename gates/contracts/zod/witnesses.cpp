#include "gates/contracts/zod/witnesses.h"

#include <set>
#include <utility>

#include "gates/contracts/zod/rules.h"
#include "validator/base/sequence.h"

namespace semproof::contracts::zod {
namespace {

/// That one side allows a document and the other refuses it.
struct Claim {
  Finding* finding;
  Trial trial;
};

/// Leaves a witness only in the findings whose claims hold.
void confirm(const std::vector<Claim>& claims, Side& allowing, Side& refusing) {
  const auto trial_of = [](const Claim& claim) { return claim.trial; };
  std::vector<TrialResult> results = allowing.run(mapped(claims, trial_of));
  std::vector<Claim> allowed;
  for (std::size_t index = 0; index < results.size(); ++index) {
    if (results[index].is_allowed == true) {
      Trial& trial = allowed.emplace_back(claims[index]).trial;
      trial.document = std::move(results[index].document);
      trial.may_mend = false;
    }
  }
  results = refusing.run(mapped(allowed, trial_of));
  for (std::size_t index = 0; index < results.size(); ++index) {
    if (results[index].is_allowed == false) {
      allowed[index].finding->witness = std::move(allowed[index].trial.document);
    }
  }
}

Finding unconfirmed(const Finding& claimed) {
  Finding finding(kWitnessUnconfirmed, claimed.location,
                  claimed.message + ", but the schemas' own parsing did not confirm a witness");
  finding.effect = Effect::kUndecided;
  finding.identity = claimed.identity;
  finding.before = claimed.before;
  finding.after = claimed.after;
  finding.hint =
      "a refinement may refuse the documents that were tried: declare a major, or waive this";
  return finding;
}

}  // namespace

void confirm_witnesses(std::vector<SchemaPair>& pairs, Side& before, Side& after) {
  std::vector<Claim> narrowings;
  std::vector<Claim> widenings;
  for (SchemaPair& pair : pairs) {
    for (auto& [finding, view] : pair.findings) {
      if (finding.witness) {
        (finding.effect == Effect::kWidening ? widenings : narrowings)
            .push_back({&finding, {pair.entry, pair.name, view, *finding.witness, true}});
        finding.witness.reset();
      }
    }
  }
  confirm(narrowings, before, after);
  confirm(widenings, after, before);

  // A change to a shared schema shows in each schema that uses it, and one witness proves it.
  std::vector<Claim> claims = std::move(narrowings);
  append(claims, std::move(widenings));
  std::set<std::pair<const Rule*, std::string>> proven;
  for (const Claim& claim : claims) {
    if (claim.finding->witness && !claim.finding->identity.empty()) {
      proven.emplace(claim.finding->rule, claim.finding->identity);
    }
  }
  for (const Claim& claim : claims) {
    Finding& finding = *claim.finding;
    if (finding.breaking && !finding.witness &&
        !proven.contains({finding.rule, finding.identity})) {
      finding = unconfirmed(finding);
    }
  }
}

}  // namespace semproof::contracts::zod
