#include "validator/causes/proof.h"

#include <fmt/core.h>

#include <unordered_map>
#include <utility>

#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/causes/lead.h"
#include "validator/causes/rules.h"
#include "validator/causes/splice.h"
#include "validator/evaluate/explain.h"

namespace semproof::causes {
namespace {

using compare::Answer;
using compare::Outcome;
using compare::Term;

/// After this many steps on one pair, the remaining causes are not told apart.
constexpr std::uint64_t kCauseBudget = 5 * compare::kDefaultBudget;

class Proof {
 public:
  Proof(Survey& survey, std::set<std::string>& shown)
      : survey_(survey),
        session_(survey.session),
        options_(survey.options),
        root_(survey.sites.front()),
        shown_(shown) {}

  Verdict run() {
    for (const Direction direction : kDirections) {
      whole_[direction] = ask(difference(root_, direction), direction, options_.whole_witnesses);
    }
    const std::uint64_t last_step = session_.steps() + kCauseBudget;
    std::unordered_map<const Site*, std::vector<Suspect*>> by_site;
    for (Suspect& suspect : survey_.suspects) {
      by_site[suspect.site].push_back(&suspect);
    }
    for (Site* site : survey_.inner_first) {
      within_budget_ = session_.steps() < last_step;
      for (Suspect* suspect : by_site[site]) {
        try_suspect(*suspect);
      }
      finish(*site);
    }
    for (Finding& remark : survey_.remarks) {
      add(std::move(remark));
    }
    for (const Direction direction : kDirections) {
      settle(direction);
    }
    return conclude();
  }

 private:
  [[nodiscard]] const schema::Node& accepting(Direction direction) const {
    return *(direction == kNarrowing ? root_.before : root_.after).heads().front();
  }

  Answer ask(Term term, Direction direction, bool with_witness) {
    if (!with_witness) {
      if (const Outcome outcome = session_.decide(term); outcome != Outcome::kUndecided) {
        return {outcome};
      }
    }
    return session_.solve(term, &accepting(direction));
  }

  Term difference(const Site& site, Direction direction) {
    return direction == kNarrowing ? session_.minus(site.old_set, site.new_set)
                                   : session_.minus(site.new_set, site.old_set);
  }

  Term enclose(const Step& step, Term value) {
    switch (step.to) {
      case Step::To::kMember:
        return session_.member(step.name, value);
      case Step::To::kSomeMember:
        return session_.some_member(step.names, value);
      case Step::To::kSomeName:
        return session_.some_member(value);
      case Step::To::kItem:
        return session_.item(step.index, value);
      case Step::To::kSomeItem:
        return session_.some_item(value, step.index);
      default:
        return value;
    }
  }

  /// The documents that have such a value at the site, and differ at each place on the way to it.
  Term documents(const Site& site, Term value, Direction direction) {
    for (const Site* at = &site; at->parent != nullptr; at = at->parent) {
      value = session_.all({enclose(at->step, value), difference(*at->parent, direction)});
    }
    return value;
  }

  /// The documents that a newly declared name does not account for.
  Term without_new_names(Direction direction) {
    std::optional<Term>& known = without_new_names_[direction];
    const std::vector<compare::NameEdit>& edits = survey_.edits[direction];
    if (!known && (edits.empty() || (direction == kNarrowing && options_.strict))) {
      known = Term{};
    } else if (!known) {
      const compare::View view =
          session_.view(static_cast<compare::Access>(survey_.view.index), edits);
      const Term before = session_.of(accepting(kNarrowing), view);
      known = direction == kNarrowing
                  ? before
                  : session_.minus(session_.of(accepting(kWidening), view), before);
    }
    return *known;
  }

  static std::string cause_of(const Finding& finding) {
    return fmt::format("{} {}", finding.rule->id, finding.identity);
  }

  static std::string key_of(const Finding& finding) {
    return fmt::format("{} {} {}", cause_of(finding), finding.location.file,
                       finding.location.pointer);
  }

  /// Keeps one finding for each cause and place: the worst.
  void add(Finding finding) {
    const auto [at, added] = index_.try_emplace(key_of(finding), findings_.size());
    if (added) {
      findings_.push_back(std::move(finding));
    } else if (finding.level > findings_[at->second].level) {
      findings_[at->second] = std::move(finding);
    }
  }

