// Three forces raise a package's level: its dependencies leaving their ranges, its fixed group and
// its linked group. Each can set off the others, so they take turns until none has anything to add.
// Levels only rise, which is why that ends.

#include "ledgers/changeset/release_plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <set>

#include "ledgers/changeset/range.h"
#include "validator/base/error.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::changeset {
namespace {

constexpr std::string_view kWorkspace = "workspace:";

bool contains(const std::vector<std::string>& names, const std::string& name) {
  return std::ranges::find(names, name) != names.end();
}

Version version_of(const Package& package) {
  if (std::optional<Version> version = Version::parse(package.version)) {
    return *version;
  }
  throw InputError(package.location,
                   fmt::format("the version {} of {} is not a semantic version",
                               quote(package.version), package.name),
                   "write it as MAJOR.MINOR.PATCH");
}

bool is_folder_of(std::string_view path, const Package& package) {
  consume(path, "./");
  return path == package.folder;
}

/// Whether a range means the package in this workspace, and not one from a registry.
bool is_local(std::string_view range, const Package& package, const Settings& settings) {
  if (consume(range, kWorkspace)) {
    if (range == "*" || range == "^" || range == "~" || is_folder_of(range, package)) {
      return true;
    }
  } else if (settings.workspace_ranges_only) {
    return false;
  }
  const std::optional<Range> parsed = Range::parse(range);
  const std::optional<Version> version = Version::parse(package.version);
  return parsed && version && parsed->allows(*version);
}

/// Where a package lists another more than once, the last list decides.
bool depends_locally(const Package& dependant, const Package& package, const Settings& settings) {
  const Dependency* deciding = nullptr;
  for (const Dependency& dependency : dependant.dependencies) {
    const bool is_link =
        dependency.kind == DependencyKind::kDevelopment &&
        (dependency.range.starts_with("link:") || dependency.range.starts_with("file:"));
    if (dependency.name == package.name && !is_link) {
      deciding = &dependency;
    }
  }
  return deciding != nullptr && is_local(deciding->range, package, settings);
}

class Planner {
 public:
  Planner(std::span<const Package> packages, const Settings& settings) : settings_(settings) {
    for (const Package& package : packages) {
      entries_.emplace(package.name, Entry{.package = &package});
    }
    for (auto& [name, dependant] : entries_) {
      for (const Dependency& dependency : dependant.package->dependencies) {
        Entry* entry = find(dependency.name);
        if (entry != nullptr && depends_locally(*dependant.package, *entry->package, settings) &&
            (entry->dependants.empty() || entry->dependants.back() != &dependant)) {
          entry->dependants.push_back(&dependant);
        }
      }
    }
  }

  void add(const Changeset& changeset) {
    if (settings_.has_prereleased(changeset)) {
      return;
    }
    for (const Bump& bump : changeset.bumps) {
      if (Entry* entry = find(bump.package); entry != nullptr && !skips(*entry)) {
        entry->release.changesets.push_back(changeset.id());
        entry->is_considered = true;
        raise(*entry, bump.level, "changeset");
      }
    }
  }

  std::map<std::string, Release> finish() {
    do {
      changed_ = false;
      follow_dependants();
      for (const Settings::Group& group : settings_.fixed) {
        align(group, true);
      }
      for (const Settings::Group& group : settings_.linked) {
        align(group, false);
      }
    } while (changed_);

    mark_considered();
    std::map<std::string, Release> releases;
    for (auto& [name, entry] : entries_) {
      if (settings_.pre && settings_.pre->exiting && leaves_pre_mode(entry)) {
        raise(entry, Level::kPatch, "leaves pre mode");
      }
      if (entry.release.level != Level::kNone) {
        entry.release.next = next_version(entry).to_string();
        releases.emplace(name, entry.release);
      }
    }
    return releases;
  }

 private:
  struct Entry {
    const Package* package;
    std::vector<Entry*> dependants;
    Release release;
    std::optional<Version> group_version;  ///< The group's highest, from which a member goes on.
    /// Whether the tool has it in its plan, if only at the level none.
    bool is_considered = false;

    [[nodiscard]] Version from() const {
      return group_version ? *group_version : version_of(*package);
    }
  };

  Entry* find(const std::string& name) {
    const auto found = entries_.find(name);
    return found == entries_.end() ? nullptr : &found->second;
  }

  [[nodiscard]] bool skips(const Entry& entry) const { return settings_.skips(*entry.package); }

  bool raise(Entry& entry, Level level, std::string cause) {
    if (level <= entry.release.level) {
      return false;
    }
    entry.release.level = level;
    entry.release.cause = std::move(cause);
    changed_ = true;
    return true;
  }

