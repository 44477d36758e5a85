#include "validator/regex/pattern.h"

#include <memory>
#include <utility>

#include "validator/regex/matcher.h"
#include "validator/regex/syntax.h"

namespace semproof::regex {
namespace {

/// After this many matches a flat table is worth what it costs to make.
constexpr std::uint32_t kMatchesBeforeTable = 300;

/// Stores `made` unless another thread was first, and gives what is stored.
template <typename Object>
const Object& publish(std::atomic<const Object*>& place, std::unique_ptr<Object> made) {
  const Object* stored = nullptr;
  if (place.compare_exchange_strong(stored, made.get(), std::memory_order_acq_rel)) {
    return *made.release();
  }
  return *stored;
}

class NoMatcher final : public Matcher {
 public:
  [[nodiscard]] Match matches(std::string_view /*text*/) const override {
    return Match::kExhausted;
  }
};

/// Starts with an engine that is quick to make, and puts a table before it once it is busy.
class TieredMatcher final : public Matcher {
 public:
  TieredMatcher(const Tree& tree, std::unique_ptr<Matcher> general)
      : tree_(tree), general_(std::move(general)) {}

  [[nodiscard]] Match matches(std::string_view text) const override {
    if (const Matcher* table = ready_table_.load(std::memory_order_acquire)) {
      const Match match = table->matches(text);
      if (match != Match::kExhausted) {
        return match;
      }
    } else if (calls_.load(std::memory_order_relaxed) < kMatchesBeforeTable &&
               calls_.fetch_add(1) + 1 == kMatchesBeforeTable) {
      table_ = make_table_matcher(tree_);
      ready_table_.store(table_.get(), std::memory_order_release);
    }
    return general_->matches(text);
  }

 private:
  const Tree& tree_;
  std::unique_ptr<Matcher> general_;
  mutable std::atomic<std::uint32_t> calls_ = 0;
  /// Written by the one thread whose call reaches the threshold.
  mutable std::unique_ptr<Matcher> table_;
  mutable std::atomic<const Matcher*> ready_table_ = nullptr;
};

std::unique_ptr<Matcher> choose_matcher(const Pattern& pattern) {
  if (!pattern.valid()) {
    return std::make_unique<NoMatcher>();
  }
  const Tree& tree = pattern.syntax().tree;
  if (auto simple = make_simple_matcher(tree)) {
    return simple;
  }
  if (auto re2 = make_re2_matcher(tree)) {
    return std::make_unique<TieredMatcher>(tree, std::move(re2));
  }
  if (auto automaton = make_automaton_matcher(pattern)) {
    return std::make_unique<TieredMatcher>(tree, std::move(automaton));
  }
  if (auto backtracking = make_backtracking_matcher(tree)) {
    return backtracking;
  }
  return std::make_unique<NoMatcher>();
}

}  // namespace

Pattern::Pattern(std::string source) : source_(std::move(source)) {}

Pattern::Pattern(const Pattern& other) : source_(other.source_) {}

Pattern::Pattern(Pattern&& other) noexcept { *this = std::move(other); }

Pattern& Pattern::operator=(const Pattern& other) {
  if (this != &other) {
    *this = Pattern(other);
  }
  return *this;
}

Pattern& Pattern::operator=(Pattern&& other) noexcept {
  if (this != &other) {
    forget();
    source_ = std::move(other.source_);
    syntax_ = other.syntax_.exchange(nullptr);
    matcher_ = other.matcher_.exchange(nullptr);
  }
  return *this;
}

Pattern::~Pattern() { forget(); }

void Pattern::forget() {
  delete matcher_.load(std::memory_order_acquire);
  delete syntax_.load(std::memory_order_acquire);
}

Match Pattern::matches(std::string_view text) const {
  const Matcher* matcher = matcher_.load(std::memory_order_acquire);
  return (matcher != nullptr ? *matcher : compile()).matches(text);
}

bool Pattern::valid() const { return syntax().grammar != Grammar::kInvalid; }

bool Pattern::needs_annex_b() const { return syntax().grammar == Grammar::kAnnexB; }

const std::string& Pattern::problem() const { return syntax().problem; }

const Syntax& Pattern::syntax() const {
  const Syntax* syntax = syntax_.load(std::memory_order_acquire);
  return syntax != nullptr ? *syntax : publish(syntax_, std::make_unique<Syntax>(parse(source_)));
}

[[gnu::noinline]] const Matcher& Pattern::compile() const {
  return publish(matcher_, choose_matcher(*this));
}

}  // namespace semproof::regex