  void try_suspect(Suspect& suspect) {
    bool reported = false;
    const bool widening_first = options_.role == Role::kOutput;
    for (const Direction direction :
         {widening_first ? kWidening : kNarrowing, widening_first ? kNarrowing : kWidening}) {
      if (const std::optional<Claim>& claim = suspect.claims[direction]) {
        reported = suspect.spelling != nullptr
                       ? try_spelling(suspect, direction)
                       : try_claim(*suspect.site, suspect.finding, direction, *claim) || reported;
      }
    }
    if (const std::optional<Direction> direction = suspect.without_witness;
        direction && !reported) {
      weigh(suspect.finding, *direction, suspect.claims[*direction]->standing == Standing::kAlways,
            options_.role);
      add(std::move(suspect.finding));
    }
  }

  // The solver knows numbers by their value, so here the evaluator has the last word.
  bool try_spelling(Suspect& suspect, Direction direction) {
    Term term = suspect.claims[direction]->probe;
    for (const Site* at = suspect.site; at->parent != nullptr; at = at->parent) {
      term = enclose(at->step, term);
    }
    Answer answer = session_.solve(session_.all({term, root_.old_set, root_.new_set}));
    for (Value* value : lead_with(*suspect.site, answer.witness)) {
      if (*value == *suspect.spelling) {
        *value = *suspect.spelling;
      }
    }
    const schema::Node& refusing = accepting(direction == kNarrowing ? kWidening : kNarrowing);
    if (!answer.found() || options_.view != View::kDocument ||
        evaluate::validate(accepting(direction), answer.witness) != evaluate::Validity::kValid ||
        evaluate::validate(refusing, answer.witness) != evaluate::Validity::kInvalid) {
      return false;
    }
    weigh(suspect.finding, direction, breaks(direction, options_.role), options_.role);
    suspect.finding.witness = answer.witness;
    add(suspect.finding);
    covered_[direction] = true;
    whole_[direction] = std::move(answer);
    return true;
  }

  bool try_claim(Site& site, Finding finding, Direction direction, Claim claim) {
    if (whole_[direction].empty() || !within_budget_) {
      return false;
    }
    bool breaking = claim.standing == Standing::kAlways ||
                    (claim.standing != Standing::kNever && breaks(direction, options_.role));
    // Inside a union another branch may take the value, and then only the whole document can say.
    bool conditional = claim.standing == Standing::kUnlessNewNames;
    for (const Site* at = &site; at != nullptr; at = at->parent) {
      conditional = conditional || (at->is_branch() && claim.standing == Standing::kByRole);
    }
    std::optional<Value> spliced =
        breaking && conditional ? std::nullopt : splicer_.witness(site, direction, claim);
    const Term local = session_.all({claim.probe, difference(site, direction)});
    if (!spliced && session_.decide(local) != Outcome::kWitness) {
      return false;
    }
    site.explained[direction] = true;
    const std::string cause =
        fmt::format("{} {} {}", cause_of(finding), to_string(options_.role), int{direction});
    const bool with_witness = options_.whole_witnesses || !shown_.contains(cause);
    const Term whole = documents(site, local, direction);
    Answer answer = spliced ? Answer{Outcome::kWitness, *std::move(spliced)} : Answer();
    if (breaking && conditional) {
      answer = ask(session_.all({whole, without_new_names(direction)}), direction, with_witness);
      breaking = answer.found();
    }
    answer = answer.found() ? std::move(answer) : ask(whole, direction, with_witness);
    if (!answer.found()) {
      return false;
    }
    shown_.insert(cause);
    covered_[direction] = true;
    if (whole_[direction].undecided()) {
      whole_[direction] = answer;
    }
    for (Value* value : lead_with(site, answer.witness)) {
      move_to_front(*value, claim.member);
    }
    weigh(finding, direction, breaking, options_.role);
    finding.witness = with_witness ? std::optional(std::move(answer.witness)) : std::nullopt;
    add(std::move(finding));
    return true;
  }

  /// Reports a difference at the site that nothing in it or below it accounts for.
  void finish(Site& site) {
    for (const Direction direction : kDirections) {
      const bool repeated = any_of(site.repeats, [direction](const Site* other) {
        return !other->finished || other->explained[direction];
      });
      site.explained[direction] = site.explained[direction] || repeated;
      if (!site.explained[direction] && !site.is_branch() && site.parent != nullptr &&
          !session_.same(site.old_set, site.new_set)) {
        try_claim(site, unexplained(site, direction), direction, {{}, Standing::kUnlessNewNames});
      }
      if (site.parent != nullptr && site.explained[direction]) {
        site.parent->explained[direction] = true;
      }
    }
    site.finished = true;
  }

  static Finding unexplained(const Site& site, Direction direction) {
    const bool narrows = direction == kNarrowing;
    std::uint64_t hash = 0;
    for (const schema::Node* node : site.before.substance()) {
      hash += node->source().hash();
    }
    return Survey::finding(narrows ? kSchemaNarrowed : kSchemaWidened, site, {},
                           site.noun + (narrows ? " refuses values that it used to accept"
                                                : " accepts values that it used to refuse"),
                           site.noun + " " + to_hex(hash));
  }

