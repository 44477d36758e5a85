#include "gates/workspace/blob_store.h"

#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof {

BlobStore::BlobStore(GitRepository repository)
    : repository_(std::move(repository)), is_partial_(repository_.is_partial()) {}

bool BlobStore::was_loaded(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  return contents_.contains(id);
}

void BlobStore::load(std::vector<std::string> ids) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(ids, [&](const std::string& id) { return id.empty() || contents_.contains(id); });
  sort_distinct(ids);
  download(ids);
  std::vector<std::optional<std::string>> contents = repository_.read_blobs(ids);
  for (std::size_t index = 0; index < ids.size(); ++index) {
    contents_.emplace(std::move(ids[index]), std::move(contents[index]));
  }
}

const std::string* BlobStore::read(const std::string& id) {
  std::unique_lock lock(mutex_);
  auto at = contents_.find(id);
  if (at == contents_.end()) {
    lock.unlock();
    load({id});
    lock.lock();
    at = contents_.find(id);
  }
  return at != contents_.end() && at->second ? &*at->second : nullptr;
}

void BlobStore::download(const std::vector<std::string>& ids) const {
  if (!is_partial_ || ids.size() < 2) {
    return;
  }
  // Before it packs objects, git fetches all that are missing in one request. The pack itself is
  // not wanted. If the remote is out of reach, reading the blobs will say so.
  (void)repository_.try_run({"pack-objects", "--stdout", "--quiet", "--window=0"},
                            join(ids, "\n") + "\n");
}

}  // namespace semproof