  std::vector<Entry*> members(const Settings::Group& group) {
    std::vector<Entry*> found;
    for (const std::string& name : group) {
      if (Entry* entry = find(name); entry != nullptr && !entry->package->version.empty()) {
        found.push_back(entry);
      }
    }
    return found;
  }

  /// The number after the tag in the next prerelease, which a group shares.
  std::uint64_t next_counter(Entry& entry) {
    std::vector<Entry*> sharing{&entry};
    for (const auto* groups : {&settings_.fixed, &settings_.linked}) {
      for (const Settings::Group& group : *groups) {
        if (contains(group, entry.package->name)) {
          sharing = members(group);
        }
      }
    }
    std::uint64_t counter = 0;
    for (const Entry* member : sharing) {
      const std::vector<std::string> tag = version_of(*member->package).prerelease;
      if (const auto number = tag.size() > 1 ? parse_version_number(tag[1]) : std::nullopt) {
        counter = std::max(counter, *number + 1);
      }
    }
    return counter;
  }

  /// Whether the end of pre mode gives the package a release, even if nothing else does.
  bool leaves_pre_mode(Entry& entry) {
    if (!skips(entry)) {
      return next_counter(entry) != 0;
    }
    // Changesets 2 overlooks here that a package is skipped, unless it has met the package already.
    if (settings_.edition == Edition::kThree || entry.is_considered ||
        entry.package->version.empty()) {
      return false;
    }
    const auto lists = [&](const Settings::Group& group) {
      return contains(group, entry.package->name);
    };
    const bool is_grouped =
        std::ranges::any_of(settings_.fixed, lists) || std::ranges::any_of(settings_.linked, lists);
    return !is_grouped || next_counter(entry) != 0;
  }

  /// The tool also plans, at the level none, each skipped dependant of what it plans, and each
  /// package whose range for development is left.
  void mark_considered() {
    std::deque<Entry*> waiting;
    for (auto& [name, entry] : entries_) {
      if (entry.is_considered || entry.release.level != Level::kNone) {
        waiting.push_back(&entry);
      }
    }
    for (; !waiting.empty(); waiting.pop_front()) {
      Entry& planned = *waiting.front();
      const auto is_left = [&](const Dependency& dependency) {
        return dependency.name == planned.package->name && planned.release.level != Level::kNone &&
               (settings_.always_bumps_dependants || leaves(dependency.range, planned));
      };
      for (Entry* dependant : planned.dependants) {
        if (!dependant->is_considered &&
            (skips(*dependant) || std::ranges::any_of(dependant->package->dependencies, is_left))) {
          dependant->is_considered = true;
          waiting.push_back(dependant);
        }
      }
    }
  }

  Version next_version(Entry& entry) {
    Version next = entry.from().bumped(entry.release.level);
    if (settings_.in_pre_mode()) {
      next.prerelease = {settings_.pre->tag, std::to_string(next_counter(entry))};
    }
    return next;
  }

  /// Whether the entry's next version falls outside a dependant's range.
  bool leaves(std::string_view range, Entry& entry) {
    std::string published(range);
    if (consume(range, kWorkspace)) {
      const std::string from = entry.from().to_string();
      const bool exact = range == "*" || is_folder_of(range, *entry.package);
      published = exact ? from : std::string(range) + (range == "^" || range == "~" ? from : "");
    }
    const std::optional<Range> parsed = Range::parse(published);
    return !parsed || !parsed->allows(next_version(entry));
  }

  Level level_for(const Dependency& dependency, Entry& released) {
    if (dependency.kind == DependencyKind::kDevelopment || dependency.range.empty()) {
      return Level::kNone;
    }
    const bool out_of_range = leaves(dependency.range, released);
    if (settings_.edition == Edition::kTwo && dependency.kind == DependencyKind::kPeer &&
        released.release.level > Level::kPatch &&
        (out_of_range || !settings_.peers_only_when_out_of_range)) {
      return Level::kMajor;
    }
    return out_of_range || settings_.always_bumps_dependants ? Level::kPatch : Level::kNone;
  }

  void follow_dependants() {
    std::deque<Entry*> waiting;
    for (auto& [name, entry] : entries_) {
      if (entry.release.level != Level::kNone) {
        waiting.push_back(&entry);
      }
    }
    for (; !waiting.empty(); waiting.pop_front()) {
      Entry& released = *waiting.front();
      const std::string& name = released.package->name;
      for (Entry* dependant : released.dependants) {
        for (const Dependency& dependency : dependant->package->dependencies) {
          if (dependency.name == name && !skips(*dependant) &&
              raise(*dependant, level_for(dependency, released), "depends on " + name)) {
            waiting.push_back(dependant);
          }
        }
      }
    }
  }

