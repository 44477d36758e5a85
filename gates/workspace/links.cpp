#include "gates/workspace/links.h"

#include <filesystem>

#include "gates/workspace/files.h"
#include "validator/base/text.h"

namespace semproof {
namespace {

/// Linux gives up after as many.
constexpr std::size_t kMaxLinks = 40;

}  // namespace

std::optional<std::string> read_link(const std::string& path) {
  std::error_code error;
  const std::filesystem::path target = std::filesystem::read_symlink(path, error);
  return error ? std::nullopt : std::optional(target.string());
}

LinkTrail follow_links(std::string_view path, std::string_view root, const LinkReader& link_at) {
  LinkTrail trail;
  std::string walked;
  std::string rest(path);
  while (!rest.empty()) {
    if (rest.starts_with('/')) {
      if (!is_within(normalise_path(rest), root)) {
        trail.target = normalise_path(rest);
        return trail;
      }
      rest = relative_path(rest, root);
      walked.clear();
    }
    const std::string name = rest.substr(0, rest.find('/'));
    rest = std::string(trim_start(std::string_view(rest).substr(name.size()), "/"));
    const std::string step = normalise_path(join_path(walked, name));
    const bool is_inside = name != "." && name != ".." && !step.starts_with("../");
    const std::optional<std::string> target = is_inside ? link_at(step) : std::nullopt;
    if (!target) {
      walked = step;
    } else if (trail.links.size() == kMaxLinks) {
      return trail;
    } else {
      trail.links.push_back(step);
      rest = *target + "/" + rest;
    }
  }
  trail.target = normalise_path(walked);
  return trail;
}

}  // namespace semproof
