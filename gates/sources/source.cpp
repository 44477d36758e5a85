#include "gates/sources/source.h"

#include <fmt/core.h>

#include <utility>

#include "gates/workspace/files.h"
#include "gates/workspace/roots.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::sources {
namespace {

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

}  // namespace

void Source::keep(const DocumentPtr& document) {
  const std::scoped_lock lock(mutex_);
  documents_.emplace(normalise_path(document->name), document);
}

schema::Loader Source::loader(std::string file) {
  return [this, file = std::move(file)](const schema::Request& request) {
    DocumentPtr document = find(request, file);
    if (document) {
      const std::scoped_lock lock(mutex_);
      referenced_.insert(document->name);
    }
    return document;
  };
}

bool Source::was_referenced(const std::string& path) const {
  const std::scoped_lock lock(mutex_);
  return referenced_.contains(path);
}

InputError Source::described(const InputError& error) const {
  Location location = error.location();
  if (tree_->exists(location.file)) {
    location.file = tree_->describe(location.file);
  }
  return InputError(std::move(location), error.cause(), error.remedy());
}

void Source::require_reachable(const std::string& path, const std::string& referrer) const {
  const std::string on_disk = tree_->disk_path(path);
  if (on_disk.empty() || !is_file(on_disk)) {
    return;
  }
  Roots roots;
  for (const std::string& folder :
       {std::string("."), tree_->disk_path(""), parent_path(tree_->disk_path(referrer))}) {
    roots.add_with_repository(folder);
  }
  for (const std::string& folder : allowed_paths_) {
    roots.add(folder);
  }
  roots.require(on_disk, referrer);
}

DocumentPtr Source::load(const std::string& path) {
  const std::string key = normalise_path(path);
  {
    const std::scoped_lock lock(mutex_);
    if (const auto known = documents_.find(key); known != documents_.end()) {
      return known->second;
    }
  }
  if (!tree_->exists(key)) {
    return nullptr;
  }
  DocumentPtr document = parse_contract(tree_->read(key), key);
  const std::scoped_lock lock(mutex_);
  return documents_.emplace(key, std::move(document)).first->second;
}

// A search by `$id` opens files on a guess, so one that does not parse is simply not the answer.
DocumentPtr Source::load_if_readable(const std::string& path) {
  try {
    return load(path);
  } catch (const InputError&) {
    return nullptr;
  }
}

DocumentPtr Source::find(const schema::Request& request, const std::string& referrer) {
  const std::string path = reach_.through_links(request.path, *tree_, *other_);
  if (!path.empty()) {
    require_reachable(path, referrer);
  }
  DocumentPtr by_path = path.empty() ? nullptr : load(path);
  if (by_path && (id_of(by_path->root).empty() || id_of(by_path->root) == request.uri)) {
    return by_path;
  }
  if (DocumentPtr by_id = find_searchable(request.uri)) {
    return by_id;
  }
  return by_path ? by_path : find_elsewhere(request.uri, find_nearby(request.uri, referrer));
}

const std::vector<std::string>& Source::declaring(const std::string& uri, std::size_t search) {
  const std::scoped_lock lock(search_mutex_);
  const auto [at, added] = searched_.try_emplace({uri, search});
  if (added) {
    at->second = files_declaring(uri, *tree_, reach_.searches[search]);
  }
  return at->second;
}

// Where several files could be meant and none of them changed, it does not matter which one is.
DocumentPtr Source::find_elsewhere(const std::string& uri, DocumentPtr nearby) {
  for (std::size_t search = 0; search < reach_.searches.size(); ++search) {
    const std::vector<std::string>& paths = declaring(uri, search);
    if (paths.empty()) {
      continue;
    }
    DocumentPtr first = load(paths.front());
    const bool is_one =
        all_of(paths, [&](const std::string& path) { return load(path)->root == first->root; });
    if (is_one && id_of(first->root) == uri) {
      return first;
    }
    if (const std::string* changed = first_of(
            paths, [&](const std::string& path) { return differs(path, *tree_, *other_); })) {
      throw NotMeasured({tree_->describe(*changed)},
                        fmt::format("a reference names {}, which is declared {} {}", uri,
                                    is_one ? "inside" : "by", list_in_words(paths)),
                        is_one ? "refer to it by the file's path"
                               : "name the one that is meant under `contracts`");
    }
    return nearby;
  }
  reach_.require_unchanged_outside(uri);
  return nearby;
}

DocumentPtr Source::find_searchable(const std::string& uri) {
  std::call_once(indexed_, [this] {
    tree_->prefetch(searchable_);
    for (const std::string& path : searchable_) {
      if (DocumentPtr document = load_if_readable(path);
          document && !id_of(document->root).empty()) {
        by_id_.emplace(id_of(document->root), document);
      }
    }
  });
  const auto [first, last] = by_id_.equal_range(uri);
  if (first == last) {
    return nullptr;
  }
  for (auto other = std::next(first); other != last; ++other) {
    if (other->second->root != first->second->root) {
      throw InputError(
          {other->second->name, other->second->root.position(), {}},
          fmt::format("a reference names {}, and {} has that $id too", uri, first->second->name),
          "give each schema an $id of its own");
    }
  }
  return first->second;
}

// Files usually lie as their `$id`s do, so one outside the selection is found without a listing.
DocumentPtr Source::find_nearby(const std::string& uri, const std::string& referrer) {
  const std::vector<std::string> endings = path_endings(uri);
  std::string folder = referrer;
  do {
    folder = parent_path(folder);
    for (const std::string& ending : endings) {
      for (const std::string_view extension : {"", ".json", ".schema.json", ".yaml"}) {
        const std::string path = join_path(folder, ending + std::string(extension));
        if (DocumentPtr document = load_if_readable(path);
            document && id_of(document->root) == uri) {
          require_reachable(path, referrer);
          return document;
        }
      }
    }
  } while (!folder.empty() && folder != "/");
  return nullptr;
}

}  // namespace semproof::sources
