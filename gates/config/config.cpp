#include "gates/config/config.h"

#include <fmt/core.h>

#include <map>
#include <mutex>
#include <utility>

#include "gates/config/setting.h"
#include "gates/workspace/files.h"
#include "validator/base/error.h"
#include "validator/document/reader.h"
#include "validator/evaluate/conformance.h"

namespace semproof {
namespace {

constexpr std::string_view kVersion = "1";
constexpr ReadOptions kAsYaml{.syntax = Syntax::kYaml};

/// Two files would leave the reader guessing which one is in force.
template <typename Exists>
std::optional<std::string> config_in(std::string_view folder, const Exists& exists) {
  std::string usual = join_path(folder, kConfigName);
  std::string other = join_path(folder, kOtherConfigName);
  if (!exists(other)) {
    return exists(usual) ? std::optional(usual) : std::nullopt;
  }
  if (exists(usual)) {
    throw InputError({other}, fmt::format("there is also a {} in this folder", kConfigName),
                     "keep one of the two files");
  }
  return other;
}

bool is_repository_root(const std::string& folder) {
  const std::string marker = join_path(folder, ".git");
  return is_folder(marker) || is_file(marker);
}

/// Comes before the schema, whose complaints about a later version's keys would only mislead.
void require_known_version(const Document& document) {
  if (document.root.is_null()) {
    throw InputError({document.name}, "the file is empty",
                     "write `version: 1`, or remove the file and run `semproof init`");
  }
  const Value& version = document.root["version"];
  if (version.is_number() && version != Value::number_from_text(std::string(kVersion))) {
    throw InputError(document.locate("/version"),
                     fmt::format("this semproof reads version {} of the configuration, not {}",
                                 kVersion, version.number_text()),
                     "upgrade semproof, or write `version: 1`");
  }
}

}  // namespace

struct Config::Sections {
  std::mutex mutex;
  std::map<std::type_index, std::shared_ptr<const void>> by_type;
};

Config::Config() : sections_(std::make_shared<Sections>()) {}

Config Config::find(const std::optional<std::string>& path, const std::string& start) {
  if (path) {
    return from_document(load_document(normalise_path(*path), kAsYaml));
  }
  for (std::string folder = absolute_path(start);; folder = parent_path(folder)) {
    if (const std::optional<std::string> found = config_in(folder, is_file)) {
      return from_document(load_document(relative_path(*found, current_folder()), kAsYaml));
    }
    if (is_repository_root(folder) || folder == "/") {
      return {};
    }
  }
}

Config Config::from_tree(const FileTree& tree, std::string_view folder) {
  const std::optional<std::string> found =
      config_in(folder, [&](const std::string& path) { return tree.exists(path); });
  return found ? from_document(tree.load(*found, kAsYaml)) : Config();
}

Config Config::from_document(Document document) {
  require_known_version(document);
  require_conforms(document, "config.schema.json");
  Config config;
  config.document_ = std::move(document);
  return config;
}

void Config::rename(std::string path) {
  document_.name = std::move(path);
  sections_ = std::make_shared<Sections>();
}

const void* Config::parsed(std::type_index type, Parser parse) const {
  const std::scoped_lock lock(sections_->mutex);
  std::shared_ptr<const void>& settings = sections_->by_type[type];
  if (!settings) {
    settings = parse(Setting(*this));
  }
  return settings.get();
}

bool Config::same_section(const Config& other, std::string_view key) const {
  return document_.root[key] == other.document_.root[key];
}

Location Config::locate_section(std::string_view key) const {
  return {file(), document_.root[key].position(), {}};
}

std::string Config::folder() const { return parent_path(file()); }

std::string Config::resolve(std::string_view path) const {
  return normalise_path(join_path(folder(), path));
}

}  // namespace semproof
