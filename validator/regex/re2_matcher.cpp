#include <re2/re2.h>

#include <algorithm>

#include "validator/regex/matcher.h"
#include "validator/regex/translation.h"

namespace semproof::regex {
namespace {

/// RE2 unrolls counts, so past this the lazy automaton is much quicker to its first answer.
constexpr std::uint32_t kMaxUnrolledCount = 100;

RE2::Options quiet_options() {
  RE2::Options options;
  options.set_log_errors(false);
  return options;
}

bool suits_re2(const Node& node) {
  switch (node.kind) {
    case NodeKind::kLookAhead:
    case NodeKind::kLookBehind:
    case NodeKind::kBackReference:
      return false;
    case NodeKind::kWordBoundary:
      // RE2 also finds `\B` between the bytes of one character.
      return !node.negated;
    case NodeKind::kRepeat:
      return (node.max == kUnlimited ? node.min : node.max) <= kMaxUnrolledCount;
    default:
      return true;
  }
}

class Re2Matcher final : public Matcher {
 public:
  explicit Re2Matcher(const Tree& tree) : program_(translate(tree), quiet_options()) {}

  [[nodiscard]] bool compiled() const { return program_.ok(); }

  [[nodiscard]] Match matches(std::string_view text) const override {
    return to_match(
        program_.Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED, nullptr, 0));
  }

 private:
  RE2 program_;
};

}  // namespace

std::unique_ptr<Matcher> make_re2_matcher(const Tree& tree) {
  if (!std::all_of(tree.nodes.begin(), tree.nodes.end(), suits_re2)) {
    return nullptr;
  }
  auto matcher = std::make_unique<Re2Matcher>(tree);
  return matcher->compiled() ? std::move(matcher) : nullptr;
}

}  // namespace semproof::regex
