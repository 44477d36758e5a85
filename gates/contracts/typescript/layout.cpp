#include "gates/contracts/typescript/layout.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "gates/contracts/typescript/source_finder.h"
#include "gates/workspace/files.h"
#include "ledgers/manifest/manifest.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::typescript {
namespace {

/// What the star of a pattern stands for while the pattern is resolved.
constexpr std::string_view kStar = "any-subpath";
constexpr auto kNoPlatforms = std::to_array<std::string_view>({"import", "require", "source"});

/// The parts of the paths that a pattern's one `*` matches.
std::vector<std::string> stars_of(std::string_view pattern, const std::vector<std::string>& files) {
  const std::size_t star = pattern.find('*');
  std::vector<std::string> found;
  for (std::string_view file : files) {
    const std::string_view ending = pattern.substr(star + 1);
    const bool fits =
        is_typescript(file) && !is_test(file) && (ending != ".ts" || !is_declaration_file(file));
    if (star != std::string_view::npos && fits && consume(file, pattern.substr(0, star)) &&
        file.size() > ending.size() && file.ends_with(ending)) {
      found.emplace_back(file.substr(0, file.size() - ending.size()));
    }
  }
  return found;
}

/// `typesVersions` as an `exports` map, which it is to those who have no `exports`.
Value with_types_versions(Value package) {
  const std::span<const Member> ranges = package["typesVersions"].members();
  const Member* current =
      first_of(ranges, [](const Member& range) { return !trim(range.key).starts_with('<'); });
  if (current == nullptr || !package["exports"].is_null()) {
    return package;
  }
  const std::string types = normalise_path(
      manifest::entry_points(package).resolve(".", std::vector<std::string>{"types"}).file);
  std::string main = types;
  Value exports = Value::object();
  for (const Member& mapping : current->value.members()) {
    const std::vector<std::string> targets = strings_of(mapping.value);
    if (targets.empty()) {
      continue;
    }
    const std::string target = normalise_path(targets.front());
    if (mapping.key == "." || normalise_path(mapping.key) == types) {
      main = target;
      continue;
    }
    if (mapping.key == "*" && !types.starts_with(target.substr(0, target.find('*')))) {
      main = replace_all(target, "*", types);
    }
    exports.set("./" + mapping.key, Value::string("./" + target));
  }
  package.set("exports", std::move(exports.set(".", Value::string("./" + main))));
  return package;
}

/// "types", and "types@>=5.0" unless it is for old compilers.
bool is_for_types(std::string_view condition) {
  return condition == "types" ||
         (consume(condition, "types@") && !trim(condition).starts_with('<'));
}

class LayoutReader {
 public:
  /// `platform` is the condition that holds beside those of types and of the module system.
  LayoutReader(const SourceFinder& finder, Layout& layout, const Value& package,
               std::string platform)
      : layout_(layout),
        package_(package),
        map_(manifest::entry_points(package)),
        finder_(finder),
        platform_(std::move(platform)) {}

  void read() {
    for (const std::string& subpath : map_.subpaths()) {
      add(subpath);
    }
    // Without `exports` any file can be imported, but only the main one is meant to be.
    if (!package_["exports"].is_null()) {
      for (const std::string& pattern : map_.patterns()) {
        expand(pattern);
      }
    }
    // Nothing is lost in a package that has no TypeScript at all.
    if (!any_of(finder_.files(),
                [](const auto& file) { return is_typescript(file) && !is_test(file); })) {
      layout_.entries.clear();
    }
  }

 private:
  [[nodiscard]] manifest::Resolution resolve(const std::string& subpath,
                                             std::string_view way) const {
    return map_.resolve(subpath, [&](const std::string& condition) {
      return is_for_types(condition) || condition == platform_ || condition == way;
    });
  }

  [[nodiscard]] bool names_a_main() const {
    return any_of(std::array{"exports", "main", "module", "types", "typings"},
                  [this](std::string_view field) { return !package_[field].is_null(); });
  }

  /// From the tree's root; empty if there is none.
  [[nodiscard]] std::string source_of(const std::string& target, const std::string& subpath) const {
    std::vector<std::string> candidates = finder_.candidates(target, subpath);
    if (!names_a_main()) {
      candidates = {"index.d.ts", "index.ts"};
    }
    const std::string* found =
        first_of(candidates, [this](const auto& one) { return finder_.has(one); });
    // Some bundlers are told each entry point's source, under the name `source`.
    const manifest::Resolution told = map_.resolve(subpath, std::vector<std::string>{"source"});
    std::string source = holds(told.route, "source") ? told.file : "";
    if (source.empty() && subpath == ".") {
      source = normalise_path(package_["source"].as_string());
    }
    if (is_typescript(source) && finder_.has(source) &&
        (found == nullptr || !is_declaration_file(*found))) {
      found = &source;
    }
    return found != nullptr ? join_path(layout_.folder, *found) : "";
  }

  void add(const std::string& subpath) {
    const std::string specifier = layout_.name + subpath.substr(1);
    std::string imported;
    for (const char* way : {"import", "require"}) {
      const manifest::Resolution resolution = resolve(subpath, way);
      const std::string target = normalise_path(resolution.file);
      if (resolution.answer != manifest::Answer::kFile || !is_code(target)) {
        continue;
      }
      const std::string file = source_of(target, subpath);
      if (imported.empty()) {
        const bool promises_types =
            is_typescript(target) && !finder_.is_javascript(target, subpath);
        if (!file.empty() || promises_types) {
          layout_.entries.push_back({specifier, file, false, target});
        }
        if (file.empty() && promises_types) {
          return;
        }
        imported = file;
      } else if (!file.empty() && file != imported) {
        layout_.entries.push_back({specifier, file, true, target});
      }
    }
  }

