#include "gates/workspace/glob.h"

#include <algorithm>
#include <span>

#include "gates/workspace/files.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/writer.h"

namespace semproof {
namespace {

constexpr std::size_t kMaxChoices = 1000;
constexpr std::size_t kMaxPatternBytes = 4096;
constexpr std::size_t kNone = std::string_view::npos;

using Segments = std::span<const std::string>;

[[noreturn]] void refuse(std::string_view pattern, const std::string& cause) {
  throw InputError({}, "the glob " + quote(utf8_prefix(pattern, 200)) + " " + cause);
}

/// The index of the `]` that ends the class at `open`.
std::size_t class_end(std::string_view text, std::size_t open) {
  std::size_t at = open + 1;
  if (at < text.size() && (text[at] == '!' || text[at] == '^')) {
    ++at;
  }
  for (const std::size_t first = at; at < text.size() && text[at] != '/'; ++at) {
    if (text[at] == ']' && at > first) {
      return at;
    }
    if (text[at] == '\\') {
      ++at;
    }
  }
  return kNone;
}

/// The `{`, the commas and the `}` of the first group; empty if there is none.
std::vector<std::size_t> first_group(std::string_view text, std::string_view whole) {
  std::vector<std::size_t> marks;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '\\' && ++at == text.size()) {
      refuse(whole, "ends in a backslash");
    } else if (c == '[') {
      at = class_end(text, at);
      if (at == kNone) {
        refuse(whole, "has a [ without its ]");
      }
    } else if (c == '{' || c == ',') {
      if (c == '{') {
        ++depth;
      }
      if (depth == 1) {
        marks.push_back(at);
      }
    } else if (c == '}' && depth > 1) {
      --depth;
    } else if (c == '}' && depth == 1) {
      marks.push_back(at);
      return marks;
    }
  }
  if (depth > 0) {
    refuse(whole, "has a { without its }");
  }
  return marks;
}

void expand_braces(const std::string& text, std::string_view whole,
                   std::vector<std::string>& choices) {
  const std::vector<std::size_t> marks = first_group(text, whole);
  if (marks.empty()) {
    if (choices.size() == kMaxChoices) {
      refuse(whole, "has more than " + std::to_string(kMaxChoices) + " choices");
    }
    choices.push_back(text);
  }
  for (std::size_t index = 1; index < marks.size(); ++index) {
    const std::size_t from = marks[index - 1] + 1;
    expand_braces(text.substr(0, marks.front()) + text.substr(from, marks[index] - from) +
                      text.substr(marks.back() + 1),
                  whole, choices);
  }
}

char32_t next_literal(std::string_view pattern, std::size_t& at) {
  if (pattern[at] == '\\' && at + 1 < pattern.size()) {
    ++at;
  }
  return next_code_point(pattern, at);
}

/// Whether the element at `at`, which is no `*`, accepts the character. Moves past the element.
bool accepts(std::string_view pattern, std::size_t& at, char32_t c) {
  if (pattern[at] == '?') {
    ++at;
    return true;
  }
  const std::size_t end = pattern[at] == '[' ? class_end(pattern, at) : kNone;
  if (end == kNone) {
    return next_literal(pattern, at) == c;
  }
  const bool negated = pattern[at + 1] == '!' || pattern[at + 1] == '^';
  bool found = false;
  for (at += negated ? 2 : 1; at < end;) {
    const char32_t low = next_literal(pattern, at);
    const bool is_range = at + 1 < end && pattern[at] == '-';
    const char32_t high = is_range ? next_literal(pattern, ++at) : low;
    found = found || (low <= c && c <= high);
  }
  at = end + 1;
  return found != negated;
}

// Only the last `*` is ever retried, which is enough and keeps the time quadratic.
bool segment_matches(std::string_view pattern, std::string_view name) {
  std::size_t at = 0;
  std::size_t offset = 0;
  std::size_t star = kNone;
  std::size_t resume = 0;
  while (offset < name.size()) {
    if (at < pattern.size() && pattern[at] == '*') {
      star = ++at;
      resume = offset;
    } else if (at == pattern.size() || !accepts(pattern, at, next_code_point(name, offset))) {
      if (star == kNone) {
        return false;
      }
      next_code_point(name, resume);
      at = star;
      offset = resume;
    }
  }
  return pattern.find_first_not_of('*', at) == kNone;
}

/// Which numbers of the pattern's segments can have been matched by the path so far.
class Progress {
 public:
  explicit Progress(Segments segments) : segments_(segments), reached_(segments.size() + 1) {
    reached_[0] = true;
    skip_stars();
  }

