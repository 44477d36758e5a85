// A pattern with groups is matched without backtracking. Each part takes the set of offsets at
// which it may start, and gives the set at which it may end. Against "ab", `?(a)` takes {0} to {0,
// 1}, and `b` takes that to {2}, which is the end. Only `!(...)` must try each start on its own.

#include "gates/packages/pattern.h"

#include <fmt/core.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "gates/workspace/glob.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/writer.h"

namespace semproof::changeset {
namespace {

// Each level of `!(` or `*(` multiplies the work by the length of the name.
constexpr int kMaxDepth = 3;
constexpr std::size_t kMaxBytes = 1024;
constexpr std::string_view kOperators = "@?*+!";

enum class PartKind : std::uint8_t {
  kLiteral,
  kCharacter,  ///< `?` or `[a-z]`.
  kStar,
  kSegments,  ///< `**/`, or a final `**`.
  kOneOf,
  kOptional,
  kAnyNumber,
  kOneOrMore,
  kNot,
};

struct Part {
  PartKind kind = PartKind::kLiteral;
  char literal = 0;
  std::optional<Glob> character{};
  std::vector<std::vector<Part>> choices{};
};

using Parts = std::vector<Part>;
using Offsets = std::vector<bool>;

bool has_group(std::string_view text) {
  return any_of(kOperators, [&](char sign) { return contains(text, std::string{sign, '('}); });
}

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text) {
    if (text.size() > kMaxBytes) {
      refuse(fmt::format("is longer than {} bytes", kMaxBytes));
    }
  }

  /// Up to the end of the text, or the first of `stops`.
  Parts sequence(std::string_view stops = "", int depth = 0) {
    Parts parts;
    while (at_ < text_.size() && stops.find(text_[at_]) == std::string_view::npos) {
      parts.push_back(part(depth));
    }
    return parts;
  }

 private:
  [[noreturn]] void refuse(const std::string& cause) const {
    throw InputError({}, fmt::format("the glob {} {}", quote(utf8_prefix(text_, 200)), cause));
  }

  /// `marks` are what separates the choices, and what closes the group.
  Part group(PartKind kind, std::string_view marks, int depth) {
    if (depth == kMaxDepth) {
      refuse(fmt::format("nests more than {} groups", kMaxDepth));
    }
    Part part{kind};
    do {
      part.choices.push_back(sequence(marks, depth + 1));
      if (at_ == text_.size()) {
        refuse(fmt::format("has a group without its {}", marks.back()));
      }
    } while (text_[at_++] != marks.back());
    return part;
  }

  Part part(int depth) {
    const std::string_view rest = text_.substr(at_);
    const bool starts_segment = at_ == 0 || text_[at_ - 1] == '/';
    const char first = text_[at_++];
    if (const std::size_t sign = kOperators.find(first);
        sign != std::string_view::npos && rest.substr(1).starts_with('(')) {
      ++at_;
      constexpr std::array kKinds{PartKind::kOneOf, PartKind::kOptional, PartKind::kAnyNumber,
                                  PartKind::kOneOrMore, PartKind::kNot};
      return group(kKinds.at(sign), "|)", depth);
    }
    if (first == '{') {
      return group(PartKind::kOneOf, ",}", depth);
    }
    if (starts_segment && (rest == "**" || rest.starts_with("**/"))) {
      at_ += rest == "**" ? 1 : 2;
      return {PartKind::kSegments, rest == "**" ? '\0' : '/'};
    }
    if (first == '*') {
      return {PartKind::kStar};
    }
    if (first == '?' || first == '[') {
      const std::string_view text = rest.substr(0, first == '?' ? 1 : rest.find(']', 2) + 1);
      if (text.empty()) {
        refuse("has a [ without its ]");
      }
      at_ += text.size() - 1;
      return {.kind = PartKind::kCharacter, .character = Glob(text)};
    }
    return {PartKind::kLiteral, first == '\\' && at_ < text_.size() ? text_[at_++] : first};
  }

  std::string_view text_;
  std::size_t at_ = 0;
};

