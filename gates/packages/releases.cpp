#include "gates/packages/releases.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "gates/config/sections/release.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/encoding.h"
#include "validator/document/reader.h"

namespace semproof::changeset {
namespace {

constexpr const char* kNamedTag = "{name}@{version}";
constexpr const char* kPlainTag = "v{version}";

/// Whether `next` can be the very next version after `last`, as 1.3.0 and 2.0.0-rc.1 are of 1.2.5.
bool follows(const Version& next, const Version& last) {
  const Version numbers{next.major, next.minor, next.patch};
  return next == last || any_of(std::array{Level::kPatch, Level::kMinor, Level::kMajor},
                                [&](Level level) { return last.bumped(level) == numbers; });
}

/// The versions that head the sections of the package's CHANGELOG.md.
std::vector<Version> changelog_of(const Package& package, const FileTree& tree) {
  const std::string path = join_path(package.folder, "CHANGELOG.md");
  std::string text;
  try {
    text = tree.exists(path) ? decode_text(tree.read(path), path) : "";
  } catch (const Error&) {
    // A partial clone may lack its text. That there is one says that something was released.
    return {Version{}};
  }
  std::vector<Version> versions;
  for (const std::string_view line : words(text, "\r\n")) {
    // Changesets writes `## 1.2.3`, and other tools `## [1.2.3] - 2026-01-31`.
    const std::vector<std::string_view> heading =
        line.starts_with('#') ? words(line, "# []()") : std::vector<std::string_view>();
    if (const auto version = heading.empty() ? std::nullopt : Version::parse(heading.front())) {
      versions.push_back(*version);
    }
  }
  return versions;
}

/// The latest commit up to `end` that gave the package this version or took it away; empty if there
/// is none. `statuses` are git's letters for what the commit may have done to its package.json.
std::string last_version_change(const GitRepository& repository, const Package& package,
                                const Version& version, const std::string& end,
                                const std::string& statuses) {
  const std::string line =
      R"("version" *: *")" + replace_all(version.to_string(), ".", "\\.") + "\"";
  return std::string(
      trim(repository
               .try_run({"log", "--first-parent", "--max-count=1", "--no-patch", "--format=%H",
                         "--diff-filter=" + statuses, "--pickaxe-regex", "-S" + line, end, "--",
                         ":(literal)" + package.location.file})
               .value_or("")));
}

}  // namespace

std::optional<Version> real_version(const Package& package) {
  const std::optional<Version> version = Version::parse_loosely(package.version);
  return version && version->major + version->minor + version->patch > 0 ? version : std::nullopt;
}

ReleaseHistory::ReleaseHistory(const Branch& branch, const Workspace& workspace,
                               const Config& config)
    : repository_(branch.repository),
      before_(branch.before),
      after_(branch.after),
      base_(branch.base),
      head_(branch.head),
      patterns_(config.get<ReleaseSettings>().tags),
      members_(workspace.packages) {}

LastRelease ReleaseHistory::last(const Package& package, Current current) {
  const std::optional<Version> version = real_version(package);
  std::vector<ReleaseTag> tags = tags_of(package);
  std::erase_if(tags, [&](const ReleaseTag& tag) {
    if (version && !tag.is_shared) {
      return current == Current::kExcluded ? tag.version >= *version : tag.version > *version;
    }
    // With no number to go by, history tells which tags are in the past.
    return !is_ancestor(tag) || (current == Current::kExcluded && tag.commit == head_);
  });
  const Version highest = tags.empty() ? Version{} : tags.back().version;
  if (version && highest != *version && (tags.empty() || !tags.back().is_shared)) {
    if (std::optional<ReleaseTag> lost = untagged_release(package, current, highest)) {
      tags.push_back(*std::move(lost));
    }
  }
  if (tags.empty()) {
    const auto is_earlier = [&](const Version& listed) { return !version || listed < *version; };
    if (may_lack_tags()) {
      return {Past::kUnfetched};
    }
    const bool was_released =
        any_of(changelog_of(package, *after_), is_earlier) || has_only_unknown_tags();
    return {was_released ? Past::kUntagged : Past::kNever};
  }
  // From 1.0.0 to 2.0.1 a break is allowed, and from the 2.0.0 that was not fetched it is not.
  const bool is_recent =
      !version || tags.back().is_shared || follows(*version, tags.back().version);
  if (!is_recent && may_lack_tags()) {
    return {Past::kUnfetched};
  }
  // Nor is it allowed from a 2.0.0 that the changelog lists, and that nobody tagged.
  const auto is_skipped = [&](const Version& listed) {
    return listed.prerelease.empty() && listed < *version &&
           level_between(tags.back().version, listed) > Level::kPatch;
  };
  if (!is_recent && any_of(changelog_of(package, *after_), is_skipped)) {
    return {Past::kUntagged};
  }
  const auto stable = std::find_if(tags.rbegin(), tags.rend(), [](const ReleaseTag& tag) {
    return tag.version.prerelease.empty();
  });
  return {Past::kTagged, stable == tags.rend() ? tags.back() : *stable, is_recent};
}

