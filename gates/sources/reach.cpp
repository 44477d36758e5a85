#include "gates/sources/reach.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "gates/sources/contract_file.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::sources {
namespace {

bool declares_inside(const Value& value, std::string_view id) {
  return value["$id"].as_string() == id ||
         any_of(value.items(), [&](const Value& item) { return declares_inside(item, id); }) ||
         any_of(value.members(), [&](const Member& m) { return declares_inside(m.value, id); });
}

[[noreturn]] void refuse_outside(const std::string& path) {
  throw NotMeasured({path}, "a reference leads to this changed file, which no baseline holds",
                    "keep a copy of it in the package, or compare without `baseline`");
}

}  // namespace

void Reach::require_unchanged_outside(std::string_view id) const {
  const auto is_changed = [this](const std::string& path) {
    return changed_outside.contains(path);
  };
  if (repository) {
    for (const std::string& path : files_declaring(id, *repository, is_changed)) {
      refuse_outside(path);
    }
  }
}

std::string Reach::through_links(const std::string& path, const FileTree& tree,
                                 const FileTree& other) const {
  constexpr std::string_view kInstalled = "node_modules/";
  const std::size_t at = path.rfind(kInstalled);
  if (at == std::string::npos || searches.empty()) {
    return path;
  }
  const std::string inside = path.substr(at + kInstalled.size());
  const auto is_in = [&](const std::string& name) { return inside.starts_with(name + "/"); };
  for (const auto& [name, folder] : packages) {
    if (!is_in(name)) {
      continue;
    }
    std::string own = join_path(folder, inside.substr(name.size() + 1));
    if (changed_outside.contains(own)) {
      refuse_outside(own);
    }
    if (tree.exists(own)) {
      return own;
    }
  }
  if (tree.exists(normalise_path(path)) && other.exists(normalise_path(path))) {
    return path;
  }
  if (any_of(bumped, is_in)) {
    throw NotMeasured(
        {}, fmt::format("a reference leads to {}, whose package changes its version", path),
        "commit a copy, or give the contract a `generate` command that installs it");
  }
  return "";
}

std::vector<std::string> files_declaring(std::string_view id, const FileTree& tree,
                                         const Reach::PathTest& test) {
  std::vector<std::string> paths;
  std::ranges::copy_if(tree.list(), std::back_inserter(paths), test);
  tree.prefetch(paths);
  const std::string_view last = id.substr(id.rfind('/') + 1);
  std::erase_if(paths, [&](const std::string& path) {
    try {
      std::string bytes = tree.read(path);
      if (!contains(bytes, last)) {
        return true;
      }
      const DocumentPtr document = parse_contract(std::move(bytes), path);
      return id_of(document->root) != id && !declares_inside(document->root, id);
    } catch (const InputError&) {
      return true;
    }
  });
  return paths;
}

bool differs(const std::string& path, const FileTree& tree, const FileTree& other) {
  return tree.exists(path) != other.exists(path) ||
         (tree.exists(path) && tree.read(path) != other.read(path));
}

}  // namespace semproof::sources
