#include "validator/causes/proof.h"

#include <fmt/core.h>

#include <utility>

#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/causes/claims.h"
#include "validator/causes/lead.h"
#include "validator/causes/rules.h"
#include "validator/evaluate/explain.h"

namespace semproof::causes {
namespace {

using compare::Answer;
using compare::Outcome;
using compare::Term;

class Proof {
 public:
  explicit Proof(Survey& survey)
      : survey_(survey),
        session_(survey.session),
        options_(survey.options),
        root_(survey.sites.front()),
        documents_(survey) {}

  Conclusion run(std::set<std::string>& shown) {
    Claims claims(survey_, record_, shown);
    claims.prepare();
    for (const Direction direction : kDirections) {
      record_.whole[direction] = ask_whole(direction);
    }
    claims.try_all();
    for (const Direction direction : kDirections) {
      settle(direction);
    }
    if (survey_.is_in_api() && session_.has_relaxed_a_union() && !survey_.tolerates()) {
      const Direction first = options_.role == Role::kOutput ? kWidening : kNarrowing;
      settle_overlaps(first);
      settle_overlaps(opposite(first));
    }
    return conclude();
  }

 private:
  [[nodiscard]] const schema::Node& accepting(Direction direction) const {
    return *root_.accepting(direction).heads().front();
  }

  Answer ask_whole(Direction direction) {
    const Term differing = documents_.difference(root_, direction);
    if (!options_.whole_witnesses) {
      if (const Outcome outcome = session_.decide(differing); outcome != Outcome::kUndecided) {
        return {outcome};
      }
    }
    return session_.solve(differing, &accepting(direction));
  }

  /// A document that differs under the view, and is not exempt.
  Answer solve_rest(Direction direction, compare::View view) {
    const Term refusing = session_.of(accepting(opposite(direction)), view);
    const Term in_question = documents_.not_exempt(root_, direction, view);
    // The edited schemas alone are quicker to search, and mostly leave nothing.
    if (!session_.same(in_question, {}) &&
        session_.decide(direction == kNarrowing ? session_.minus(in_question, refusing)
                                                : in_question) == Outcome::kEmpty) {
      return {Outcome::kEmpty};
    }
    return session_.solve(
        session_.all(
            {session_.minus(session_.of(accepting(direction), view), refusing), in_question}),
        &accepting(direction));
  }

  /// Reports a document that no cause accounts for, in the validator's words.
  void report_document(Direction direction, bool breaking, const Value& witness) {
    Finding finding = unexplained(root_, direction, options_);
    const evaluate::Explanation why =
        session_.explain(accepting(opposite(direction)), witness, survey_.view);
    const evaluate::Violation* first = why.violations.empty() ? nullptr : &why.violations.front();
    if (first != nullptr) {
      finding.message += fmt::format(" ({}{}{})", first->pointer,
                                     first->pointer.empty() ? "" : ": ", first->message);
      if (direction == kNarrowing && !survey_.is_in_api()) {
        finding.location = first->schema->location(first->keyword);
      }
    }
    weigh(finding, direction, breaking, options_.role);
    attach_witness(finding, witness, first == nullptr ? "" : first->pointer);
    record_.add(std::move(finding));
  }

  void report_undecided(Direction direction, const Answer& answer, bool could_break) {
    const std::string_view verb = direction == kNarrowing ? "narrows" : "widens";
    Finding finding(causes::kUndecided, answer.location,
                    fmt::format("cannot tell whether {} {}: {}", root_.noun, verb, answer.reason));
    finding.effect = Effect::kUndecided;
    finding.severity = could_break ? Severity::kWarning : Severity::kNote;
    finding.identity = fmt::format("{} {}", verb, answer.reason);
    record_.add(std::move(finding));
  }

  /// Holds the findings to what the whole schemas say.
  void settle(Direction direction) {
    const Answer& whole = record_.whole[direction];
    if (whole.empty()) {
      return;
    }
    const Effect effect = direction == kNarrowing ? Effect::kNarrowing : Effect::kWidening;
    const bool is_shown =
        record_.has_break() &&
        any_of(record_.findings, [&](const Finding& finding) { return finding.effect == effect; });
    const bool is_covered = record_.covered[direction];
    const bool matters = breaks(direction, options_.role);
    Answer rest{Outcome::kEmpty};
    if (!is_covered || (matters && !is_shown)) {
      rest = solve_rest(direction, survey_.view);
      if (rest.empty() && whole.found() && !is_covered && !root_.explained[direction]) {
        const Term differing = documents_.difference(root_, direction);
        report_document(direction, false, session_.solve(differing, &accepting(direction)).witness);
      }
    }
    if (rest.found()) {
      report_document(direction, matters, rest.witness);
    } else if (rest.undecided() || whole.undecided()) {
      report_undecided(direction, rest.undecided() ? rest : whole, matters && rest.undecided());
    }
  }

