// The evaluator's frame and its applicators. The keywords of each type are in assertions.cpp.

#include "validator/evaluate/evaluator.h"

#include <algorithm>

#include "validator/evaluate/union_index.h"

namespace semproof::evaluate {
namespace {

using schema::Keyword;
using schema::Node;
using enum Validity;

/// A result that took fewer steps is cheaper to find again than to remember.
constexpr std::uint64_t kStepsWorthRemembering = 256;

std::uint64_t count_values(const Value& value) {
  std::uint64_t count = 1;
  for (const Value& item : value.items()) {
    count += count_values(item);
  }
  for (const Member& member : value.members()) {
    count += count_values(member.value);
  }
  return count;
}

const Node* unevaluated_schema(const schema::Keywords& keywords, const Value& value) {
  if (keywords.object != nullptr && value.is_object()) {
    return keywords.object->unevaluated;
  }
  return keywords.array != nullptr && value.is_array() ? keywords.array->unevaluated : nullptr;
}

}  // namespace

Validity validate(const Node& schema, const Value& instance, Options options) {
  return Evaluator(options, nullptr).run(schema, instance);
}

void Evaluator::Marks::add(const Marks& other) {
  for (std::size_t i = 0; i < set.size(); ++i) {
    set[i] = set[i] || other.set[i];
  }
  uncertain = uncertain || other.uncertain;
}

Validity Evaluator::run(const Node& node, const Value& instance) {
  root_ = &instance;
  return apply(node, instance, nullptr);
}

bool Evaluator::within_budget() {
  if (++steps_ == kMaxSteps) {
    step_limit_ += kMaxStepsPerValue * count_values(*root_);
  }
  return steps_ < step_limit_ && depth_ < kMaxDepth;
}

Validity Evaluator::apply(const Node& node, const Value& value, Marks* marks) {
  Visit visit{&node, &node.keywords(), &value, marks};
  const bool explaining = faults_ != nullptr;
  if (explaining) {
    trail_.push_back({&node, &value});
  }
  const std::size_t collected_before = collected_ == nullptr ? 0 : collected_->size();
  if (collected_ != nullptr && node.source().find(collected_keyword_) != nullptr) {
    collected_->push_back({&node, &value});
  }
  if (within_budget()) {
    ++depth_;
    check_keywords(visit);
    --depth_;
  } else {
    visit.result = kNotMeasured;
    if (explaining) {
      note({.problem = Fault::Problem::kUndecided,
            .name = depth_ < kMaxDepth ? "the schema needs more steps than the limit allows"
                                       : "subschemas apply deeper than the limit allows"});
    }
  }
  if (marks != nullptr && visit.result == kNotMeasured) {
    marks->uncertain = true;
  }
  if (collected_ != nullptr && visit.result != kValid) {
    collected_->resize(collected_before);
  }
  if (explaining) {
    trail_.pop_back();
  }
  return visit.result;
}

void Evaluator::check_keywords(Visit& visit) {
  if (!check_value(visit)) {
    return;
  }
  const auto check_parts = [&] {
    const schema::Keywords& keywords = *visit.keywords;
    switch (visit.value->kind()) {
      case Kind::kNumber:
        return keywords.number == nullptr || check_number(visit);
      case Kind::kString:
        return check_string(visit);
      case Kind::kArray:
        return keywords.array == nullptr || check_array(visit);
      case Kind::kObject:
        return keywords.object == nullptr || check_object(visit);
      default:
        return true;
    }
  };
  if (unevaluated_schema(*visit.keywords, *visit.value) == nullptr) {
    if (check_parts()) {
      check_applicators(visit);
    }
    return;
  }
  // It must not see what its neighbours in an outer schema have evaluated.
  Marks own(*visit.value);
  Marks* outer = std::exchange(visit.marks, &own);
  if (check_parts() && check_applicators(visit)) {
    check_unevaluated(visit);
  }
  if (outer != nullptr) {
    outer->set.assign(outer->set.size(), true);
  }
  visit.marks = outer;
}

Validity Evaluator::probe(const Node& node, const Value& value, Marks* marks) {
  std::vector<Fault>* faults = std::exchange(faults_, nullptr);
  Validity result = kValid;
  if (marks == nullptr) {
    result = apply(node, value, nullptr);
  } else {
    Marks own(value);
    result = apply(node, value, &own);
    if (result == kValid) {
      marks->add(own);
    }
    marks->uncertain = marks->uncertain || result == kNotMeasured;
  }
  faults_ = faults;
  return result;
}

Validity Evaluator::follow(const Node& target, const Value& value, Marks* marks) {
  if (is_watched(marks)) {
    return apply(target, value, marks);
  }
  if (!remembered_.empty()) {
    const auto known = remembered_.find({&target, &value});
    if (known != remembered_.end() &&
        (faults_ == nullptr || known->second == kValid || faults_->size() >= kMaxViolations)) {
      return known->second;
    }
  }
  const std::uint64_t before = steps_;
  const Validity result = apply(target, value, nullptr);
  if (steps_ - before >= kStepsWorthRemembering) {
    remembered_.emplace(Key{&target, &value}, result);
  }
  return result;
}

bool Evaluator::absorb(Visit& visit, Validity part) const {
  if (part != kValid && visit.result != kInvalid) {
    visit.result = part;
  }
  return visit.result != kInvalid || (faults_ != nullptr && faults_->size() < kMaxViolations);
}

void Evaluator::note(Fault fault) {
  // A refusal is noted even after a flood of doubts, so that it can always be explained.
  const bool is_doubt = fault.problem == Fault::Problem::kUndecided;
  if (faults_->size() < (is_doubt ? kMaxViolations / 2 : kMaxViolations)) {
    fault.trail = trail_;
    fault.key_of = key_of_;
    faults_->push_back(std::move(fault));
  }
}

bool Evaluator::refuse(Visit& visit, Keyword keyword, std::size_t first, std::size_t second) {
  if (faults_ != nullptr) {
    note({.keyword = keyword, .first = first, .second = second});
  }
  return absorb(visit, kInvalid);
}

bool Evaluator::refuse_absent(Visit& visit, Keyword keyword, std::string_view name,
                              std::string_view dependent) {
  if (faults_ != nullptr) {
    note({.keyword = keyword, .name = name, .dependent = dependent});
  }
  return absorb(visit, kInvalid);
}

bool Evaluator::refuse_member(Visit& visit, Keyword keyword, const Member& member) {
  if (faults_ != nullptr) {
    note({.keyword = keyword, .member = &member});
  }
  return absorb(visit, kInvalid);
}

void Evaluator::undecided(Visit& visit, Keyword keyword, const regex::Pattern* pattern) {
  if (faults_ != nullptr) {
    note({.problem = Fault::Problem::kUndecided, .keyword = keyword, .pattern = pattern});
  }
  absorb(visit, kNotMeasured);
}

void Evaluator::explain_doubt(const Node& node, const Value& value) {
  if (faults_ == nullptr) {
    return;
  }
  for (Fault& fault : faults_of(node, value)) {
    if (fault.problem == Fault::Problem::kUndecided && faults_->size() < kMaxViolations / 2) {
      faults_->push_back(std::move(fault));
    }
  }
}

std::vector<Fault> Evaluator::faults_of(const Node& node, const Value& value) {
  std::vector<Fault> faults;
  std::vector<Fault>* outer = std::exchange(faults_, &faults);
  apply(node, value, nullptr);
  faults_ = outer;
  return faults;
}

bool Evaluator::check_applicators(Visit& visit) {
  const schema::Keywords& keywords = *visit.keywords;
  for (const Node* target : keywords.references) {
    if (!absorb(visit, follow(*target, *visit.value, visit.marks))) {
      return false;
    }
  }
  for (const Node* part : keywords.all_of) {
    if (!absorb(visit, apply(*part, *visit.value, visit.marks))) {
      return false;
    }
  }
  if ((!keywords.any_of.empty() && !check_union(visit, Keyword::kAnyOf, keywords.any_of)) ||
      (!keywords.one_of.empty() && !check_union(visit, Keyword::kOneOf, keywords.one_of))) {
    return false;
  }
  if (keywords.negated != nullptr) {
    const Validity inner = probe(*keywords.negated, *visit.value, nullptr);
    if (inner == kValid && !refuse(visit, Keyword::kNot)) {
      return false;
    }
    if (inner == kNotMeasured) {
      explain_doubt(*keywords.negated, *visit.value);
      absorb(visit, kNotMeasured);
    }
  }
  return keywords.condition == nullptr || check_condition(visit);
}

bool Evaluator::check_union(Visit& visit, Keyword keyword, schema::Nodes branches) {
  const bool exclusive =
      keyword == Keyword::kOneOf &&
      (options_.reading == nullptr || !options_.reading->allows_overlap(*visit.node));
  std::vector<const Node*> candidates;
  if (index_ != nullptr && branches.size() >= UnionIndex::kWide) {
    candidates = index_->candidates(branches, *visit.value);
    branches = candidates;
  }
  std::optional<std::size_t> match;
  const Node* doubtful = nullptr;
  for (std::size_t i = 0; i < branches.size(); ++i) {
    const Validity result = probe(*branches[i], *visit.value, visit.marks);
    if (result == kNotMeasured) {
      doubtful = branches[i];
    } else if (result == kValid && !exclusive && !is_watched(visit.marks)) {
      return true;
    } else if (result == kValid && exclusive && match) {
      if (faults_ != nullptr) {
        note({.problem = Fault::Problem::kSeveralMatch,
              .keyword = keyword,
              .first = *match,
              .second = i});
      }
      return absorb(visit, kInvalid);
    } else if (result == kValid) {
      match = i;
    }
  }
  if (doubtful != nullptr && (exclusive || !match || collected_ != nullptr)) {
    explain_doubt(*doubtful, *visit.value);
    return absorb(visit, kNotMeasured);
  }
  if (match) {
    return true;
  }
  if (faults_ != nullptr) {
    explain_union(visit, keyword, branches);
    if (visit.marks != nullptr) {
      // What the branches declare would be reported again as unevaluated.
      visit.marks->set.assign(visit.marks->set.size(), true);
    }
  }
  return absorb(visit, kInvalid);
}

bool Evaluator::check_condition(Visit& visit) {
  const schema::Keywords& keywords = *visit.keywords;
  const Value& value = *visit.value;
  if (keywords.then == nullptr && keywords.otherwise == nullptr && !is_watched(visit.marks)) {
    return true;
  }
  const Validity condition = probe(*keywords.condition, value, visit.marks);
  if (condition != kNotMeasured) {
    const Node* branch = condition == kValid ? keywords.then : keywords.otherwise;
    return branch == nullptr || absorb(visit, apply(*branch, value, visit.marks));
  }
  const auto outcome = [&](const Node* branch) {
    return branch == nullptr ? kValid : probe(*branch, value, nullptr);
  };
  const Validity then = outcome(keywords.then);
  if (then == outcome(keywords.otherwise) && then != kNotMeasured) {
    return then == kValid || absorb(visit, apply(*keywords.then, value, nullptr));
  }
  explain_doubt(*keywords.condition, value);
  return absorb(visit, kNotMeasured);
}

bool Evaluator::check_unevaluated(Visit& visit) {
  const Value& value = *visit.value;
  const Node& node = *unevaluated_schema(*visit.keywords, value);
  const bool uncertain = visit.marks->uncertain || !visit.keywords->opaque.empty();
  for (std::size_t i = 0; i < visit.marks->set.size(); ++i) {
    if (visit.marks->set[i]) {
      continue;
    }
    const Value& part = value.is_array() ? value.items()[i] : value.members()[i].value;
    if (uncertain) {
      if (probe(node, part, nullptr) != kValid) {
        undecided(visit,
                  value.is_array() ? Keyword::kUnevaluatedItems : Keyword::kUnevaluatedProperties,
                  nullptr);
      }
    } else if (value.is_array() ? !absorb(visit, apply(node, part, nullptr))
                                : !check_leftover(visit, Keyword::kUnevaluatedProperties, node,
                                                  value.members()[i])) {
      return false;
    }
  }
  return true;
}

}  // namespace semproof::evaluate
