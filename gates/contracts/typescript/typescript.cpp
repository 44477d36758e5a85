#include "gates/contracts/typescript/typescript.h"

#include <fmt/core.h>

#include <algorithm>

#include "gates/config/config.h"
#include "gates/config/sections/typescript.h"
#include "gates/contracts/typescript/conditions.h"
#include "gates/contracts/typescript/dependencies.h"
#include "gates/contracts/typescript/findings.h"
#include "gates/contracts/typescript/inquiry.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::contracts {
namespace {

using typescript::Entry;
using typescript::Inquiry;
using typescript::Layout;
using typescript::named;
using typescript::PackageFacts;

constexpr std::string_view kBehaviourLeftOut = "its types were compared, and its behaviour was not";
/// The name under which witnesses import a file that belongs to no package.
constexpr std::string_view kLooseName = "pkg";

/// The innermost package that holds a file.
const Layout* owner_of(const std::vector<Layout>& layouts, const std::string& path) {
  const Layout* owner = nullptr;
  for (const Layout& layout : layouts) {
    if (is_within(path, layout.folder) &&
        (owner == nullptr || layout.folder.size() > owner->folder.size())) {
      owner = &layout;
    }
  }
  return owner;
}

PackageFacts facts_about(std::vector<PackageFacts>& answers, const std::string& name) {
  const auto found = std::ranges::find(answers, name, &PackageFacts::name);
  return found != answers.end() ? std::move(*found) : PackageFacts{};
}

void note_reading(const std::string& path, bool is_reached, Measurement& result) {
  std::string_view left_out = kBehaviourLeftOut;
  if (typescript::is_declaration_file(path)) {
    left_out = is_reached ? "" : "no entry point leads to it";
  }
  result.readings.push_back({path, std::string(left_out)});
}

void compare_file(const FilePair& file, const Comparison& comparison, Measurement& result) {
  const std::string name(kLooseName);
  const auto layout = [&](const std::string& path) {
    return Layout{name, "", path.empty() ? std::vector<Entry>() : std::vector{Entry{name, path}}};
  };
  std::vector<PackageFacts> answers = typescript::ask(
      {{layout(file.before_path)}, {layout(file.after_path)}, {name}, true}, comparison);
  const std::string& path = file.after_path.empty() ? file.before_path : file.after_path;
  typescript::grade(facts_about(answers, name),
                    {file.name, path, comparison.options.strict, [](const auto&) { return false; }},
                    result);
  note_reading(path, true, result);
}

class PackageComparison {
 public:
  PackageComparison(const Comparison& comparison, Measurement& result)
      : comparison_(comparison), result_(result) {
    std::ranges::copy_if(comparison.changes.paths(), std::back_inserter(changed_),
                         [](const std::string& path) {
                           return typescript::is_typescript(path) && !typescript::is_test(path);
                         });
    inquiry_.before = layouts_of(comparison.before, &PackagePair::before);
    inquiry_.after = layouts_of(comparison.after, &PackagePair::after);
    for (const PackagePair& package : comparison.packages) {
      // A package that is gone is the manifest's matter. One that gains its first types offers the
      // same code as before, which there is nothing to compare with.
      const Layout* before = named(inquiry_.before, package.name);
      const Layout* after = named(inquiry_.after, package.name);
      if (after != nullptr && (before != nullptr ? before : after)->has_types()) {
        inquiry_.compared.push_back(package.name);
      }
    }
    for (std::vector<Layout>* side : {&inquiry_.before, &inquiry_.after}) {
      for (Layout& layout : *side) {
        std::erase_if(layout.peers,
                      [this](const std::string& name) { return !holds(inquiry_.compared, name); });
      }
    }
  }

  void run() {
    if (comparison_.changes.is_listed()) {
      note_unused_entries();
    }
    std::vector<PackageFacts> answers;
    if (!inquiry_.compared.empty() && needs_compiler()) {
      answers = typescript::ask_under_each_condition(inquiry_, comparison_);
    }
    for (const std::string& name : inquiry_.compared) {
      report(*named(inquiry_.after, name), facts_about(answers, name));
    }
  }

 private:
  [[nodiscard]] std::vector<Layout> layouts_of(
      const Source& side, std::optional<std::string> PackagePair::* folder) const {
    std::map<std::string, std::string> folders = side.packages();
    for (const PackagePair& package : comparison_.packages) {
      if (const std::optional<std::string>& place = package.*folder) {
        // The two sides of a pair may have had different names.
        std::erase_if(folders, [&](const auto& other) { return other.second == *place; });
        folders[package.name] = *place;
      }
    }
    side.tree().prefetch(
        mapped(folders, [](const auto& one) { return join_path(one.second, "package.json"); }));
    const typescript::NamedEntries entries = named_entries();
    return mapped(folders, [&](const auto& one) {
      return typescript::layout_of(side.tree(), one.first, one.second, entries);
    });
  }

  void note_unused_entries() {
    for (const auto& [specifier, file] : named_entries()) {
      const auto has_it = [&, &wanted = file](const Layout& layout) {
        return any_of(layout.entries, [&](const Entry& entry) { return entry.file == wanted; });
      };
      if (!any_of(inquiry_.before, has_it) && !any_of(inquiry_.after, has_it)) {
        result_.notes.push_back(
            fmt::format("`typescript.entries` is not used for {}, since {}", ticked(specifier),
                        comparison_.after.tree().exists(file) ? "no package has that name"
                                                              : ticked(file) + " does not exist"));
      }
    }
  }