class Walk {
 public:
  explicit Walk(std::string_view name) : name_(name) {}

  [[nodiscard]] Offsets only(std::size_t offset) const {
    Offsets offsets(name_.size() + 1);
    offsets[offset] = true;
    return offsets;
  }

  [[nodiscard]] Offsets through(const Parts& parts, Offsets offsets) const {
    for (const Part& part : parts) {
      offsets = through(part, offsets);
    }
    return offsets;
  }

 private:
  /// Whether `to` gained anything.
  static bool unite(Offsets& to, const Offsets& more) {
    bool gained = false;
    for (std::size_t at = 0; at < to.size(); ++at) {
      gained = gained || (more[at] && !to[at]);
      to[at] = to[at] || more[at];
    }
    return gained;
  }

  [[nodiscard]] Offsets through_any(const Part& group, const Offsets& starts) const {
    Offsets ends(starts.size());
    for (const Parts& choice : group.choices) {
      unite(ends, through(choice, starts));
    }
    return ends;
  }

  [[nodiscard]] Offsets through(const Part& part, const Offsets& starts) const {
    if (part.choices.empty() || part.kind == PartKind::kNot) {
      Offsets ends(starts.size());
      for (std::size_t start = 0; start < starts.size(); ++start) {
        if (starts[start]) {
          mark_ends(part, start, ends);
        }
      }
      return ends;
    }
    Offsets ends = through_any(part, starts);
    if (part.kind == PartKind::kAnyNumber || part.kind == PartKind::kOneOrMore) {
      while (unite(ends, through_any(part, ends))) {
      }
    }
    if (part.kind == PartKind::kAnyNumber || part.kind == PartKind::kOptional) {
      unite(ends, starts);
    }
    return ends;
  }

  void mark_ends(const Part& part, std::size_t start, Offsets& ends) const {
    const std::size_t segment_end = std::min(name_.find('/', start), name_.size());
    if (part.kind == PartKind::kStar || part.kind == PartKind::kNot) {
      const Offsets refused = through_any(part, only(start));
      for (std::size_t end = start; end <= segment_end; ++end) {
        ends[end] = ends[end] || !refused[end];
      }
    } else if (part.kind == PartKind::kSegments) {
      for (std::size_t end = start; end <= name_.size(); ++end) {
        ends[end] = ends[end] || end == start || part.literal == 0 || name_[end - 1] == '/';
      }
    } else if (part.kind == PartKind::kCharacter && start < segment_end) {
      std::size_t end = start;
      next_code_point(name_, end);
      ends[end] = ends[end] || part.character->matches(name_.substr(start, end - start));
    } else if (part.kind == PartKind::kLiteral && name_.substr(start).starts_with(part.literal)) {
      ends[start + 1] = true;
    }
  }

  std::string_view name_;
};

}  // namespace

class Pattern::Matcher {
 public:
  explicit Matcher(std::string_view text) {
    consume(text, "./");
    if (has_group(text)) {
      parts_ = Parser(text).sequence();
    } else {
      plain_.emplace(text);
    }
  }

  [[nodiscard]] bool matches(std::string_view name) const {
    const Walk walk(name);
    return plain_ ? plain_->matches(name) : walk.through(parts_, walk.only(0)).back();
  }

 private:
  std::optional<Glob> plain_;
  Parts parts_;
};

Pattern::Pattern(std::string_view text)
    : is_negated_(text.starts_with('!') && !text.starts_with("!(")),
      matcher_(std::make_shared<Matcher>(text.substr(is_negated_ ? 1 : 0))) {}

bool Pattern::matches(std::string_view name) const { return matcher_->matches(name); }

bool selects(const std::vector<Pattern>& patterns, std::string_view name, Edition edition) {
  for (auto pattern = patterns.rbegin(); pattern != patterns.rend(); ++pattern) {
    if (pattern->matches(name)) {
      return !pattern->is_negated();
    }
  }
  return edition == Edition::kTwo && !patterns.empty() &&
         all_of(patterns, [](const Pattern& each) { return each.is_negated(); });
}

}  // namespace semproof::changeset
