#include "gates/contracts/zod/entries.h"

#include <algorithm>
#include <array>
#include <utility>

#include "gates/workspace/files.h"
#include "ledgers/manifest/manifest.h"
#include "ledgers/manifest/package_folder.h"
#include "ledgers/manifest/requests.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::contracts::zod {
namespace {

using manifest::Answer;

/// A package's own fields often lead to its source, and those of `publishConfig` to its build.
Value read_package(const FileTree& tree, const std::string& folder) {
  try {
    Value package = tree.load(join_path(folder, "package.json")).root;
    if (package["source"].is_string()) {
      package.set("main", package["source"]);
    }
    const bool has_own = !package["exports"].is_null() || package["main"].is_string();
    return has_own ? package : manifest::as_published(package);
  } catch (const InputError&) {
    return {};
  }
}

std::vector<Route> routes_in(const Value& package) {
  const manifest::ExportMap map = manifest::entry_points(package);
  std::vector<std::string> patterns = map.patterns();
  std::sort(patterns.begin(), patterns.end(), [](const std::string& one, const std::string& other) {
    return std::pair(one.find('*'), one.size()) > std::pair(other.find('*'), other.size());
  });
  std::vector<std::string> keys = map.subpaths();
  append(keys, patterns);

  std::vector<Route> routes;
  for (const std::string& key : keys) {
    for (const char* format : {"import", "require"}) {
      // A pattern that is resolved as if it were a subpath keeps its star.
      const manifest::Resolution found =
          map.resolve(key, std::vector<std::string>{"source", "node", format});
      if (found.answer == Answer::kFile) {
        routes.push_back({key, found.file});
        break;
      }
    }
  }
  return routes;
}

/// The subpaths of a pattern: by the files that it leads to or, before a build, by their sources.
std::vector<std::string> expand(const Route& route, const std::vector<std::string>& files) {
  std::string_view stem = route.target;
  stem.remove_suffix(manifest::extension_of(stem).size());
  const std::string source = "src/" + std::string(stem.substr(stem.find('/') + 1)) + ".ts";
  for (const std::string& target : {route.target, source}) {
    std::vector<std::string> subpaths =
        manifest::subpaths_of_files({.key = route.key, .text = "./" + target}, files);
    if (!subpaths.empty()) {
      return subpaths;
    }
  }
  return {};
}

}  // namespace

bool is_script(std::string_view path) {
  constexpr auto kEndings = std::to_array<std::string_view>(
      {".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"});
  const std::string_view ending = manifest::extension_of(path);
  return holds(kEndings, ending) && !path.substr(0, path.size() - ending.size()).ends_with(".d");
}

std::vector<Route> routes_of(const FileTree& tree, const std::string& folder) {
  const Value package = read_package(tree, folder);
  return package.is_object() ? routes_in(package) : std::vector<Route>();
}

std::vector<Entry> entries_of(const FileTree& tree, const std::string& folder,
                              const std::string& name) {
  const Value package = read_package(tree, folder);
  std::vector<std::string> files;
  for (const std::string& path : tree.list_below(folder)) {
    if (is_script(path) && !contains(path, ".test.") && !contains(path, ".spec.")) {
      files.push_back(path.substr(folder.empty() ? 0 : folder.size() + 1));
    }
  }
  const manifest::ExportMap map = manifest::entry_points(package);
  std::vector<Entry> entries;
  for (const Route& route : routes_in(package)) {
    if (!contains(route.key, "*")) {
      if (is_script(route.target) || manifest::extension_of(route.target).empty()) {
        entries.push_back({name + route.key.substr(1), route.target, folder});
      }
      continue;
    }
    if (manifest::exposes_every_file(package)) {
      continue;
    }
    const std::size_t star = route.key.find('*');
    for (const std::string& subpath : expand(route, files)) {
      // Another key may hide this subpath, as `"./internal/*": null` does.
      if (map.resolve(subpath, std::vector<std::string>()).key == route.key) {
        const std::string matched = subpath.substr(star, subpath.size() - route.key.size() + 1);
        entries.push_back(
            {name + subpath.substr(1), replace_all(route.target, "*", matched), folder});
      }
    }
  }
  return entries;
}

}  // namespace semproof::contracts::zod