  void report_overlap(Direction direction, const Value& witness, compare::View view) {
    const evaluate::Explanation why =
        session_.explain(accepting(opposite(direction)), witness, view);
    const evaluate::Violation* overlap = first_of(
        why.violations, [](const evaluate::Violation& each) { return each.keyword == "oneOf"; });
    Finding finding = unexplained(root_, direction, options_);
    if (overlap != nullptr) {
      const std::string value = overlap->pointer.empty()
                                    ? root_.noun
                                    : fmt::format("{} of {}", ticked(overlap->pointer), root_.noun);
      if (direction == kNarrowing && options_.role == Role::kInput) {
        finding = Finding(kUnionAmbiguous, overlap->schema->location("oneOf"),
                          value +
                              " became ambiguous: a value that matched one branch of its "
                              "`oneOf` now matches several, and is refused for that alone");
        finding.identity = to_hex(overlap->schema->source()["oneOf"].hash());
        finding.hint = "give the union a `discriminator`, or write `anyOf`";
      } else {
        finding.message +=
            fmt::format(": {} {} several branches of its `oneOf`", value,
                        direction == kNarrowing ? "now matches" : "no longer matches");
      }
    }
    weigh(finding, direction, breaks(direction, options_.role), options_.role);
    attach_witness(finding, witness, overlap == nullptr ? "" : overlap->pointer);
    record_.add(std::move(finding));
  }

  /// So far each `oneOf` was read as clients see it. A validator also refuses a value that matches
  /// two branches, so whatever is left of a difference under that reading is due to an overlap.
  void settle_overlaps(Direction direction) {
    const bool matters = breaks(direction, options_.role);
    if (record_.has_break() || (!matters && any_of(record_.findings, [](const Finding& finding) {
          return finding.effect != Effect::kCosmetic;
        }))) {
      return;
    }
    compare::View exact = session_.view(access_of(options_.view), compare::Unions::kDiscriminated);
    if (session_.same(session_.of(accepting(kNarrowing), exact), root_.old_set) &&
        session_.same(session_.of(accepting(kWidening), exact), root_.new_set)) {
      return;
    }
    Answer rest = solve_rest(direction, exact);
    // To a validator, a discriminator that came or went makes no difference.
    if (!rest.empty() && any_of(record_.findings, [](const Finding& finding) {
          return finding.rule == &kDiscriminatorChanged && finding.effect == Effect::kSemantic;
        })) {
      exact = session_.view(access_of(options_.view));
      rest = solve_rest(direction, exact);
    }
    if (rest.found()) {
      report_overlap(direction, rest.witness, exact);
    } else if (rest.undecided()) {
      report_undecided(direction, rest, matters);
    }
  }

  Conclusion conclude() {
    const auto proven = [](const Answer& answer) {
      return answer.undecided() ? std::nullopt : std::optional(answer.found());
    };
    const auto witness = [this](Answer& answer) {
      return answer.found() && options_.whole_witnesses ? std::optional(std::move(answer.witness))
                                                        : std::nullopt;
    };
    std::array<Answer, 2>& whole = record_.whole;
    std::vector<Finding>& findings = record_.findings;
    Conclusion conclusion{proven(whole[kNarrowing]), proven(whole[kWidening]),
                          witness(whole[kNarrowing]), witness(whole[kWidening]),
                          record_.has_break()};
    const auto could_break = [](const Finding& finding) {
      return finding.effect == Effect::kUndecided && finding.severity != Severity::kNote;
    };
    if (!record_.has_break() && any_of(findings, could_break)) {
      conclusion.breaking.reset();
    }
    if (findings.empty() && !survey_.is_in_api()) {
      Finding& finding = findings.emplace_back(Survey::finding(
          kSchemaRewritten, root_, {}, root_.noun + " was rewritten, and means the same", ""));
      finding.effect = Effect::kCosmetic;
      finding.level = Level::kPatch;
    }
    for (const Finding& finding : findings) {
      conclusion.level = std::max(conclusion.level, finding.level);
    }
    conclusion.findings = std::move(findings);
    return conclusion;
  }

  Survey& survey_;
  compare::Session& session_;
  const Options& options_;
  Site& root_;
  Documents documents_;
  Record record_;
};

}  // namespace

Conclusion prove(Survey& survey, std::set<std::string>& shown) { return Proof(survey).run(shown); }

}  // namespace semproof::causes
