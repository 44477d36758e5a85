#include "gates/contracts/measure.h"

#include <algorithm>

#include "gates/contracts/code_kinds.h"
#include "gates/contracts/document_kinds.h"
#include "gates/workspace/files.h"
#include "gates/workspace/parallel.h"

namespace semproof::contracts {
namespace {

sources::Reach reach_of(const FileTree& tree, const FileTree& other, const sources::Sides& sides,
                        const Selection& selection, std::string PathPair::* side,
                        const Options& options) {
  sources::Reach reach{.repository = selection.repository,
                       .other = &other,
                       .changes = sides.changes.get(),
                       .mount = selection.mount};
  reach.roots.add_with_repository(".");
  reach.roots.add_with_repository(tree.disk_path(""));
  for (const std::string& folder : options.allowed_paths) {
    reach.roots.add(folder);
  }
  for (const PathPair& file : selection.files) {
    if (selection.choice == Choice::kTwoFiles) {
      reach.roots.add_with_repository(parent_path(tree.disk_path(file.*side)));
    } else if (selection.choice != Choice::kDiscovered &&
               (sources::has_document_name(file.*side) || selection.named.contains(file.name()))) {
      reach.searchable.push_back(file.*side);
    }
  }
  return reach;
}

Measurement measure_here(sources::Sides& sides, const Selection& selection,
                         const Options& options) {
  const FileTree& old_tree = *sides.before.tree;
  const FileTree& new_tree = *sides.after.tree;
  Source before(sides.before, sides.old_documents,
                reach_of(old_tree, new_tree, sides, selection, &PathPair::before, options));
  Source after(sides.after, sides.new_documents,
               reach_of(new_tree, old_tree, sides, selection, &PathPair::after, options));
  const Comparison frame{{}, before, after, options, *sides.changes};

  std::vector<PathPair> files = selection.files;
  std::ranges::stable_sort(files, {}, &PathPair::name);
  Measurement code = measure_code(frame, selection, files);
  Measurement result = measure_documents(frame, selection, std::move(files));
  result.append(std::move(code));
  return result;
}

}  // namespace

Measurement measure(sources::Sides& sides, const Selection& selection, const Options& options) {
  // Parsing and comparing recurse, so they need a worker's stack.
  return std::move(parallel_map(1, 1, [&](std::size_t) {
                     return measure_here(sides, selection, options);
                   }).front());
}

}  // namespace semproof::contracts