  void step(std::string_view name) {
    reached_.back() = false;
    for (std::size_t index = segments_.size(); index-- > 0;) {
      const bool stars = segments_[index] == "**";
      if (reached_[index] && (stars || segment_matches(segments_[index], name))) {
        reached_[index + 1] = true;
      }
      reached_[index] = reached_[index] && stars;
    }
    skip_stars();
  }

  [[nodiscard]] bool complete() const { return reached_.back(); }
  [[nodiscard]] bool open() const {
    return std::find(reached_.begin(), reached_.end() - 1, true) != reached_.end() - 1;
  }

 private:
  // A final `**` needs one segment at least: `a/**` is what lies below `a`.
  void skip_stars() {
    for (std::size_t index = 0; index + 1 < segments_.size(); ++index) {
      if (reached_[index] && segments_[index] == "**") {
        reached_[index + 1] = true;
      }
    }
  }

  Segments segments_;
  std::vector<bool> reached_;
};

Progress follow(Segments segments, std::string_view path) {
  Progress progress(segments);
  for (const std::string_view name : split(path, '/')) {
    progress.step(name);
  }
  return progress;
}

void walk(const std::string& base, const std::string& path, Segments segments,
          std::vector<std::string>& found) {
  const std::string on_disk = path.empty() ? base : join_path(base, path);
  if (segments.empty()) {
    if (is_file(on_disk)) {
      found.push_back(path);
    }
    return;
  }
  const std::string& segment = segments.front();
  if (!is_glob(segment) && segment.find('\\') == kNone) {
    walk(base, segment.empty() ? "/" : join_path(path, segment), segments.subspan(1), found);
    return;
  }
  if (!is_folder(on_disk)) {
    return;
  }
  if (segment == "**") {
    for (const std::string& file : list_files(on_disk)) {
      if (follow(segments, file).complete()) {
        found.push_back(join_path(path, file));
      }
    }
    return;
  }
  for (const std::string& name : list_folder(on_disk)) {
    if (name != ".git" && name != "node_modules" && segment_matches(segment, name)) {
      walk(base, join_path(path, name), segments.subspan(1), found);
    }
  }
}

}  // namespace

Glob::Glob(std::string_view pattern) : pattern_(pattern) {
  if (pattern.empty() || pattern.size() > kMaxPatternBytes) {
    refuse(pattern,
           pattern.empty() ? "is empty" : "is longer than " + describe_size(kMaxPatternBytes));
  }
  std::vector<std::string> choices;
  expand_braces(pattern_, pattern, choices);
  for (const std::string& choice : choices) {
    std::vector<std::string>& segments = choices_.emplace_back();
    if (choice.starts_with('/')) {
      segments.emplace_back();
    }
    for (const std::string_view segment : split(choice, '/')) {
      if (segment.starts_with("**.")) {
        segments.emplace_back("**");
        segments.emplace_back(segment.substr(1));
      } else if (!segment.empty() && segment != ".") {
        segments.emplace_back(segment);
      }
    }
    if (choice.ends_with('/') || choice.ends_with("/.") || choice == ".") {
      segments.emplace_back("**");
    }
  }
}

bool Glob::matches(std::string_view path) const {
  return std::any_of(choices_.begin(), choices_.end(),
                     [path](const auto& choice) { return follow(choice, path).complete(); });
}

bool Glob::covers(std::string_view path) const {
  const std::vector<std::string_view> names = split(path, '/');
  for (const std::vector<std::string>& choice : choices_) {
    Progress progress(choice);
    if (!choice.empty() && choice.front().empty() && !path.starts_with('/')) {
      progress.step("");
    }
    for (auto name = names.begin(); name != names.end() && progress.open(); ++name) {
      progress.step(*name);
      if (progress.complete()) {
        return true;
      }
    }
  }
  return false;
}

bool Glob::may_match_below(std::string_view folder) const {
  return folder.empty() || folder == "." ||
         std::any_of(choices_.begin(), choices_.end(),
                     [folder](const auto& choice) { return follow(choice, folder).open(); });
}

std::vector<std::string> Glob::expand(const std::string& folder) const {
  std::vector<std::string> found;
  for (const std::vector<std::string>& choice : choices_) {
    walk(folder, "", choice, found);
  }
  sort_distinct(found);
  return found;
}

bool is_glob(std::string_view text) { return text.find_first_of("*?[{") != kNone; }

}  // namespace semproof
