#include "ledgers/manifest/exports.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/schema/uri.h"

namespace semproof::manifest {
namespace {

constexpr std::string_view kSeparators = "/\\";

/// Whether a path has a segment `.`, `..` or `node_modules`, in any case and any URL encoding.
bool has_forbidden_segment(std::string_view path) {
  return any_of(words(path, kSeparators), [](std::string_view segment) {
    const std::string plain = to_lower_ascii(schema::percent_decode(segment));
    return plain == "." || plain == ".." || plain == "node_modules";
  });
}

bool is_valid_target(std::string_view target) {
  return consume(target, "./") && !has_forbidden_segment(target);
}

/// JavaScript moves such keys to the front of an object, so Node refuses them as conditions.
bool is_array_index(const Member& member) {
  constexpr std::int64_t kMaxIndex = 0xFFFF'FFFE;
  const std::optional<std::int64_t> number = parse_integer(member.key);
  return number && *number >= 0 && *number <= kMaxIndex && std::to_string(*number) == member.key;
}

/// The file that a relative URL names: "./a%20b//c.js?raw" is "a b/c.js".
std::string file_of(std::string_view url) {
  const std::string_view path = url.substr(2, url.find_first_of("?#") - 2);
  return schema::percent_decode(join(words(path, kSeparators), "/"));
}

bool encodes_separator(std::string_view url) {
  const std::string lower = to_lower_ascii(url.substr(0, url.find_first_of("?#")));
  return contains(lower, "%2f") || contains(lower, "%5c");
}

/// PACKAGE_TARGET_RESOLVE, for one request.
class TargetResolver {
 public:
  /// `star` is what the star of the key stands for, if the key has one.
  TargetResolver(std::optional<std::string_view> star, const ConditionTest& holds)
      : star_(star), holds_(holds) {}

  [[nodiscard]] Resolution resolve(const Value& target) const {
    if (target.is_object()) {
      return first_condition(target);
    }
    if (!target.items().empty()) {
      return first_fallback(target);
    }
    Resolution result{.answer = Answer::kFile, .position = target.position()};
    if (target.is_null() || target.is_array()) {
      result.answer = Answer::kClosed;
    } else if (!is_valid_target(target.as_string())) {
      result.answer = Answer::kInvalidTarget;
    } else {
      const std::string url = replace_all(target.as_string(), "*", star_.value_or("*"));
      if ((star_ && has_forbidden_segment(*star_)) || encodes_separator(url)) {
        result.answer = Answer::kInvalidSpecifier;
      } else {
        result.file = file_of(url);
      }
    }
    return result;
  }

 private:
  [[nodiscard]] Resolution first_condition(const Value& conditions) const {
    if (any_of(conditions.members(), is_array_index)) {
      return {.answer = Answer::kInvalidMap, .position = conditions.position()};
    }
    for (const Member& member : conditions.members()) {
      const bool is_default = member.key == "default";
      if (!is_default && !holds_(member.key)) {
        continue;
      }
      Resolution result = resolve(member.value);
      if (result.answer != Answer::kUnlisted) {
        if (!is_default) {
          result.route.insert(result.route.begin(), member.key);
        }
        return result;
      }
    }
    return {};
  }

  /// Node steps over fallbacks that are closed or invalid, though not over missing files.
  [[nodiscard]] Resolution first_fallback(const Value& fallbacks) const {
    Resolution last_refusal;
    for (const Value& fallback : fallbacks.items()) {
      Resolution result = resolve(fallback);
      if (result.answer == Answer::kClosed || result.answer == Answer::kInvalidTarget) {
        last_refusal = std::move(result);
      } else if (result.answer != Answer::kUnlisted) {
        return result;
      }
    }
    return last_refusal;
  }