std::optional<ReleaseTag> ReleaseHistory::current(const Package& package) {
  const std::optional<Version> version = real_version(package);
  const ReleaseTag* found = first_of(tags_of(package), [&](const ReleaseTag& tag) {
    return tag.version == version && (!tag.is_shared || is_ancestor(tag));
  });
  return found == nullptr ? std::nullopt : std::optional(*found);
}

std::optional<ReleaseTag> ReleaseHistory::overtaking(const Package& package) {
  const std::optional<Version> version = real_version(package);
  const std::vector<ReleaseTag>& tags = tags_of(package);
  // 5.0.0-alpha.1 may well be tagged in the past of 4.9.0.
  const auto found = std::find_if(tags.rbegin(), tags.rend(), [&](const ReleaseTag& tag) {
    return version && !tag.is_shared && tag.version > *version && tag.version.prerelease.empty() &&
           is_ancestor(tag);
  });
  return found == tags.rend() ? std::nullopt : std::optional(*found);
}

bool ReleaseHistory::is_unreleased(const Package& package) {
  const auto was_released = [this](const Package& each) {
    const std::optional<Version> version = Version::parse_loosely(each.version);
    return any_of(tags_of(each), [&](const ReleaseTag& tag) {
      return tag.is_shared || !real_version(each) || tag.version <= version || is_ancestor(tag);
    });
  };
  return package.location.file.ends_with("package.json") && !was_released(package) &&
         any_of(members_, was_released) && !may_lack_tags() &&
         changelog_of(package, *before_).empty() && !had_another_version(package);
}

bool ReleaseHistory::had_another_version(const Package& package) {
  return real_version(package) &&
         !last_version_change(repository_, package, *real_version(package), base_, "M").empty();
}

bool ReleaseHistory::has_tags() {
  return any_of(members_, [this](const Package& each) { return !tags_of(each).empty(); });
}

ReleaseTag ReleaseHistory::latest_of(const std::vector<ReleaseTag>& tags) {
  std::vector<std::string> commits = mapped(tags, [](const ReleaseTag& tag) { return tag.commit; });
  sort_distinct(commits);
  if (commits.size() > 1) {
    // No commit comes before its descendant, even if the clocks were wrong or equal.
    commits.front() = trim(repository_.run({"rev-list", "--date-order", "--max-count=1", "--stdin"},
                                           join(commits, "\n") + "\n"));
  }
  return *std::ranges::find(tags, commits.front(), &ReleaseTag::commit);
}

const std::vector<ReleaseTag>& ReleaseHistory::tags_of(const Package& package) {
  if (const auto known = tags_by_package_.find(package.name); known != tags_by_package_.end()) {
    return known->second;
  }
  std::vector<std::string> patterns = patterns_;
  if (patterns.empty()) {
    patterns.emplace_back(kNamedTag);
    // Beside named tags, `v1.2.3` in a workspace is from the time when it was one package.
    if (members_.size() <= 1 || !has_named_tags()) {
      patterns.emplace_back(kPlainTag);
    }
  }
  std::vector<ReleaseTag> tags;
  for (const std::string& pattern : patterns) {
    append(tags, matching(pattern, package));
  }
  std::ranges::stable_sort(tags, {}, &ReleaseTag::version);
  if (tags.empty() && patterns_.empty()) {
    tags = own_plain_tags(package);
  }
  return tags_by_package_[package.name] = std::move(tags);
}

std::vector<ReleaseTag> ReleaseHistory::own_plain_tags(const Package& package) {
  std::vector<ReleaseTag> tags = matching(kPlainTag, package);
  std::erase_if(tags, [&](const ReleaseTag& tag) { return tag.version > real_version(package); });
  std::ranges::stable_sort(tags, {}, &ReleaseTag::version);
  // It may have been at the root then.
  const auto had_its_version = [&](const std::string& file) {
    const std::optional<std::string> text =
        repository_.try_run({"cat-file", "blob", tags.back().commit + ":" + file});
    try {
      const Package then = text ? read_package(read_document(*text, file)) : Package{};
      return then.name == package.name && real_version(then) == tags.back().version;
    } catch (const InputError&) {
      return false;
    }
  };
  if (tags.empty() ||
      !(had_its_version(package.location.file) || had_its_version("package.json"))) {
    return {};
  }
  std::ranges::for_each(tags, [](ReleaseTag& tag) { tag.is_shared = false; });
  return tags;
}

bool ReleaseHistory::has_only_unknown_tags() {
  return !has_tags() && any_of(commits_by_tag(), [this](const auto& entry) {
    const std::string_view name = entry.first;
    const std::size_t digit = name.find_first_of("0123456789", name.rfind('/') + 1);
    // With an `@`, it names another package.
    return digit != std::string_view::npos && !contains(name, "@") &&
           Version::parse(name.substr(digit)) && is_ancestor({entry.first});
  });
}

