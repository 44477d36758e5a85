#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <string>
#include <utility>

#include "validator/base/utf8.h"
#include "validator/regex/matcher.h"

namespace semproof::regex {
namespace {

/// Longer chains of classes are left to the automata.
constexpr std::size_t kMaxRuns = 48;

struct Run {
  CharSet set;
  std::uint32_t min;
  std::uint32_t max;
};

/// A pattern of the form `^? run* $?`.
struct Chain {
  bool at_start = false;
  bool at_end = false;
  std::vector<Run> runs;
};

bool append(const Tree& tree, NodeId id, Chain& chain) {
  const Node& node = tree[id];
  switch (node.kind) {
    case NodeKind::kSequence:
    case NodeKind::kCapture:
      return std::all_of(node.children.begin(), node.children.end(),
                         [&](NodeId child) { return append(tree, child, chain); });
    case NodeKind::kStart:
      chain.at_start = true;
      return chain.runs.empty() && !chain.at_end;
    case NodeKind::kEnd:
      chain.at_end = true;
      return true;
    case NodeKind::kSet:
      chain.runs.push_back({node.set, 1, 1});
      return !chain.at_end;
    case NodeKind::kRepeat: {
      const Node& body = tree[node.children[0]];
      chain.runs.push_back({body.set, node.min, node.max});
      return body.kind == NodeKind::kSet && !chain.at_end;
    }
    default:
      return false;
  }
}

/// At an end without an anchor, whatever is optional may as well be left out.
void trim(Chain& chain) {
  std::vector<Run>& runs = chain.runs;
  const auto required = [](const Run& run) { return run.min > 0; };
  if (!chain.at_end) {
    runs.erase(std::find_if(runs.rbegin(), runs.rend(), required).base(), runs.end());
    if (!runs.empty()) {
      runs.back().max = runs.back().min;
    }
  }
  if (!chain.at_start) {
    runs.erase(runs.begin(), std::find_if(runs.begin(), runs.end(), required));
    if (!runs.empty()) {
      runs.front().max = runs.front().min;
    }
  }
}

bool is_literal(const Run& run) { return run.min == 1 && run.max == 1 && run.set.size() == 1; }

/// Whether no run ever has to give back a character for a later one.
bool is_one_pass(const std::vector<Run>& runs) {
  CharSet following;
  for (auto run = runs.rbegin(); run != runs.rend(); ++run) {
    if (run->min != run->max && !(run->set & following).empty()) {
      return false;
    }
    following = run->min == 0 ? following | run->set : run->set;
  }
  return true;
}

class LiteralMatcher final : public Matcher {
 public:
  explicit LiteralMatcher(const Chain& chain) : at_start_(chain.at_start), at_end_(chain.at_end) {
    for (const Run& run : chain.runs) {
      append_utf8(literal_, run.set.ranges()[0].first);
    }
  }

  [[nodiscard]] Match matches(std::string_view text) const override {
    if (at_start_) {
      return to_match(at_end_ ? text == literal_ : text.starts_with(literal_));
    }
    return to_match(at_end_ ? text.ends_with(literal_)
                            : text.find(literal_) != std::string_view::npos);
  }

 private:
  std::string literal_;
  bool at_start_;
  bool at_end_;
};

/// A run, with its ASCII members in a table by byte.
class RunReader {
 public:
  explicit RunReader(Run run) : run_(std::move(run)) {
    for (const CharRange range : run_.set.ranges()) {
      for (char32_t c = range.first; c <= range.last && c < unicode::kAsciiSize; ++c) {
        ascii_[c] = true;
      }
    }
    takes_printable_ = std::all_of(&ascii_[' '], &ascii_[unicode::kAsciiSize], std::identity());
  }

  /// Moves `offset` past as much as the run takes. False if that is too little.
  bool read(std::string_view text, std::size_t& offset) const {
    std::size_t count = 0;
    while (true) {
      const std::size_t limit = std::min(text.size(), offset + (run_.max - count));
      const std::size_t stop = skip_ascii(text, offset, limit);
      count += stop - offset;
      offset = stop;
      if (stop == limit || static_cast<unsigned char>(text[stop]) < unicode::kAsciiSize ||
          !read_wide(text, offset)) {
        return count >= run_.min;
      }
      ++count;
    }
  }

 private:
  [[nodiscard]] std::size_t skip_ascii(std::string_view text, std::size_t offset,
                                       std::size_t limit) const {
    // For `.`, eight bytes at a time, while none is a control character or past ASCII.
    constexpr std::uint64_t kEachByte = 0x0101010101010101U;
    for (std::uint64_t word = 0; takes_printable_ && limit - offset >= sizeof word;
         offset += sizeof word) {
      std::memcpy(&word, text.data() + offset, sizeof word);
      if ((((word - (kEachByte * ' ')) | word) & (kEachByte * 0x80U)) != 0) {
        break;
      }
    }
#pragma GCC unroll 4
    for (; offset < limit; ++offset) {
      if (!ascii_[static_cast<unsigned char>(text[offset])]) {
        break;
      }
    }
    return offset;
  }

  bool read_wide(std::string_view text, std::size_t& offset) const {
    std::size_t after = offset;
    const bool member = run_.set.contains(next_code_point(text, after));
    offset = member ? after : offset;
    return member;
  }

  Run run_;
  std::array<bool, 256> ascii_{};
  bool takes_printable_ = false;  ///< Every ASCII character from the space on.
};

/// Runs from the start of the text.
class ChainMatcher final : public Matcher {
 public:
  explicit ChainMatcher(Chain chain) : at_end_(chain.at_end) {
    readers_.reserve(chain.runs.size());
    for (Run& run : chain.runs) {
      readers_.emplace_back(std::move(run));
    }
  }

  [[nodiscard]] Match matches(std::string_view text) const override {
    std::size_t offset = 0;
    for (const RunReader& reader : readers_) {
      if (!reader.read(text, offset)) {
        return Match::kNo;
      }
    }
    return to_match(!at_end_ || offset == text.size());
  }

 private:
  std::vector<RunReader> readers_;
  bool at_end_;
};

}  // namespace

std::unique_ptr<Matcher> make_simple_matcher(const Tree& tree) {
  Chain chain;
  if (!append(tree, tree.root, chain)) {
    return nullptr;
  }
  trim(chain);
  if (std::all_of(chain.runs.begin(), chain.runs.end(), is_literal)) {
    return std::make_unique<LiteralMatcher>(chain);
  }
  if (!chain.at_start && !chain.at_end && chain.runs.size() == 1 && chain.runs[0].min == 1) {
    // One character anywhere comes after a run of others.
    chain.runs.insert(chain.runs.begin(), {chain.runs[0].set.complement(), 0, kUnlimited});
    chain.at_start = true;
  }
  if (!chain.at_start || chain.runs.size() > kMaxRuns || !is_one_pass(chain.runs)) {
    return nullptr;
  }
  return std::make_unique<ChainMatcher>(std::move(chain));
}

}  // namespace semproof::regex