  /// Reports a document that no cause accounts for, in the validator's words.
  void report_document(Direction direction, bool breaking, const Value& witness) {
    const bool narrows = direction == kNarrowing;
    Finding finding = unexplained(root_, direction);
    const evaluate::Explanation why =
        evaluate::explain(accepting(narrows ? kWidening : kNarrowing), witness);
    if (!why.violations.empty() && options_.view == View::kDocument) {
      const evaluate::Violation& first = why.violations.front();
      finding.message +=
          fmt::format(" ({}{}{})", first.pointer, first.pointer.empty() ? "" : ": ", first.message);
      finding.location = narrows ? first.schema->location(first.keyword) : finding.location;
    }
    weigh(finding, direction, breaking, options_.role);
    finding.witness = witness;
    add(std::move(finding));
  }

  void report_undecided(Direction direction, const Answer& answer, bool could_break) {
    const std::string_view verb = direction == kNarrowing ? "narrows" : "widens";
    Finding finding(causes::kUndecided, answer.location,
                    fmt::format("cannot tell whether {} {}: {}", root_.noun, verb, answer.reason));
    finding.effect = Effect::kUndecided;
    finding.severity = could_break ? Severity::kWarning : Severity::kNote;
    finding.identity = fmt::format("{} {}", verb, answer.reason);
    add(std::move(finding));
  }

  /// Holds the findings to what the whole schemas say.
  void settle(Direction direction) {
    const Answer& whole = whole_[direction];
    if (whole.empty()) {
      return;
    }
    const Effect effect = direction == kNarrowing ? Effect::kNarrowing : Effect::kWidening;
    const bool is_shown = any_of(findings_, [](const Finding& f) { return f.breaking; }) &&
                          any_of(findings_, [&](const Finding& f) { return f.effect == effect; });
    Answer rest{Outcome::kEmpty};
    const bool matters = breaks(direction, options_.role);
    if (matters ? !is_shown || !covered_[direction] : !covered_[direction]) {
      const Term documents = difference(root_, direction);
      rest = session_.solve(session_.all({documents, without_new_names(direction)}),
                            &accepting(direction));
      if (rest.empty() && whole.found() && !covered_[direction] && !root_.explained[direction]) {
        report_document(direction, false, session_.solve(documents, &accepting(direction)).witness);
      }
    }
    if (rest.found()) {
      report_document(direction, matters, rest.witness);
    } else if (rest.undecided() || whole.undecided()) {
      breaking_undecided_ = breaking_undecided_ || (matters && rest.undecided());
      report_undecided(direction, rest.undecided() ? rest : whole, matters && rest.undecided());
    }
  }

  Verdict conclude() {
    const auto proven = [](const Answer& answer) {
      return answer.undecided() ? std::nullopt : std::optional(answer.found());
    };
    const auto witness = [this](Answer& answer) {
      return answer.found() && options_.whole_witnesses ? std::optional(std::move(answer.witness))
                                                        : std::nullopt;
    };
    Verdict verdict{proven(whole_[kNarrowing]), proven(whole_[kWidening]),
                    witness(whole_[kNarrowing]), witness(whole_[kWidening])};
    verdict.breaking = any_of(findings_, [](const Finding& finding) { return finding.breaking; });
    if (breaking_undecided_ && !*verdict.breaking) {
      verdict.breaking.reset();
    }
    if (findings_.empty() && options_.view == View::kDocument) {
      Finding& finding = findings_.emplace_back(Survey::finding(
          kSchemaRewritten, root_, {}, root_.noun + " was rewritten, and means the same", ""));
      finding.effect = Effect::kCosmetic;
      finding.level = Level::kPatch;
    }
    for (const Finding& finding : findings_) {
      verdict.level = std::max(verdict.level, finding.level);
    }
    verdict.findings = std::move(findings_);
    return verdict;
  }

  Survey& survey_;
  compare::Session& session_;
  const Options& options_;
  Site& root_;
  std::set<std::string>& shown_;
  Splicer splicer_{survey_};
  std::array<Answer, 2> whole_;
  std::array<bool, 2> covered_{};  ///< Whether a finding has a witness in that direction.
  std::array<std::optional<Term>, 2> without_new_names_;
  std::vector<Finding> findings_;
  std::unordered_map<std::string, std::size_t> index_;
  bool within_budget_ = true;
  bool breaking_undecided_ = false;
};

}  // namespace

Verdict prove(Survey& survey, std::set<std::string>& shown) { return Proof(survey, shown).run(); }

}  // namespace semproof::causes
