#include "gates/sources/source.h"

#include <utility>

namespace semproof::sources {

schema::Loader Source::loader(std::string file) {
  return [this, file = std::move(file)](const schema::Request& request) {
    if (!request.path.empty()) {
      note_read(file, normalise_path(request.path));
    }
    DocumentPtr document = resolver_.find(request);
    if (document && document->name != request.path) {
      note_read(file, document->name);
    }
    return document;
  };
}

void Source::note_read(const std::string& file, std::string path) {
  const std::scoped_lock lock(mutex_);
  read_[file].insert(std::move(path));
}

std::set<std::string> Source::read_by(const std::string& file) const {
  const std::scoped_lock lock(mutex_);
  const auto found = read_.find(file);
  return found != read_.end() ? found->second : std::set<std::string>();
}

std::string Source::folder_with(const std::vector<std::string>& paths) {
  const std::scoped_lock lock(mutex_);
  if (!copy_) {
    copy_.emplace();
  }
  tree().prefetch(paths);
  for (const std::string& path : paths) {
    copy_->write(path, tree().read(path));
  }
  return copy_->path();
}

InputError Source::described(const InputError& error) const {
  Location location = error.location();
  if (tree().exists(location.file)) {
    location.file = tree().describe(location.file);
  }
  return InputError(std::move(location), error.cause(), error.remedy());
}

}  // namespace semproof::sources
