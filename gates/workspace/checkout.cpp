#include "gates/workspace/checkout.h"

#include <filesystem>
#include <span>

#include "gates/workspace/files.h"
#include "validator/base/error.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"

namespace semproof {
namespace {

constexpr std::size_t kTailLines = 20;
constexpr std::size_t kTailBytes = 8000;

}  // namespace

void copy_commit(const GitRepository& repository, std::string_view commit,
                 const std::string& folder) {
  const TemporaryFolder scratch;
  const GitRepository aside = repository.with_index(join_path(scratch.path(), "index"));
  aside.run({"read-tree", "--end-of-options", std::string(commit)});
  copy_index(aside, folder);
}

void copy_index(const GitRepository& repository, const std::string& folder) {
  repository.run({"checkout-index", "--all", "--prefix=" + absolute_path(folder) + "/"});
}

void copy_work_tree(const GitRepository& repository, const std::string& folder) {
  for (const std::string& path : repository.list_work_tree()) {
    const std::string target = join_path(folder, path);
    create_folders(parent_path(target));
    std::error_code error;
    std::filesystem::copy(join_path(repository.root(), path), target,
                          std::filesystem::copy_options::copy_symlinks, error);
    if (error) {
      throw NotMeasured({path}, "cannot copy the file aside: " + to_lower_ascii(error.message()));
    }
  }
}

std::string tail_of(std::string_view log) {
  const std::vector<std::string_view> lines =
      split_lines(log.substr(log.size() - std::min(log.size(), kTailBytes)));
  return join(std::span(lines).last(std::min(lines.size(), kTailLines)), "\n");
}

}  // namespace semproof
