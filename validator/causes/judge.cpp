#include "validator/causes/judge.h"

#include "validator/causes/proof.h"

namespace semproof::causes {

struct Judge::Memory {
  compare::Session session;
  Likeness likeness;
  std::set<std::string> shown;
};

Judge::Judge() : memory_(std::make_unique<Memory>()) {}
Judge::Judge(Judge&& other) noexcept = default;
Judge& Judge::operator=(Judge&& other) noexcept = default;
Judge::~Judge() = default;

Verdict Judge::judge(const schema::Node& before, const schema::Node& after,
                     const Options& options) {
  Survey survey(memory_->session, memory_->likeness, options);
  survey.visit({.noun = options.noun, .before = Shape({&before}), .after = Shape({&after})});
  return survey.sites.empty() ? Verdict{} : prove(survey, memory_->shown);
}

}  // namespace semproof::causes