std::vector<ReleaseTag> ReleaseHistory::matching(const std::string& pattern,
                                                 const Package& package) {
  const std::vector<std::string> sides = mapped(split(pattern, "{version}"), [&](auto side) {
    return replace_all(replace_all(side, "{folder}", file_name(package.folder)), "{name}",
                       package.name);
  });
  const bool is_shared =
      members_.size() > 1 && !contains(pattern, "{name}") && !contains(pattern, "{folder}");
  std::vector<ReleaseTag> tags;
  const std::map<std::string, std::string>& all = commits_by_tag();
  for (auto at = all.lower_bound(sides[0]); at != all.end() && at->first.starts_with(sides[0]);
       ++at) {
    std::string_view number = std::string_view(at->first).substr(sides[0].size());
    if (number.ends_with(sides[1])) {
      number.remove_suffix(sides[1].size());
      if (const std::optional<Version> version = Version::parse(number)) {
        tags.push_back({at->first, at->second, *version, is_shared});
      }
    }
  }
  return tags;
}

std::optional<ReleaseTag> ReleaseHistory::untagged_release(const Package& package, Current current,
                                                           const Version& tagged) {
  if (members_.size() < 2 || package.is_private ||
      !package.location.file.ends_with("package.json")) {
    return std::nullopt;
  }
  const Version now = *real_version(package);
  std::vector<Version> listed = changelog_of(package, *after_);
  std::erase_if(listed, [&](const Version& version) {
    return version <= tagged || version > now || (version == now && current == Current::kExcluded);
  });
  if (listed.empty() || latest_publish(current).empty() || may_lack_tags()) {
    return std::nullopt;
  }
  std::ranges::sort(listed, std::greater<>());
  // The highest may be newer than that publish, and then it is the one below it, or none.
  listed.resize(std::min<std::size_t>(listed.size(), 2));
  for (const Version& version : listed) {
    const std::string commit =
        last_version_change(repository_, package, version, latest_publish(current), "AM");
    if (!commit.empty()) {
      return ReleaseTag{fmt::format("{} at {}", version.to_string(), commit.substr(0, 7)), commit,
                        version};
    }
  }
  return std::nullopt;
}

const std::string& ReleaseHistory::latest_publish(Current current) {
  if (!latest_publish_.contains(current)) {
    std::vector<ReleaseTag> latest;
    for (const Package& member : members_) {
      const std::vector<ReleaseTag>& tags = tags_of(member);
      const auto past = std::find_if(tags.rbegin(), tags.rend(), [&](const ReleaseTag& tag) {
        return is_ancestor(tag) && (current == Current::kIncluded || tag.commit != head_);
      });
      if (past != tags.rend()) {
        latest.push_back(*past);
      }
    }
    latest_publish_[current] = latest.empty() ? "" : latest_of(latest).commit;
  }
  return latest_publish_.at(current);
}

bool ReleaseHistory::has_named_tags() {
  if (!has_named_tags_) {
    has_named_tags_ = any_of(
        members_, [this](const Package& each) { return !matching(kNamedTag, each).empty(); });
  }
  return *has_named_tags_;
}

const std::map<std::string, std::string>& ReleaseHistory::commits_by_tag() {
  if (!commits_by_tag_) {
    commits_by_tag_.emplace();
    // It fails where there is no tag. An annotated tag has a second line, `NAME^{}`, for its
    // commit.
    const std::string output =
        repository_.try_run({"show-ref", "--tags", "--dereference"}).value_or("");
    for (const std::string_view line : split_lines(output)) {
      const std::size_t space = line.find(' ');
      std::string_view name = line.substr(space + 1);
      consume(name, "refs/tags/");
      name.remove_suffix(name.ends_with("^{}") ? 3 : 0);
      (*commits_by_tag_)[std::string(name)] = line.substr(0, space);
    }
  }
  return *commits_by_tag_;
}

bool ReleaseHistory::is_ancestor(const ReleaseTag& tag) {
  if (!ancestors_) {
    const std::string output = repository_.run(
        {"for-each-ref", "--format=%(refname:lstrip=2)", "--merged=" + head_, "refs/tags"});
    const std::vector<std::string_view> names = split_lines(output);
    ancestors_.emplace(names.begin(), names.end());
  }
  return ancestors_->contains(tag.name);
}

bool ReleaseHistory::may_lack_tags() {
  if (!may_lack_tags_) {
    may_lack_tags_ =
        repository_.is_shallow() ||
        contains(repository_.try_run({"config", "remote.origin.tagOpt"}).value_or(""), "--no-tags");
  }
  return *may_lack_tags_;
}

}  // namespace semproof::changeset