  std::optional<std::string_view> star_;
  const ConditionTest& holds_;
};

void append_targets(const std::string& key, const std::vector<std::string>& route,
                    const Value& target, std::vector<Target>& targets) {
  for (const Member& member : target.members()) {
    std::vector<std::string> inner = route;
    if (member.key != "default") {
      inner.push_back(member.key);
    }
    append_targets(key, inner, member.value, targets);
  }
  for (const Value& fallback : target.items()) {
    append_targets(key, route, fallback, targets);
  }
  if (target.is_object() || !target.items().empty()) {
    return;
  }
  Answer answer = Answer::kClosed;
  if (!target.is_null() && !target.is_array()) {
    answer = is_valid_target(target.as_string()) ? Answer::kFile : Answer::kInvalidTarget;
  }
  targets.push_back({key, route, answer, std::string(target.as_string()), target.position()});
}

/// What the star of a pattern stands for in a subpath: at least one character.
std::optional<std::string_view> match(std::string_view pattern, std::string_view subpath) {
  const std::size_t star = pattern.find('*');
  if (subpath.size() < pattern.size() || !subpath.starts_with(pattern.substr(0, star)) ||
      !subpath.ends_with(pattern.substr(star + 1))) {
    return std::nullopt;
  }
  return subpath.substr(star, subpath.size() - pattern.size() + 1);
}

/// PATTERN_KEY_COMPARE: the longer text before the star wins, and then the longer key.
bool is_more_specific(std::string_view pattern, std::string_view other) {
  return std::pair(pattern.find('*'), pattern.size()) > std::pair(other.find('*'), other.size());
}

}  // namespace

ExportMap::ExportMap(const Value& exports) : position_(exports.position()) {
  const std::size_t paths =
      count_of(exports.members(), [](const Member& member) { return member.key.starts_with('.'); });
  mixes_keys_ = paths != 0 && paths != exports.members().size();
  if (paths == 0) {
    if (exports.is_string() || exports.is_array() || exports.is_object()) {
      subpaths_.emplace(".", exports);
      append_targets(".", {}, exports, targets_);
    }
    return;
  }
  for (const Member& member : exports.members()) {
    const std::size_t stars = count_of(member.key, [](char letter) { return letter == '*'; });
    // No request matches a key with two stars or, since Node 17, a folder such as "./lib/".
    const bool is_path = member.key == "." || member.key.starts_with("./");
    if (stars == 1 || (stars == 0 && is_path && !member.key.ends_with('/'))) {
      (stars == 1 ? patterns_ : subpaths_).insert_or_assign(member.key, member.value);
      append_targets(member.key, {}, member.value, targets_);
    }
  }
}

Resolution ExportMap::resolve(std::string_view subpath, const ConditionTest& holds) const {
  if (mixes_keys_) {
    return {.answer = Answer::kInvalidMap, .position = position_};
  }
  const Entries::value_type* best = nullptr;
  std::optional<std::string_view> star;
  if (const auto exact = subpaths_.find(subpath); exact != subpaths_.end()) {
    best = &*exact;
  } else {
    for (const auto& pattern : patterns_) {
      const std::optional<std::string_view> text = match(pattern.first, subpath);
      if (text && (best == nullptr || is_more_specific(pattern.first, best->first))) {
        best = &pattern;
        star = text;
      }
    }
  }
  if (best == nullptr) {
    return {};
  }
  Resolution result = TargetResolver(star, holds).resolve(best->second);
  result.key = best->first;
  return result;
}

Resolution ExportMap::resolve(std::string_view subpath,
                              const std::vector<std::string>& conditions) const {
  return resolve(subpath, ConditionTest([&](const std::string& condition) {
                   return holds(conditions, condition);
                 }));
}

std::vector<std::string> ExportMap::subpaths() const {
  return mapped(subpaths_, [](const auto& entry) { return entry.first; });
}

std::vector<std::string> ExportMap::patterns() const {
  return mapped(patterns_, [](const auto& entry) { return entry.first; });
}

}  // namespace semproof::manifest
