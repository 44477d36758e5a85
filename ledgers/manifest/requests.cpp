#include "ledgers/manifest/requests.h"

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::manifest {
namespace {

/// A word for the star that no key has a part in.
std::string filler_for(const std::vector<std::string>& keys) {
  std::string filler = "example";
  while (any_of(keys, [&](const std::string& key) { return contains(key, filler); })) {
    filler += '2';
  }
  // Nor may a pattern reach into it from either side, as "./e*" and "./*le" would.
  const bool touches = any_of(keys, [](const std::string& key) {
    const std::size_t star = key.find('*');
    return star != std::string::npos &&
           ((star > 0 && is_word_character(key[star - 1])) || is_word_character(key[star + 1]));
  });
  return touches ? "~" + filler + "~" : filler;
}

/// What the star of a target such as "dist/*/*.js" must stand for to give this file.
std::optional<std::string> star_for(std::string_view target, std::string_view file) {
  const std::size_t stars = count_of(target, [](char letter) { return letter == '*'; });
  const std::size_t first = target.find('*');
  if (stars == 0 || file.size() < target.size() || !file.starts_with(target.substr(0, first))) {
    return std::nullopt;
  }
  const std::string star(file.substr(first, (file.size() - target.size() + stars) / stars));
  return replace_all(target, "*", star) == file ? std::optional(star) : std::nullopt;
}

}  // namespace

// Which patterns match a subpath depends on the longest of their prefixes that it starts with, the
// longest of their suffixes that it ends with, and whether the two leave room for a star. So each
// prefix is joined to each suffix: with a filler, directly, and overlapping ("./a/" and "/b" also
// give "./a/b", which "./a/*" and "./*/b" match, and "./a/*/b" does not).
std::optional<std::vector<std::string>> telling_subpaths(const ExportMap& one,
                                                         const ExportMap& other) {
  std::vector<std::string> subpaths = one.subpaths();
  append(subpaths, other.subpaths());
  std::vector<std::string> patterns = one.patterns();
  append(patterns, other.patterns());
  sort_distinct(subpaths);
  sort_distinct(patterns);

  std::set<std::string> prefixes;
  std::set<std::string> suffixes{"", ".js", ".json"};
  for (const std::string& pattern : patterns) {
    const std::string prefix = pattern.substr(0, pattern.find('*'));
    prefixes.insert(prefix.starts_with("./") ? prefix : "./");
    suffixes.insert(pattern.substr(prefix.size() + 1));
  }
  if (patterns.size() * prefixes.size() * suffixes.size() > kMaxPatternWork) {
    return std::nullopt;
  }
  std::vector<std::string> keys = subpaths;
  append(keys, patterns);
  const std::string filler = filler_for(keys);
  std::vector<std::string> tight;
  for (const std::string& prefix : prefixes) {
    for (const std::string& suffix : suffixes) {
      subpaths.push_back(prefix + filler + suffix);
      for (std::size_t shared = 0; shared <= suffix.size(); ++shared) {
        if (prefix.ends_with(suffix.substr(0, shared))) {
          tight.push_back(prefix + suffix.substr(shared));
        }
      }
    }
  }
  // No file has an empty name, or one that is all extension.
  std::erase_if(tight, [](const std::string& subpath) {
    return subpath.ends_with('/') || contains(subpath, "//") || contains(subpath, "/.");
  });
  append(subpaths, std::move(tight));
  return subpaths;
}

std::vector<std::string> subpaths_of_files(const Target& target,
                                           const std::vector<std::string>& files) {
  std::vector<std::string> subpaths;
  if (target.answer == Answer::kFile && contains(target.key, "*")) {
    for (const std::string& file : files) {
      if (const auto star = star_for(std::string_view(target.text).substr(2), file)) {
        subpaths.push_back(replace_all(target.key, "*", *star));
      }
    }
  }
  return subpaths;
}

std::vector<std::string> subpaths_of_files(const ExportMap& map,
                                           const std::vector<std::string>& files) {
  std::vector<std::string> subpaths;
  for (const Target& target : map.targets()) {
    append(subpaths, subpaths_of_files(target, files));
  }
  sort_distinct(subpaths);
  return subpaths;
}

// A condition that nobody has asked about yet is answered with no, and the same answers with a yes
// in its place wait for a later round. So only conditions that can matter are ever varied.
bool for_each_condition_set(const std::function<void(const ConditionTest&)>& resolve,
                            const std::function<void(const std::vector<std::string>&)>& report) {
  using Answers = std::map<std::string, bool>;
  std::deque<Answers> waiting;
  for (const bool node : {true, false}) {
    for (const bool import : {true, false}) {
      waiting.push_back({{"node", node}, {"import", import}, {"require", !import}});
    }
  }
  for (std::size_t rounds = 0; !waiting.empty(); waiting.pop_front()) {
    if (++rounds > kMaxConditionSets) {
      return false;
    }
    Answers& answers = waiting.front();
    resolve([&](const std::string& condition) {
      const auto [answer, is_new] = answers.emplace(condition, false);
      if (is_new && waiting.size() <= kMaxConditionSets) {
        waiting.push_back(answers);
        waiting.back()[condition] = true;
      }
      return answer->second;
    });
    std::vector<std::string> conditions;
    for (const auto& [condition, held] : answers) {
      if (held) {
        conditions.push_back(condition);
      }
    }
    report(conditions);
  }
  return true;
}

}  // namespace semproof::manifest
