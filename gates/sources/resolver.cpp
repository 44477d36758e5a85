#include "gates/sources/resolver.h"

#include <fmt/core.h>

#include <algorithm>

#include "gates/sources/remote.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/schema/uri.h"

namespace semproof::sources {
namespace {

constexpr std::string_view kInstalled = "node_modules/";

bool is_web_address(std::string_view uri) { return schema::without_web_scheme(uri) != uri; }

bool declares(const DocumentPtr& document, std::string_view uri) {
  return document && is_same_address(address_of(document->root), uri);
}

/// `c.json`, `b/c.json` and `a/b/c.json` for `https://host/a/b/c.json`.
std::vector<std::string> path_endings(std::string_view uri) {
  std::vector<std::string> endings;
  const std::size_t scheme_end = uri.find("://");
  if (scheme_end == std::string_view::npos) {
    return endings;
  }
  for (std::size_t slash = uri.rfind('/'); slash > scheme_end + 2;
       slash = uri.rfind('/', slash - 1)) {
    endings.emplace_back(uri.substr(slash + 1));
  }
  return endings;
}

/// `@a/b` for `@a/b/c.json`.
std::string package_name_in(std::string_view path) {
  const std::size_t scope_end = path.starts_with('@') ? path.find('/') + 1 : 0;
  return std::string(path.substr(0, path.find('/', scope_end)));
}

/// Those of the paths that pass the test; all of them if none does.
template <typename Test>
void prefer(std::vector<std::string>& paths, Test test) {
  if (any_of(paths, test)) {
    std::erase_if(paths, [&](const std::string& path) { return !test(path); });
  }
}

}  // namespace

Resolver::Resolver(DocumentStore& documents, Reach reach)
    : documents_(documents), tree_(documents.tree()), reach_(std::move(reach)) {
  // The longest prefix wins.
  std::sort(reach_.prefixes.rbegin(), reach_.prefixes.rend());
}

schema::Loader Resolver::loader() {
  return [this](const schema::Request& request) { return find(request); };
}

DocumentPtr Resolver::find(const schema::Request& request) {
  if (DocumentPtr mapped = find_by_prefix(request)) {
    return mapped;
  }
  DocumentPtr by_path = find_by_path(request);
  if (by_path && (id_of(by_path->root).empty() || id_of(by_path->root) == request.uri)) {
    return by_path;
  }
  if (DocumentPtr by_id = find_searchable(request.uri)) {
    return by_id;
  }
  if (by_path) {
    return by_path;
  }
  if (DocumentPtr elsewhere = find_in_repository(request.uri)) {
    return elsewhere;
  }
  if (DocumentPtr nearby = find_nearby(request)) {
    return nearby;
  }
  return find_on_web(request.uri);
}

DocumentPtr Resolver::open(const std::string& path, const std::string& referrer) {
  if (const std::string on_disk = tree_.disk_path(path); !on_disk.empty()) {
    const std::scoped_lock lock(mutex_);
    if (!allowed_.contains(path)) {
      reach_.roots.require(on_disk, referrer);
      allowed_.insert(path);
    }
  }
  return documents_.load(path);
}

DocumentPtr Resolver::find_by_prefix(const schema::Request& request) {
  for (const auto& [prefix, folder] : reach_.prefixes) {
    if (!request.uri.starts_with(prefix)) {
      continue;
    }
    const std::string rest = schema::percent_decode(request.uri.substr(prefix.size()));
    for (const char* extension : {"", ".json"}) {
      const std::string path = normalise_path(folder + "/" + rest + extension);
      if (tree_.exists(path)) {
        return open(path, request.referrer);
      }
    }
  }
  return nullptr;
}

// A document from the web has no business with this machine's files.
DocumentPtr Resolver::find_by_path(const schema::Request& request) {
  if (request.path.empty() || is_web_address(request.referrer)) {
    return nullptr;
  }
  const std::string path = behind_node_modules(normalise_path(request.path));
  if (path.empty()) {
    return nullptr;
  }
  if (tree_.exists(path)) {
    return open(path, request.referrer);
  }
  if (const auto submodule =
          reach_.changes != nullptr ? reach_.changes->submodule_of(path) : std::nullopt) {
    throw unread_submodule(*submodule);
  }
  return nullptr;
}

// No commit holds `node_modules`. A workspace package is found by its name instead, and any other
// gives "", as if it were on the web, unless both sides have it.
std::string Resolver::behind_node_modules(const std::string& path) const {
  const std::size_t at = path.rfind(kInstalled);
  if (at == std::string::npos || reach_.repository == nullptr) {
    return path;
  }
  const std::string inside = path.substr(at + kInstalled.size());
  const std::string name = package_name_in(inside);
  const auto [first, last] = reach_.repository->packages.equal_range(name);
  for (auto package = first; package != last && inside != name; ++package) {
    const std::string whole = join_path(package->second, inside.substr(name.size() + 1));
    require_inside_baseline(whole);
    if (std::string own = seen_from(reach_.mount, whole); tree_.exists(own)) {
      return own;
    }
  }
  if (tree_.exists(path) && reach_.other->exists(path)) {
    return path;
  }
  if (reach_.repository->changes->dependencies().has(name)) {
    throw NotMeasured(
        {}, fmt::format("a reference leads to {}, whose package changes its version", path),
        "commit a copy, or give the contract a `generate` command that installs it");
  }
  return "";
}

void Resolver::require_inside_baseline(const std::string& path) const {
  if (!is_within(path, reach_.mount) && reach_.repository->changes->has(path)) {
    throw NotMeasured({path}, "a reference leads to this changed file, which no baseline holds",
                      "keep a copy of it in the package, or compare without `baseline`");
  }
}

DocumentPtr Resolver::find_searchable(const std::string& uri) {
  std::call_once(indexed_, [this] {
    std::erase_if(reach_.searchable,
                  [this](const std::string& path) { return !tree_.exists(path); });
    index_.emplace(tree_, reach_.searchable);
  });
  std::vector<DocumentPtr> found;
  for (const std::string& path : index_->candidates(uri)) {
    DocumentPtr document = documents_.load_if_readable(path);
    if (!document && contains(tree_.read(path), uri)) {
      document = documents_.load(path);  // It may well have been the one, so its fault matters.
    }
    if (declares(document, uri)) {
      found.push_back(std::move(document));
    }
  }
  const auto is_exact = [&](const DocumentPtr& document) {
    return address_of(document->root) == uri;
  };
  if (any_of(found, is_exact)) {
    std::erase_if(found, std::not_fn(is_exact));
  }
  for (const DocumentPtr& other : found) {
    if (other->root != found.front()->root) {
      throw InputError(
          {other->name, other->root.position()},
          fmt::format("a reference names {}, and {} has that $id too", uri, found.front()->name),
          "give each schema an $id of its own");
    }
  }
  return found.empty() ? nullptr : found.front();
}

// Where several files could be meant and none of them changed, it does not matter which one is.
DocumentPtr Resolver::find_in_repository(const std::string& uri) {
  if (reach_.repository == nullptr) {
    return nullptr;
  }
  std::vector<std::string> paths = documents_.files_declaring(uri);
  if (paths.empty()) {
    if (!reach_.mount.empty()) {
      for (const std::string& path : reach_.repository->branch->files_declaring(uri)) {
        require_inside_baseline(path);
      }
    }
    return nullptr;
  }
  prefer(paths, [this](const std::string& path) {
    return any_of(reach_.repository->declared, [&](const PathRules& entry) {
      return entry.lists(join_path(reach_.mount, path)).value_or(false);
    });
  });
  prefer(paths, [](const std::string& path) { return !is_fixture(path); });
  DocumentPtr first = documents_.load(paths.front());
  const bool is_one = all_of(
      paths, [&](const std::string& path) { return documents_.load(path)->root == first->root; });
  if (is_one && declares(first, uri)) {
    return first;
  }
  if (const std::string* changed =
          first_of(paths, [this](const std::string& path) { return reach_.changes->has(path); })) {
    throw NotMeasured(
        {tree_.describe(*changed)},
        fmt::format("a reference names {}, which is declared {} {}", uri, is_one ? "inside" : "by",
                    list_in_words(paths)),
        is_one ? "refer to it by the file's path" : "name the one that is meant under `contracts`");
  }
  return nullptr;
}

// Files usually lie as their `$id`s do, so one that was not given is found without a listing.
DocumentPtr Resolver::find_nearby(const schema::Request& request) {
  if (request.referrer.empty() || is_web_address(request.referrer)) {
    return nullptr;
  }
  const std::vector<std::string> endings = path_endings(request.uri);
  std::string folder = request.referrer;
  do {
    folder = parent_path(folder);
    for (const std::string& ending : endings) {
      for (const std::string_view extension : {"", ".json", ".schema.json", ".yaml"}) {
        const std::string path = join_path(folder, ending + std::string(extension));
        if (declares(documents_.load_if_readable(path), request.uri)) {
          return open(path, request.referrer);
        }
      }
    }
  } while (!folder.empty() && folder != "/");
  return nullptr;
}

DocumentPtr Resolver::find_on_web(const std::string& uri) {
  if (reach_.web == Web::kNever || !is_web_address(uri)) {
    return nullptr;
  }
  const std::scoped_lock lock(mutex_);
  DocumentPtr& document = fetched_[uri];
  if (!document) {
    document = load_remote(uri, reach_.web == Web::kFetched);
  }
  return document;
}

}  // namespace semproof::sources
