#include "gates/contracts/typescript/source_finder.h"

#include <algorithm>
#include <array>

#include "gates/contracts/typescript/layout.h"
#include "gates/workspace/files.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::typescript {
namespace {

constexpr auto kCodeEndings = std::to_array<std::string_view>(
    {".d.ts", ".d.mts", ".d.cts", ".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"});
/// What bundlers put before the ending: `lib.cjs.js`, `lib.esm.js`.
constexpr auto kFlavours =
    std::to_array<std::string_view>({".cjs", ".esm", ".es", ".umd", ".min", ".module", ".modern"});
constexpr auto kOutputFolders = std::to_array<std::string_view>(
    {"dist", "lib", "build", "out", "es", "esm", "cjs", "mjs", "commonjs", "module", "types",
     "typings", "dts", "declarations", "dist-types", "distribution", "node"});
constexpr auto kSourceFolders = std::to_array<std::string_view>({"src", "source", "lib", ""});
constexpr auto kSourceEndings = std::to_array<std::string_view>(
    {".ts", ".tsx", ".mts", ".cts", ".d.ts", "/index.ts", "/index.tsx", "/index.mts"});
constexpr int kMaxExtends = 8;

template <typename Endings>
std::string_view without(std::string_view path, const Endings& endings) {
  const auto* ending =
      first_of(endings, [path](std::string_view one) { return path.ends_with(one); });
  return ending != nullptr ? path.substr(0, path.size() - ending->size()) : path;
}

bool starts_in_output(std::string_view path) {
  const std::size_t slash = path.find('/');
  return slash != std::string_view::npos && holds(kOutputFolders, path.substr(0, slash));
}

/// A folder among the `compilerOptions` of a tsconfig or of one that it extends, from the tree's
/// root. Empty if none is set.
std::string folder_option(const FileTree& tree, const std::string& start, std::string_view option) {
  std::string file = start;
  for (int depth = 0; depth < kMaxExtends && tree.exists(file); ++depth) {
    const Document config = tree.load(
        file, {.syntax = Syntax::kJsonWithComments, .repeated_keys = RepeatedKeys::kKeep});
    std::string_view value = config.root["compilerOptions"][option].as_string();
    if (!value.empty()) {
      const bool is_local = consume(value, "${configDir}/");
      return normalise_path(join_path(parent_path(is_local ? start : file), value));
    }
    const std::vector<std::string> bases = strings_of(config.root["extends"]);
    if (bases.empty() || !bases.back().starts_with('.')) {
      break;
    }
    file = normalise_path(join_path(parent_path(file), bases.back()));
    file += file.ends_with(".json") ? "" : ".json";
  }
  return {};
}

}  // namespace

bool is_code(std::string_view target) {
  return without(target, kCodeEndings) != target || !contains(file_name(target), ".") ||
         without(target, kFlavours) != target;
}

SourceFinder::SourceFinder(const FileTree& tree, const std::string& folder) {
  for (const std::string& path : tree.list_below(folder)) {
    files_.push_back(path.substr(folder.empty() ? 0 : folder.size() + 1));
  }
  for (const std::string& file : files_) {
    if (is_tsconfig(file) && !contains(file, "/")) {
      is_project_ = true;
      read_tsconfig(tree, folder, join_path(folder, file));
    }
  }
}

void SourceFinder::read_tsconfig(const FileTree& tree, const std::string& folder,
                                 const std::string& file) {
  const auto inside = [&](const std::string& path) {
    return path == folder || path == "." ? "" : path.substr(folder.empty() ? 0 : folder.size() + 1);
  };
  try {
    const std::string root = folder_option(tree, file, "rootDir");
    for (const std::string_view option : {"declarationDir", "outDir"}) {
      const std::string output = folder_option(tree, file, option);
      if (!output.empty() && is_within(output, folder)) {
        builds_.emplace_back(inside(output),
                             !root.empty() && is_within(root, folder) ? inside(root) : "src");
      }
    }
  } catch (const InputError&) {
    builds_.emplace_back("dist", "src");
  }
}

bool SourceFinder::has(std::string_view file) const {
  return std::binary_search(files_.begin(), files_.end(), file);
}

std::vector<std::string> SourceFinder::source_stems(std::string_view target,
                                                    std::string_view subpath) const {
  std::vector<std::string> stems;
  const auto add = [&](std::string_view stem) {
    for (const std::string_view folder : kSourceFolders) {
      stems.push_back(join_path(folder, stem));
    }
  };
  std::string_view stem = without(without(target, kCodeEndings), kFlavours);
  for (const auto& [output, root] : builds_) {
    if (std::string_view rest = stem; consume(rest, output + "/")) {
      stems.push_back(join_path(root, rest));
      add(rest);
    }
  }
  if (!starts_in_output(stem)) {
    add(stem);
  }
  // dist/esm/open may come from src/esm/open or from src/open.
  while (starts_in_output(stem)) {
    stem.remove_prefix(stem.find('/') + 1);
    add(stem);
  }
  // A bundle's name says nothing of its source: dist/lib-extra.js for "./extra".
  if (subpath == ".") {
    add("index");
    add("main");
  } else if (consume(subpath, "./")) {
    add(without(subpath, kCodeEndings));
  }
  return stems;
}

std::vector<std::string> SourceFinder::candidates(std::string_view target,
                                                  std::string_view subpath) const {
  const std::string stem(without(target, kCodeEndings));
  std::vector<std::string> in_place;
  if (is_typescript(target)) {
    in_place.emplace_back(target);
  } else if (target.ends_with(".mjs") || target.ends_with(".cjs")) {
    in_place.push_back(stem + (target.ends_with(".mjs") ? ".d.mts" : ".d.cts"));
  }
  append(in_place, std::vector{stem + ".ts", stem + ".d.ts", stem + "/index.d.ts"});

  std::vector<std::string> sources;
  for (const std::string& source : source_stems(target, subpath)) {
    for (const std::string_view ending : kSourceEndings) {
      sources.push_back(source + std::string(ending));
    }
  }
  // A build that lies about in a project may be older than the source.
  const bool is_built =
      any_of(builds_, [&](const auto& build) { return is_within(target, build.first); }) ||
      target.starts_with("dist/") || target.starts_with("build/");
  if (is_project_ && is_built) {
    std::swap(in_place, sources);
  }
  append(in_place, std::move(sources));
  return in_place;
}

bool SourceFinder::is_javascript(std::string_view target, std::string_view subpath) const {
  return (!is_typescript(target) && has(target)) ||
         any_of(source_stems(target, subpath), [this](const std::string& stem) {
           return has(stem + ".js") || has(stem + ".mjs") || has(stem + ".jsx") ||
                  has(stem + "/index.js");
         });
}

}  // namespace semproof::typescript
