#include "gates/sources/reference_memo.h"

#include "gates/workspace/files.h"
#include "validator/base/error.h"
#include "validator/base/text.h"

namespace semproof::sources {

ReferenceMemo::ReferenceMemo(const std::string& git_folder)
    : path_(join_path(git_folder, "semproof/self-contained-2")) {
  const std::string text = is_file(path_) ? read_file(path_) : "";
  for (const std::string_view id : split_lines(text)) {
    ids.emplace(id);
  }
  known_ = ids.size();
}

void ReferenceMemo::save() const {
  try {
    if (ids.size() > known_) {
      write_file_atomically(path_, join(ids, "\n"));
    }
  } catch (const InputError&) {
    return;  // A checkout that cannot be written is checked all the same.
  }
}

}  // namespace semproof::sources
