#include "gates/workspace/checkout.h"

#include <filesystem>
#include <span>

#include "gates/workspace/file_tree.h"
#include "gates/workspace/files.h"
#include "validator/base/error.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"

namespace semproof {
namespace {

constexpr std::size_t kTailLines = 20;
constexpr std::size_t kTailBytes = 8000;

std::string mode_of(EntryKind kind) {
  if (kind == EntryKind::kLink) {
    return "120000";
  }
  return kind == EntryKind::kExecutable ? "100755" : "100644";
}

}  // namespace

void copy_commit(const GitRepository& repository, std::string_view commit,
                 const std::string& folder) {
  commit_tree(repository, commit)->copy_to(folder, {});
}

void copy_index(const GitRepository& repository, const std::string& folder) {
  index_tree(repository)->copy_to(folder, {});
}

void copy_work_tree(const GitRepository& repository, const std::string& folder) {
  work_tree(repository)->copy_to(folder, {});
}

// The entries go through an index of their own, which no sparse checkout applies to.
void check_out(const GitRepository& repository, const std::vector<TreeEntry>& entries,
               const std::string& folder) {
  if (entries.empty()) {
    return;
  }
  std::string records;
  for (const TreeEntry& entry : entries) {
    records += mode_of(entry.kind) + " " + entry.blob + "\t" + entry.path + '\0';
  }
  const TemporaryFolder scratch;
  const GitRepository aside = repository.with_index(join_path(scratch.path(), "index"));
  aside.run({"update-index", "--no-split-index", "-z", "--index-info"}, std::move(records));
  aside.run({"checkout-index", "--all", "--force", "--prefix=" + absolute_path(folder) + "/"});
}

bool copy_from_disk(const GitRepository& repository, const std::string& path,
                    const std::string& folder) {
  namespace fs = std::filesystem;
  const std::string source = join_path(repository.root(), path);
  std::error_code error;
  if (!fs::exists(fs::symlink_status(source, error))) {
    return false;
  }
  const std::string target = join_path(folder, path);
  create_folders(parent_path(target));
  fs::copy(source, target, fs::copy_options::copy_symlinks, error);
  if (error) {
    throw NotMeasured({path}, "cannot copy the file aside: " + to_lower_ascii(error.message()));
  }
  return true;
}

std::string tail_of(std::string_view log) {
  const std::vector<std::string_view> lines =
      split_lines(log.substr(log.size() - std::min(log.size(), kTailBytes)));
  return join(std::span(lines).last(std::min(lines.size(), kTailLines)), "\n");
}

}  // namespace semproof
