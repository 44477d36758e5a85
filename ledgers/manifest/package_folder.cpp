#include "ledgers/manifest/package_folder.h"

#include <algorithm>

#include "ledgers/manifest/manifest.h"
#include "ledgers/manifest/requests.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::manifest {
namespace {

std::string without_extension(std::string_view file) {
  file.remove_suffix(extension_of(file).size());
  if (file.ends_with(".d")) {
    file.remove_suffix(2);
  }
  return std::string(file);
}

/// "dist/" for "dist/esm/a.js"; empty for a file beside package.json.
std::string top_folder(std::string_view file) {
  return std::string(file.substr(0, file.find('/') + 1));
}

}  // namespace

std::string_view extension_of(std::string_view file) {
  const std::string_view name = file.substr(file.rfind('/') + 1);
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos || dot == 0 ? std::string_view() : name.substr(dot);
}

std::string declarations_beside(std::string_view file) {
  for (const auto& [script, declarations] :
       {std::pair{".js", ".d.ts"}, {".jsx", ".d.ts"}, {".mjs", ".d.mts"}, {".cjs", ".d.cts"}}) {
    if (extension_of(file) == script) {
      return without_extension(file) + declarations;
    }
  }
  return {};
}

PackageFolder::PackageFolder(const Value& package, std::vector<std::string> files,
                             std::map<std::string, Format> formats)
    : entry_points_(manifest::entry_points(package)),
      exposes_every_file_(manifest::exposes_every_file(package)),
      has_main_(!package["main"].as_string().empty()),
      files_(std::move(files)),
      formats_(std::move(formats)) {
  files_.emplace_back("package.json");
  sort_distinct(files_);
  formats_[""] = package["type"].as_string() == "module" ? Format::kModule : Format::kCommonJs;
  find_real_subpaths(package);
}

void PackageFolder::find_real_subpaths(const Value& package) {
  if (exposes_every_file_) {
    real_subpaths_.emplace_back("./package.json");
    // `require` adds the extension itself. Scripts far from `main` may well not be published.
    std::string_view main = package["main"].as_string();
    consume(main, "./");
    for (const std::string& file : files_) {
      if (file.ends_with(".js") && top_folder(file) == top_folder(main)) {
        real_subpaths_.push_back("./" + file);
        real_subpaths_.push_back("./" + without_extension(file));
      }
    }
    return;
  }
  for (const Target& target : entry_points_.targets()) {
    std::vector<std::string> subpaths = subpaths_of_files(target, files_);
    // What "./*.js" matches beside package.json may be no more than a tool's configuration.
    if (!subpaths.empty() && target.text.find('/', 2) < target.text.find('*')) {
      patterns_with_files_.emplace(target.key, target.route);
    }
    append(real_subpaths_, std::move(subpaths));
  }
  sort_distinct(real_subpaths_);
}

bool PackageFolder::has(const std::string& file) const {
  return std::binary_search(files_.begin(), files_.end(), file);
}

bool PackageFolder::has_file_starting(const std::string& prefix) const {
  for (auto at = std::lower_bound(files_.begin(), files_.end(), prefix);
       at != files_.end() && at->starts_with(prefix); ++at) {
    // A .gitkeep, or a package.json that only sets the `type`, is there before any build.
    if (!extension_of(*at).empty() && !at->ends_with("/package.json")) {
      return true;
    }
  }
  return false;
}

Presence PackageFolder::presence_of(const std::string& file) const {
  if (has(file)) {
    return Presence::kFound;
  }
  for (const char* source : {".ts", ".tsx", ".mts", ".cts"}) {
    if (!extension_of(file).empty() && has(without_extension(file) + source)) {
      return Presence::kUnbuilt;
    }
  }
  return has_file_starting(top_folder(file)) ? Presence::kMissing : Presence::kUnbuilt;
}

bool PackageFolder::has_files_of(const Resolution& resolution) const {
  return patterns_with_files_.contains({resolution.key, resolution.route});
}

Format PackageFolder::format_of(std::string_view file) const {
  const std::string_view extension = extension_of(file);
  if (extension != ".js") {
    if (extension == ".cjs") {
      return Format::kCommonJs;
    }
    return extension == ".mjs" ? Format::kModule : Format::kOther;
  }
  for (std::size_t slash = file.rfind('/'); slash != std::string_view::npos;
       slash = file.rfind('/')) {
    file = file.substr(0, slash);
    if (const auto inner = formats_.find(std::string(file)); inner != formats_.end()) {
      return inner->second;
    }
  }
  return formats_.at("");
}

/// As `require` does it, and `import` too for `main`.
void PackageFolder::add_extension(Destination& destination) const {
  const bool is_types = holds(destination.route, "types");
  for (const char* ending : {"", is_types ? ".d.ts" : ".js", ".json", ".node",
                             is_types ? "/index.d.ts" : "/index.js", "/index.json"}) {
    if (has(destination.file + ending)) {
      destination.file += ending;
      return;
    }
  }
  if (!destination.is_by_pattern() && extension_of(destination.file).empty()) {
    destination.file += is_types ? ".d.ts" : ".js";
  }
}

Destination PackageFolder::follow(std::string_view subpath, const ConditionTest& holds) const {
  Destination destination{entry_points_.resolve(subpath, holds)};
  if (destination.answer != Answer::kFile) {
    return destination;
  }
  if (exposes_every_file_ && (subpath == "." || holds("require"))) {
    add_extension(destination);
    destination.is_implied = subpath == "." && destination.route.empty() && !has_main_;
  }
  if (std::string declarations = declarations_beside(destination.file);
      !declarations.empty() && holds("types")) {
    destination.file = std::move(declarations);
    destination.is_implied = true;
  }
  destination.presence = presence_of(destination.file);
  return destination;
}

}  // namespace semproof::manifest