  void expand(const std::string& pattern) {
    const manifest::Resolution resolution = resolve(replace_all(pattern, "*", kStar), "import");
    const std::string target = replace_all(normalise_path(resolution.file), kStar, "*");
    if (resolution.answer != manifest::Answer::kFile || !is_code(target)) {
      return;
    }
    // The files of one folder will do: the next candidates are the same files from further up.
    std::string folder;
    std::vector<std::string> stars;
    for (const std::string& candidate : finder_.candidates(target, "")) {
      const std::string start = candidate.substr(0, candidate.find('*'));
      if ((stars.empty() || start == folder) &&
          (contains(target, "*/") || !contains(candidate, "*/"))) {
        folder = start;
        append(stars, stars_of(candidate, finder_.files()));
      }
    }
    sort_distinct(stars);
    for (const std::string& star : stars) {
      const std::string subpath = replace_all(pattern, "*", star);
      if (resolve(subpath, "import").key == pattern) {
        add(subpath);
      }
    }
  }

  Layout& layout_;
  const Value& package_;
  manifest::ExportMap map_;
  const SourceFinder& finder_;
  std::string platform_;
};

/// The conditions other than Node's under which a package may have types of their own.
std::vector<std::string> platforms_of(const Value& package) {
  const manifest::ExportMap map = manifest::entry_points(package);
  std::vector<std::string> platforms;
  for (const manifest::Target& target : map.targets()) {
    for (const std::string& condition : target.route) {
      if (!condition.starts_with("types") && !holds(kNoPlatforms, condition)) {
        // What stands after `node` is for all the others.
        platforms.push_back(condition == "node" ? "default" : condition);
      }
    }
  }
  sort_distinct(platforms);
  return platforms;
}

void read_layout(const FileTree& tree, Value package, Layout& layout) {
  const SourceFinder finder(tree, layout.folder);
  const Value published = with_types_versions(package);
  LayoutReader(finder, layout, published, "node").read();

  const auto add_variant = [&](const std::string& condition, const Value& manifest) {
    Layout variant{layout.name, layout.folder};
    LayoutReader(finder, variant, manifest, condition).read();
    std::erase_if(variant.entries, [&](const Entry& entry) {
      return entry.file.empty() || any_of(layout.entries, [&](const Entry& usual) {
               return usual.specifier == entry.specifier && usual.file == entry.file;
             });
    });
    if (!variant.entries.empty()) {
      layout.variants[condition] = std::move(variant.entries);
    }
  };
  for (const std::string& platform : platforms_of(published)) {
    add_variant(platform, published);
  }
  // A compiler that is set to ignore `exports` goes by these.
  if (!package["exports"].is_null() && !package["typesVersions"].is_null()) {
    add_variant("typesVersions", with_types_versions(package.set("exports", Value())));
  }
}

}  // namespace

Layout layout_of(const FileTree& tree, const std::string& name, const std::string& folder,
                 const NamedEntries& given) {
  Layout layout{name, folder};
  try {
    const Document package =
        tree.load(join_path(folder, "package.json"), {.repeated_keys = RepeatedKeys::kKeep});
    const Value published = manifest::as_published(package.root);
    read_layout(tree, published, layout);
    for (const Member& peer : published["peerDependencies"].members()) {
      if (published["dependencies"][peer.key].is_null()) {
        layout.peers.emplace_back(peer.key);
      }
    }
  } catch (const InputError&) {
    layout.entries.clear();  // The kind that reads package.json says what is wrong with it.
  }
  for (const auto& [specifier, file] : given) {
    if ((specifier == name || specifier.starts_with(name + "/")) && tree.exists(file)) {
      std::erase_if(layout.entries,
                    [&key = specifier](const Entry& entry) { return entry.specifier == key; });
      layout.entries.push_back({specifier, file});
    }
  }
  std::ranges::sort(layout.entries, {}, [](const Entry& entry) {
    return std::tie(entry.specifier, entry.is_required);
  });
  return layout;
}

const Layout* named(const std::vector<Layout>& layouts, std::string_view name) {
  return first_of(layouts, [name](const Layout& layout) { return layout.name == name; });
}

Layout under_condition(Layout layout, const std::string& condition) {
  const std::vector<Entry> own = layout.variants[condition];
  std::erase_if(layout.entries, [&](const Entry& usual) {
    return any_of(own, [&](const Entry& entry) { return entry.specifier == usual.specifier; });
  });
  append(layout.entries, own);
  return layout;
}

bool is_typescript(std::string_view path) {
  return path.ends_with(".ts") || path.ends_with(".tsx") || path.ends_with(".mts") ||
         path.ends_with(".cts");
}

bool is_declaration_file(std::string_view path) {
  return path.ends_with(".d.ts") || path.ends_with(".d.mts") || path.ends_with(".d.cts");
}

bool is_test(std::string_view path) {
  return contains(path, ".test.") || path.ends_with(".spec.ts") || path.ends_with(".spec.tsx") ||
         contains(path, ".test-d.") || contains(path, "__tests__/") || contains(path, ".stories.");
}

bool is_tsconfig(std::string_view path) {
  return path.ends_with(".json") && file_name(path).starts_with("tsconfig");
}

}  // namespace semproof::typescript