  [[nodiscard]] typescript::NamedEntries named_entries() const {
    const Config* config = comparison_.options.config;
    return config != nullptr ? config->get<TypeScriptSettings>().entries
                             : typescript::NamedEntries();
  }

  [[nodiscard]] bool needs_compiler() const {
    const auto has_other_entries = [this](const std::string& name) {
      const Layout* before = named(inquiry_.before, name);
      const Layout* after = named(inquiry_.after, name);
      return before == nullptr || before->entries != after->entries ||
             before->variants != after->variants;
    };
    // Two installed copies of a package each have dependencies of their own.
    const bool has_other_dependencies =
        comparison_.before.installed_folder() != comparison_.after.installed_folder() &&
        !comparison_.changes.dependencies().empty();
    return !changed_.empty() || has_other_dependencies ||
           any_of(comparison_.changes.paths(), typescript::is_tsconfig) ||
           any_of(inquiry_.compared, has_other_entries);
  }

  [[nodiscard]] const Layout* owner(const std::string& path) const {
    return owner_of(comparison_.after.tree().exists(path) ? inquiry_.after : inquiry_.before, path);
  }

  [[nodiscard]] bool changed_only_through_siblings(const Layout& layout) const {
    const Layout* before = named(inquiry_.before, layout.name);
    return before != nullptr && before->entries == layout.entries && !changed_.empty() &&
           // A shared file or a private package has no release of its own.
           all_of(changed_, [this](const std::string& path) {
             return owner(path) != nullptr && holds(inquiry_.compared, owner(path)->name);
           });
  }

  void report(const Layout& layout, PackageFacts facts) {
    const std::string manifest = join_path(layout.folder, "package.json");
    std::vector<std::string> own = changed_;
    std::erase_if(own, [&](const std::string& path) {
      return owner(path) == nullptr || owner(path)->name != layout.name;
    });
    note_dependencies(layout);
    // What a package gains only through a sibling calls for a release of the sibling alone.
    if (own.empty() && changed_only_through_siblings(layout)) {
      std::erase_if(facts.facts,
                    [](const typescript::Fact& fact) { return !fact.is_break || fact.leniency; });
      std::erase_if(facts.doubts, [](const typescript::Doubt& doubt) { return !doubt.is_break; });
    }
    if (own.empty() && facts.facts.empty() && facts.doubts.empty() &&
        comparison_.changes.is_listed()) {
      return;
    }
    const auto is_siblings = [&](const std::string& path) {
      const Layout* other = owner(path);
      return other != nullptr && other->name != layout.name &&
             holds(inquiry_.compared, other->name);
    };
    const std::vector<std::string> unreached = facts.unreached;
    typescript::grade(std::move(facts),
                      {layout.name, manifest, comparison_.options.strict, is_siblings}, result_);
    for (const std::string& path : own) {
      note_reading(path, !holds(unreached, path), result_);
    }
    if (!own.empty()) {
      note_lost_entries(layout, manifest);
    }
  }

  void note_lost_entries(const Layout& layout, const std::string& manifest) {
    std::map<std::string, std::string> lost;
    for (const Layout* side : {named(inquiry_.before, layout.name), &layout}) {
      for (const Entry& entry : side != nullptr ? side->entries : std::vector<Entry>()) {
        if (entry.file.empty()) {
          lost[entry.specifier] = entry.target;
        }
      }
    }
    for (const auto& [specifier, target] : lost) {
      result_.unread.push_back(
          {manifest,
           {manifest},
           fmt::format("the source of the entry point {} ({}) was not found", ticked(specifier),
                       target),
           fmt::format("name it in semproof.yaml: typescript: {{entries: {{\"{}\": FILE}}}}",
                       specifier)});
    }
  }

  void note_dependencies(const Layout& layout) {
    const sources::DependencyChanges& changes = comparison_.changes.dependencies();
    if (changes.names.empty() || named(inquiry_.before, layout.name) == nullptr ||
        comparison_.before.installed_folder() != comparison_.after.installed_folder()) {
      return;
    }
    std::vector<std::string> names =
        typescript::changed_shown_dependencies(comparison_.after.tree(), layout, changes);
    std::erase_if(
        names, [this](const std::string& name) { return named(inquiry_.after, name) != nullptr; });
    if (!names.empty()) {
      result_.notes.push_back(
          fmt::format("the API of {} shows types of {}, of which another version is now used; "
                      "those were not compared",
                      layout.name, list_in_words(names)));
    }
  }

  const Comparison& comparison_;
  Measurement& result_;
  std::vector<std::string> changed_;
  Inquiry inquiry_;
};

}  // namespace

bool reads_typescript(std::string_view path) {
  return (typescript::is_typescript(path) && !typescript::is_test(path)) ||
         typescript::is_tsconfig(path) || file_name(path) == "package.json";
}

Confidence detect_typescript(const Candidate& candidate) {
  // Other TypeScript that the user names may be a ledger or a seed, so it takes `--kind`.
  return typescript::is_declaration_file(candidate.path()) ? Confidence::kCertain
                                                           : Confidence::kNone;
}

bool finds_typescript(const FileTree& tree, const std::string& folder) {
  return any_of(tree.list_below(folder), [](const std::string& path) {
    return typescript::is_typescript(path) && !typescript::is_test(path);
  });
}

Measurement compare_typescript(const Comparison& comparison) {
  Measurement result;
  for (const FilePair& file : comparison.files) {
    compare_file(file, comparison, result);
  }
  if (!comparison.packages.empty()) {
    PackageComparison(comparison, result).run();
  }
  return result;
}

}  // namespace semproof::contracts
