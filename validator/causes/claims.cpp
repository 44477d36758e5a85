#include "validator/causes/claims.h"

#include <fmt/core.h>

#include <utility>

#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/causes/lead.h"
#include "validator/causes/rules.h"
#include "validator/evaluate/evaluate.h"

namespace semproof::causes {
namespace {

using compare::Answer;
using compare::Outcome;
using compare::Term;
using Scope = Documents::Scope;

/// After this many steps on one pair, the remaining causes are not told apart.
constexpr std::uint64_t kCauseBudget = 5 * compare::kDefaultBudget;
/// A walk with this many sites is long enough to prepare, and to keep.
constexpr std::size_t kManySites = 48;
/// A whole document costs time in proportion to the widest site on its way. Once this many claims
/// of one kind have all fared alike there, the others are taken to do so too.
constexpr std::size_t kSampleSize = 25;
/// Below this depth, a claim is proven at its own site only, as no witness may nest that deep.
constexpr std::size_t kMaxShownDepth = 400;

std::string cause_of(const Finding& finding) {
  return fmt::format("{} {}", finding.rule->id, finding.identity);
}

template <typename Test>
bool on_the_way(const Site& site, Test test) {
  for (const Site* at = &site; at != nullptr; at = at->parent) {
    if (test(*at)) {
      return true;
    }
  }
  return false;
}

bool is_breaking(const Claim& claim, Direction direction, Role role) {
  return claim.standing == Standing::kAlways ||
         (claim.standing != Standing::kNever && breaks(direction, role));
}

/// Inside a union another branch may take the value, and then only the whole document can say.
bool is_conditional(const Site& site, const Claim& claim) {
  return claim.standing == Standing::kUnlessExempt ||
         (claim.standing == Standing::kByRole &&
          on_the_way(site, [](const Site& at) { return at.is_branch(); }));
}

}  // namespace

void Record::add(Finding finding) {
  const auto [at, added] = by_cause_and_place.try_emplace(
      fmt::format("{} {} {}", cause_of(finding), finding.location.file, finding.location.pointer),
      findings.size());
  if (added) {
    findings.push_back(std::move(finding));
  } else if (finding.level > findings[at->second].level) {
    findings[at->second] = std::move(finding);
  }
}

bool Record::has_break() const {
  return any_of(findings, [](const Finding& finding) { return finding.breaking; });
}

Finding unexplained(const Site& site, Direction direction, const Options& options) {
  const bool narrows = direction == kNarrowing;
  std::uint64_t hash = 0;
  for (const schema::Node* node : site.before.substance()) {
    hash += node->source().hash();
  }
  std::string what =
      narrows ? "refuses values that it used to accept" : "accepts values that it used to refuse";
  if (options.verb != kAccepts) {
    what = narrows ? fmt::format("no longer {} some values that it did", options.verb)
                   : fmt::format("now {} values that it never did", options.verb);
  }
  return Survey::finding(narrows ? kSchemaNarrowed : kSchemaWidened, site, {},
                         site.noun + " " + what, site.noun + " " + to_hex(hash));
}

Claims::Claims(Survey& survey, Record& record, std::set<std::string>& shown)
    : survey_(survey),
      session_(survey.session),
      options_(survey.options),
      record_(record),
      shown_(shown),
      documents_(survey),
      splicer_(survey) {
  if (survey.precedents != nullptr && survey.sites.size() >= kManySites) {
    rulings_.emplace();
  }
}

void Claims::prepare() {
  std::vector<std::vector<const Site*>> repeats(survey_.sites.size());
  std::size_t repeat_count = 0;
  for (const Site& site : survey_.sites) {
    if (site.original != nullptr) {
      repeats[site.original->number].push_back(&site);
      ++repeat_count;
    }
  }
  if (repeat_count < kManySites / 4) {
    return;
  }
  for (const Direction direction : kDirections) {
    std::vector<const Site*> queue;
    std::vector<bool> is_queued(survey_.sites.size());
    const auto enqueue = [&](const Site* site) {
      if (site != nullptr && !is_queued[site->number]) {
        is_queued[site->number] = true;
        queue.push_back(site);
      }
    };
    for (const Suspect& suspect : survey_.suspects) {
      enqueue(suspect.claims[direction] ? suspect.site : nullptr);
    }
    const std::uint64_t last_step = session_.steps() + compare::kDefaultBudget;
    for (std::size_t next = 0; next < queue.size() && session_.steps() < last_step; ++next) {
      const Site& site = *queue[next];
      if (session_.decide(documents_.difference(site, direction)) == Outcome::kWitness) {
        enqueue(site.parent);
        std::for_each(repeats[site.number].begin(), repeats[site.number].end(), enqueue);
      }
    }
  }
}

std::vector<Site*> Claims::inner_first() const {
  std::vector<Site*> order;
  std::vector<bool> is_entered(survey_.sites.size());
  std::vector<std::pair<Site*, std::size_t>> way{{&survey_.sites.front(), 0}};
  is_entered.front() = true;
  while (!way.empty()) {
    Site* site = way.back().first;
    const std::size_t turn = way.back().second++;
    if (turn > site->children.size()) {
      order.push_back(site);
      way.pop_back();
      continue;
    }
    Site* next = turn < site->children.size() ? site->children[turn] : site->original;
    if (next != nullptr && !is_entered[next->number]) {
      is_entered[next->number] = true;
      way.emplace_back(next, 0);
    }
  }
  return order;
}

void Claims::try_all() {
  const std::uint64_t last_step = session_.steps() + kCauseBudget;
  std::vector<std::vector<Suspect*>> by_site(survey_.sites.size());
  for (Suspect& suspect : survey_.suspects) {
    by_site[suspect.site->number].push_back(&suspect);
  }
  for (Site* site : inner_first()) {
    within_budget_ = session_.steps() < last_step;
    for (Suspect* suspect : by_site[site->number]) {
      try_suspect(*suspect);
    }
    finish(*site);
  }
  for (Site& site : survey_.sites) {
    for (Finding& remark : site.remarks) {
      add(site, std::move(remark), std::nullopt);
    }
  }
  if (rulings_ && within_budget_) {
    survey_.precedents->keep(survey_, *std::move(rulings_));
  }
}

void Claims::add(Site& site, Finding finding, std::optional<Direction> direction) {
  site.is_broken = site.is_broken || finding.breaking;
  if (rulings_) {
    Finding& kept = rulings_->emplace_back(Ruling{site.number, finding, direction}).finding;
    kept.witness.reset();
    kept.fields.erase("witness_at");
  }
  record_.add(std::move(finding));
}

void Claims::try_suspect(Suspect& suspect) {
  bool reported = false;
  const Direction first = options_.role == Role::kOutput ? kWidening : kNarrowing;
  for (const Direction direction : {first, opposite(first)}) {
    if (const std::optional<Claim>& claim = suspect.claims[direction]) {
      reported = suspect.spelling != nullptr
                     ? try_spelling(suspect, direction)
                     : try_claim(*suspect.site, suspect.finding, direction, *claim) || reported;
    }
  }
  if (const std::optional<Direction> direction = suspect.without_witness; direction && !reported) {
    weigh(suspect.finding, *direction, suspect.claims[*direction]->standing == Standing::kAlways,
          options_.role);
    add(*suspect.site, std::move(suspect.finding), std::nullopt);
  }
}

// The solver knows numbers by their value, so here the evaluator has the last word.
bool Claims::try_spelling(Suspect& suspect, Direction direction) {
  const Site& root = survey_.sites.front();
  Term term = suspect.claims[direction]->probe;
  for (const Site* at = suspect.site; at->parent != nullptr; at = at->parent) {
    term = documents_.enclose(at->step, term);
  }
  Answer answer = session_.solve(session_.all({term, root.old_set, root.new_set}));
  for (const Spot& spot : lead_with(*suspect.site, answer.witness)) {
    if (*spot.value == *suspect.spelling) {
      *spot.value = *suspect.spelling;
    }
  }
  const auto validity = [&](Direction side) {
    return evaluate::validate(*root.accepting(side).heads().front(), answer.witness);
  };
  if (!answer.found() || survey_.is_in_api() || validity(direction) != evaluate::Validity::kValid ||
      validity(opposite(direction)) != evaluate::Validity::kInvalid) {
    return false;
  }
  weigh(suspect.finding, direction, breaks(direction, options_.role), options_.role);
  suspect.finding.witness = answer.witness;
  add(*suspect.site, suspect.finding, direction);
  record_.covered[direction] = true;
  record_.whole[direction] = std::move(answer);
  return true;
}

bool Claims::show(Trial& trial, Scope scope) {
  const auto [site, direction] = std::pair(&trial.site, trial.direction);
  const Term plain = documents_.showing(*site, trial.local, direction, scope);
  if (!trial.with_witness) {
    return session_.decide(plain) == Outcome::kWitness;
  }
  const schema::Node* model = survey_.sites.front().accepting(direction).heads().front();
  const std::optional<Term> better = documents_.most_telling(*site, trial.local, direction, scope);
  Answer answer = better ? session_.solve(*better, model) : Answer();
  answer = answer.found() ? std::move(answer) : session_.solve(plain, model);
  if (answer.found()) {
    trial.witness = std::move(answer.witness);
  }
  return trial.witness.has_value();
}

Claims::Result Claims::prove(Trial& trial) {
  const bool breaking = is_breaking(trial.claim, trial.direction, options_.role);
  const bool conditional = breaking && is_conditional(trial.site, trial.claim);
  if (trial.site.depth > kMaxShownDepth) {
    return conditional ? Result::kUnproven : (breaking ? Result::kBreaking : Result::kHarmless);
  }
  if (conditional && show(trial, Scope::kNotExempt)) {
    return Result::kBreaking;
  }
  if (show(trial, Scope::kAll)) {
    return breaking && !conditional ? Result::kBreaking : Result::kHarmless;
  }
  // Another payload may show it. Only the verdict on a whole payload would still be right there.
  if (trial.claim.standing == Standing::kAlways || Documents::anchor(trial.site).is_chosen) {
    rulings_.reset();
  }
  return Result::kUnproven;
}

Claims::Result Claims::decide(Trial& trial, const Rule& rule) {
  Site& site = trial.site;
  const bool breaking = is_breaking(trial.claim, trial.direction, options_.role);
  if (!breaking || !is_conditional(site, trial.claim)) {
    trial.witness = splicer_.witness(site, trial.direction, trial.claim);
    if (trial.witness) {
      return breaking ? Result::kBreaking : Result::kHarmless;
    }
  }
  const auto shows_at_its_site = [&] {
    const bool shows = session_.decide(trial.local) == Outcome::kWitness;
    site.explained[trial.direction] = site.explained[trial.direction] || shows;
    return shows;
  };
  if (!site.is_wide && !shows_at_its_site()) {
    return Result::kUnproven;
  }
  if (!on_the_way(site, [](const Site& at) { return at.is_wide; })) {
    return prove(trial);
  }
  Sample& sample = samples_[{&rule, trial.direction, trial.claim.standing, site.is_wide}];
  // The whole schemas are asked afterwards whether something breaks, but they cannot tell of a
  // property that a branch has lost.
  const bool must_try = sample.result == Result::kUnproven && site.is_branch() &&
                        trial.claim.standing == Standing::kAlways;
  if (sample.count >= kSampleSize && sample.is_uniform && !must_try) {
    return sample.result;
  }
  const Result result = !site.is_wide || shows_at_its_site() ? prove(trial) : Result::kUnproven;
  sample.is_uniform = sample.is_uniform && (sample.count++ == 0 || sample.result == result);
  sample.result = result;
  return result;
}

bool Claims::try_claim(Site& site, Finding finding, Direction direction, Claim claim) {
  const bool is_of_whole = !Documents::anchor(site).is_chosen;
  if ((is_of_whole && record_.whole[direction].empty()) || !within_budget_) {
    return false;
  }
  const std::string cause =
      fmt::format("{} {} {}", cause_of(finding), to_string(options_.role), int{direction});
  Trial trial{site, direction, claim, !options_.is_one_of_many || !shown_.contains(cause),
              session_.all({claim.probe, documents_.difference(site, direction)})};
  const Result result = decide(trial, *finding.rule);
  if (result == Result::kUnproven) {
    return false;
  }
  site.explained[direction] = true;
  record_.covered[direction] = true;
  weigh(finding, direction, result == Result::kBreaking, options_.role);
  if (trial.witness && trial.with_witness) {
    shown_.insert(cause);
    if (is_of_whole && record_.whole[direction].undecided()) {
      record_.whole[direction] = {Outcome::kWitness, *trial.witness};
    }
    attach_witness(finding, *std::move(trial.witness), session_, site, trial.local, claim.member);
  }
  add(site, std::move(finding), direction);
  return true;
}

void Claims::take_over(Site& site) {
  site.explained = site.precedent->explained;
  // The payload around the site may leave no room for a value that differs there.
  std::array<std::optional<bool>, 2> can_differ;
  const auto applies = [&](Direction direction) {
    if (!can_differ[direction]) {
      const Term differing = documents_.difference(site, direction);
      can_differ[direction] =
          session_.same(differing, session_.nothing()) ||
          session_.decide(documents_.showing(site, differing, direction, Scope::kAll)) !=
              Outcome::kEmpty ||
          session_.decide(differing) == Outcome::kEmpty;  // Then it lies in a chosen branch.
    }
    return *can_differ[direction];
  };
  for (const std::size_t index : survey_.precedents->below(*site.precedent)) {
    const Ruling& ruling = survey_.precedents->ruling(index);
    if (ruling.direction && !applies(*ruling.direction)) {
      continue;
    }
    site.is_broken = site.is_broken || ruling.finding.breaking;
    if (ruling.direction) {
      record_.covered[*ruling.direction] = true;
    }
    if (taken_over_.insert(index).second) {
      record_.add(ruling.finding);
    }
  }
}

/// Holds a chosen branch to what its two schemas say, as a proof holds the whole pair.
void Claims::hold_chosen_branch(Site& site, Direction direction) {
  const Term differing = documents_.difference(site, direction);
  if (session_.decide(differing) == Outcome::kEmpty) {
    return;
  }
  const Outcome rest = session_.decide(
      session_.all({differing, documents_.not_exempt(site, direction, survey_.view)}));
  if (rest == Outcome::kWitness || (rest == Outcome::kEmpty && !site.explained[direction])) {
    try_claim(site, unexplained(site, direction, options_), direction,
              {{}, Standing::kUnlessExempt});
  } else if (rest == Outcome::kUndecided) {
    Finding finding = Survey::finding(
        causes::kUndecided, site, {},
        fmt::format("cannot tell what became of a branch of {}", site.noun), site.noun + " branch");
    finding.effect = Effect::kUndecided;
    add(site, std::move(finding), std::nullopt);
  }
}

/// Reports a difference at the site that nothing in it or below it accounts for.
void Claims::finish(Site& site) {
  if (site.precedent != nullptr) {
    take_over(site);
  }
  const auto draw_on = [&](const Site& other) {
    site.is_broken = site.is_broken || other.is_broken;
    for (const Direction direction : kDirections) {
      // One that is not finished lies round a cycle, and will speak for itself.
      site.explained[direction] =
          site.explained[direction] || !other.finished || other.explained[direction];
    }
  };
  for (const Site* child : site.children) {
    draw_on(*child);
  }
  if (site.original != nullptr) {
    draw_on(*site.original);
  }
  site.finished = true;
  const bool is_own = site.original == nullptr && site.precedent == nullptr;
  if (site.parent == nullptr || session_.same(site.old_set, site.new_set)) {
    return;
  }
  for (const Direction direction : kDirections) {
    if (site.is_chosen && !site.is_broken && breaks(direction, options_.role)) {
      hold_chosen_branch(site, direction);
    } else if (!site.explained[direction] && is_own && (site.is_chosen || !site.is_branch())) {
      try_claim(site, unexplained(site, direction, options_), direction,
                {{}, Standing::kUnlessExempt});
    }
  }
}

}  // namespace semproof::causes
