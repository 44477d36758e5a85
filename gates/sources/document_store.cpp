#include "gates/sources/document_store.h"

#include "gates/sources/external_refs.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"

namespace semproof::sources {
namespace {

bool declares_inside(const Value& value, std::string_view id) {
  return (value["$id"].is_string() && is_same_address(value["$id"].as_string(), id)) ||
         any_of(value.items(), [&](const Value& item) { return declares_inside(item, id); }) ||
         any_of(value.members(), [&](const Member& m) { return declares_inside(m.value, id); });
}

}  // namespace

void DocumentStore::share(DocumentStore& twin, const Changes& changes) {
  twin_ = &twin;
  changes_ = &changes;
  twin.changes_ = &changes;
}

// A constant in a module may import others, so its own bytes do not decide what it holds.
bool DocumentStore::is_twins(const std::string& path) const {
  return twin_ != nullptr && file_of(path) == path && tree_->exists(path) &&
         twin_->tree_->exists(path) && !changes_->has(path);
}

DocumentStore::Entry& DocumentStore::entry_of(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  return entries_[name];
}

DocumentStore::Entry& DocumentStore::loaded(const std::string& path) {
  const std::string name = normalise_path(path);
  Entry& entry = entry_of(name);
  std::call_once(entry.loaded, [&] {
    try {
      const auto read_import = [&](const std::string& module) -> std::optional<std::string> {
        entry.imports.push_back(module);
        const bool is_in_reach = is_within(module, "") || !is_within(name, "");
        return is_in_reach && tree_->exists(module) ? std::optional(tree_->read(module))
                                                    : std::nullopt;
      };
      entry.document = is_twins(name)
                           ? twin_->load(name)
                           : parse_contract(tree_->read(file_of(name)), name, read_import);
    } catch (const InputError&) {
      entry.fault = std::current_exception();
    }
  });
  return entry;
}

DocumentPtr DocumentStore::load(const std::string& path) {
  const Entry& entry = loaded(path);
  if (entry.fault) {
    std::rethrow_exception(entry.fault);
  }
  return entry.document;
}

DocumentPtr DocumentStore::load_if_readable(const std::string& path) {
  const std::string name = normalise_path(path);
  Entry& entry = entry_of(name);
  if (!entry.is_in_tree && tree_->exists(file_of(name))) {
    loaded(name);
    entry.is_in_tree = true;
  }
  return entry.is_in_tree ? entry.document : nullptr;
}

void DocumentStore::put(DocumentPtr document) {
  const std::scoped_lock lock(mutex_);
  Entry& entry = entries_[normalise_path(document->name)];
  std::call_once(entry.loaded, [&] { entry.document = std::move(document); });
}

void DocumentStore::prefetch(const std::vector<std::string>& paths) const {
  if (twin_ == nullptr) {
    tree_->prefetch(paths);
    return;
  }
  // Where two ids cannot tell whether a file changed, its bytes are needed on both sides.
  std::vector<std::string> own = paths;
  std::erase_if(own, [this](const std::string& path) {
    return (changes_->is_listed() || !twin_->tree_->content_id(path).empty()) &&
           !tree_->content_id(path).empty() && is_twins(path);
  });
  tree_->prefetch(own);
  twin_->prefetch(paths);
}

const Links& DocumentStore::links_of(const DocumentPtr& document) {
  if (twin_ != nullptr) {
    return twin_->links_of(document);
  }
  std::unique_lock lock(mutex_);
  if (const auto known = links_.find(document); known != links_.end()) {
    return *known->second;
  }
  lock.unlock();
  auto links = std::make_shared<const Links>(find_links(*document));
  lock.lock();
  return *links_.emplace(document, std::move(links)).first->second;
}

std::vector<std::string> DocumentStore::imports_of(const std::string& path) {
  return loaded(path).imports;
}

std::vector<std::string> DocumentStore::files_declaring(std::string_view id) {
  std::call_once(indexed_, [this] {
    std::vector<std::string> paths = tree_->list();
    std::erase_if(paths, [this](const std::string& path) {
      const bool is_changed = changes_ != nullptr && changes_->is_listed() && changes_->has(path);
      return !has_document_name(path) && (!is_changed || is_never_document(path));
    });
    index_.emplace(*tree_, paths);
  });
  std::vector<std::string> paths = index_->candidates(id);
  std::erase_if(paths, [&](const std::string& path) {
    const DocumentPtr document = load_if_readable(path);
    return !document || (!is_same_address(address_of(document->root), id) &&
                         !declares_inside(document->root, id));
  });
  return paths;
}

}  // namespace semproof::sources
