#include "validator/causes/judge.h"

#include "validator/causes/proof.h"

namespace semproof::causes {
namespace {

/// Past the schemas that are nothing but a reference.
const schema::Node& target_of(const schema::Node& schema) {
  const schema::Node* at = &schema;
  while (at->source().members().size() == 1 && at->keywords().references.size() == 1) {
    at = at->keywords().references.front();
  }
  return *at;
}

/// What holds for a part of a value, whatever the whole is.
Options for_parts(Options options) {
  options.noun.clear();
  options.default_is_binding = false;
  return options;
}

}  // namespace

struct Judge::Memory {
  compare::Session session;
  Likeness likeness;
  std::set<std::string> shown;
  // Only for pairs that are one of many.
  std::map<Options, Precedents> precedents;
  std::map<std::tuple<const schema::Node*, const schema::Node*, Options>, Conclusion> conclusions;
};

Judge::Judge() : memory_(std::make_unique<Memory>()) {}
Judge::Judge(Judge&& other) noexcept = default;
Judge& Judge::operator=(Judge&& other) noexcept = default;
Judge::~Judge() = default;

Conclusion Judge::judge(const schema::Node& before, const schema::Node& after,
                        const Options& options) {
  if (is_unchanged(before, after)) {
    return {};
  }
  const bool shares = options.is_one_of_many;
  const std::tuple key(&target_of(before), &target_of(after), options);
  if (const auto known = memory_->conclusions.find(key); known != memory_->conclusions.end()) {
    return known->second;
  }
  Survey survey(memory_->session, memory_->likeness, options,
                shares ? &memory_->precedents[for_parts(options)] : nullptr);
  survey.run(before, after);
  Conclusion conclusion = prove(survey, memory_->shown);
  // An inline schema is met once.
  if (shares && std::get<1>(key) != &after) {
    memory_->conclusions.emplace(key, conclusion);
  }
  return conclusion;
}

bool Judge::is_unchanged(const schema::Node& before, const schema::Node& after) {
  return memory_->likeness.alike(before, after);
}

}  // namespace semproof::causes
