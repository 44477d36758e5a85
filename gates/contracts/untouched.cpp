#include "gates/contracts/untouched.h"

#include <set>

#include "gates/contracts/manifest/inputs.h"
#include "gates/sources/external_refs.h"
#include "gates/workspace/parallel.h"
#include "ledgers/script/tokens.h"
#include "validator/base/sequence.h"

namespace semproof::contracts {
namespace {

/// Of the unchanged `paths`, those that may refer to another file.
std::set<std::string> referrers_among(std::vector<std::string> paths, const Comparison& frame,
                                      std::unordered_set<std::string>* self_contained) {
  const auto id_of = [&](const std::string& path) {
    return std::string(frame.before.tree().content_id(path));
  };
  std::erase_if(paths, [&](const std::string& path) {
    return self_contained != nullptr && self_contained->contains(id_of(path));
  });
  const FileTree& tree = frame.after.tree();
  tree.prefetch(paths);
  const auto refers = parallel_map(paths.size(), frame.options.jobs, [&](std::size_t index) {
    try {
      return sources::may_refer_to_other_files(paths[index], tree.read(paths[index]));
    } catch (const InputError&) {
      return true;
    }
  });
  std::set<std::string> referrers;
  for (std::size_t index = 0; index < paths.size(); ++index) {
    if (refers[index]) {
      referrers.insert(paths[index]);
    } else if (self_contained != nullptr && !id_of(paths[index]).empty()) {
      self_contained->insert(id_of(paths[index]));
    }
  }
  return referrers;
}

}  // namespace

void drop_untouched(std::vector<PathPair>& files, const Comparison& frame,
                    std::unordered_set<std::string>* self_contained) {
  const std::vector<std::string>& changed = frame.changes.paths();
  const bool any_script = any_of(changed, script::is_script_name);
  const ManifestInputs manifest_inputs(frame);
  const auto has_changed = [&](const PathPair& file) {
    const std::string stored = sources::file_of(file.name());
    // A constant may be made of those that its module imports.
    return file.before != file.after || frame.changes.has(stored) ||
           (stored != file.name() && any_script) || manifest_inputs.have_changed(file.name());
  };
  const bool any_target = any_of(changed, [](const std::string& path) {
    return !sources::is_never_document(path) || sources::is_lock_file(path);
  });
  std::vector<std::string> unchanged;
  for (const PathPair& file : files) {
    if (any_target && !has_changed(file) && sources::file_of(file.name()) == file.name()) {
      unchanged.push_back(file.name());
    }
  }
  const std::set<std::string> referrers =
      referrers_among(std::move(unchanged), frame, self_contained);
  std::erase_if(files, [&](const PathPair& file) {
    return !has_changed(file) && !referrers.contains(file.name());
  });
}

}  // namespace semproof::contracts