  void align(const Settings::Group& group, bool fixed) {
    const std::vector<Entry*> entries = members(group);
    Level level = Level::kNone;
    for (const Entry* entry : entries) {
      level = std::max(level, entry->release.level);
    }
    if (level == Level::kNone) {
      return;
    }
    Version highest = version_of(*entries.front()->package);
    for (const Entry* entry : entries) {
      highest = std::max(highest, version_of(*entry->package));
    }
    for (Entry* entry : entries) {
      if (fixed ? !skips(*entry) : entry->release.level != Level::kNone) {
        raise(*entry, level, fixed ? "fixed group" : "linked group");
        // A package in groups of both kinds goes on from the higher of their versions.
        if (entry->from() < highest) {
          entry->group_version = highest;
          changed_ = true;
        }
      }
    }
  }

  const Settings& settings_;
  std::map<std::string, Entry> entries_;
  bool changed_ = false;
};

Level highest_in(const Settings::Group& group, const std::map<std::string, Level>& levels) {
  Level highest = Level::kNone;
  for (const std::string& name : group) {
    if (const auto found = levels.find(name); found != levels.end()) {
      highest = std::max(highest, found->second);
    }
  }
  return highest;
}

}  // namespace

bool Settings::has_prereleased(const Changeset& changeset) const {
  return in_pre_mode() &&
         (changeset.id().starts_with("pre/") || contains(pre->released, changeset.id()));
}

bool Settings::ignores(const std::string& name) const { return contains(ignored, name); }

bool Settings::skips(const Package& package) const {
  return ignores(package.name) || package.version.empty() ||
         (package.is_private && !versions_private_packages);
}

std::map<std::string, Release> plan_releases(std::span<const Package> packages,
                                             const Settings& settings,
                                             std::span<const Changeset> changesets) {
  Planner planner(packages, settings);
  for (const Changeset& changeset : changesets) {
    planner.add(changeset);
  }
  return planner.finish();
}

std::vector<SkippedDependency> skipped_dependencies(std::span<const Package> packages,
                                                    const Settings& settings) {
  std::map<std::string_view, const Package*> skipped;
  for (const Package& package : packages) {
    if (settings.skips(package)) {
      skipped.emplace(package.name, &package);
    }
  }
  std::vector<SkippedDependency> found;
  for (const Package& package : packages) {
    if (package.is_private || settings.skips(package)) {
      continue;
    }
    // Where a package lists another more than once, the last list decides.
    std::map<std::string_view, std::string_view> ranges;
    for (const Dependency& dependency : package.dependencies) {
      if (dependency.kind != DependencyKind::kDevelopment && skipped.contains(dependency.name)) {
        ranges[dependency.name] = dependency.range;
      }
    }
    for (const auto& [name, range] : ranges) {
      if (is_local(range, *skipped.at(name), settings)) {
        found.push_back({&package, skipped.at(name)});
      }
    }
  }
  return found;
}

std::map<std::string, Level> declared_levels(std::span<const Package> packages,
                                             const Settings& settings,
                                             std::span<const Changeset> changesets) {
  std::set<std::string_view> skipped;
  for (const Package& package : packages) {
    if (settings.skips(package)) {
      skipped.insert(package.name);
    }
  }
  std::map<std::string, Level> named;
  for (const Changeset& changeset : changesets) {
    for (const Bump& bump : changeset.bumps) {
      // A bump of an ignored package is never made, so it lifts nothing.
      const Level level = settings.ignores(bump.package) ? Level::kNone : bump.level;
      named[bump.package] = std::max(named[bump.package], level);
    }
  }
  // What a changeset says of a skipped package stays its declaration, but no release is made of it,
  // so it neither lifts a group nor is lifted by one.
  std::map<std::string, Level> levels = named;
  std::erase_if(levels, [&](const auto& entry) { return skipped.contains(entry.first); });
  for (const Settings::Group& group : settings.fixed) {
    const Level highest = highest_in(group, levels);
    for (const std::string& name : group) {
      if (highest != Level::kNone && !skipped.contains(name)) {
        levels[name] = highest;
      }
    }
  }
  for (const Settings::Group& group : settings.linked) {
    const Level highest = highest_in(group, levels);
    for (const std::string& name : group) {
      if (const auto found = levels.find(name);
          found != levels.end() && found->second != Level::kNone) {
        found->second = highest;
      }
    }
  }
  levels.merge(named);
  return levels;
}

}  // namespace semproof::changeset
