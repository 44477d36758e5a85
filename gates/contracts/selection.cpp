#include "gates/contracts/selection.h"

namespace semproof::contracts {

std::vector<PathPair> pair_by_path(const FileTree& before, const FileTree& after) {
  std::vector<PathPair> pairs;
  pairs.reserve(after.list().size());
  auto old = before.list().begin();
  const auto add_gone_before = [&](const std::string* limit) {
    for (; old != before.list().end() && (limit == nullptr || *old < *limit); ++old) {
      pairs.push_back({*old, after.exists(*old) ? *old : ""});
    }
  };
  for (const std::string& path : after.list()) {
    add_gone_before(&path);
    const bool is_kept = old != before.list().end() && *old == path;
    pairs.push_back({is_kept || before.exists(path) ? path : "", path});
    old += is_kept ? 1 : 0;
  }
  add_gone_before(nullptr);
  return pairs;
}

}  // namespace semproof::contracts
