#include "validator/unicode/char_set.h"

#include <algorithm>
#include <utility>

namespace semproof::unicode {

CharSet::CharSet(std::vector<CharRange> ranges) : ranges_(std::move(ranges)) {
  std::sort(ranges_.begin(), ranges_.end());
  std::size_t kept = 0;
  for (const CharRange range : ranges_) {
    if (kept > 0 && range.first <= ranges_[kept - 1].last + 1) {
      ranges_[kept - 1].last = std::max(ranges_[kept - 1].last, range.last);
    } else {
      ranges_[kept++] = range;
    }
  }
  ranges_.resize(kept);
}

std::uint32_t CharSet::size() const {
  std::uint32_t total = 0;
  for (const CharRange range : ranges_) {
    total += range.last - range.first + 1;
  }
  return total;
}

bool CharSet::contains(char32_t code_point) const {
  const auto range = std::partition_point(ranges_.begin(), ranges_.end(),
                                          [&](CharRange each) { return each.last < code_point; });
  return range != ranges_.end() && range->first <= code_point;
}

CharSet CharSet::complement() const {
  CharSet gaps;
  char32_t next = 0;
  for (const CharRange range : ranges_) {
    if (range.first > next) {
      gaps.ranges_.push_back({next, range.first - 1});
    }
    next = range.last + 1;
  }
  if (next <= kLastCodePoint) {
    gaps.ranges_.push_back({next, kLastCodePoint});
  }
  return gaps;
}

CharSet CharSet::operator|(const CharSet& other) const {
  std::vector<CharRange> both = ranges_;
  both.insert(both.end(), other.ranges_.begin(), other.ranges_.end());
  return CharSet(std::move(both));
}

CharSet CharSet::operator&(const CharSet& other) const {
  CharSet shared;
  auto left = ranges_.begin();
  auto right = other.ranges_.begin();
  while (left != ranges_.end() && right != other.ranges_.end()) {
    const CharRange overlap{std::max(left->first, right->first), std::min(left->last, right->last)};
    if (overlap.first <= overlap.last) {
      shared.ranges_.push_back(overlap);
    }
    ++(left->last < right->last ? left : right);
  }
  return shared;
}

}  // namespace semproof::unicode
