#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <typeindex>

#include "gates/workspace/file_tree.h"
#include "validator/document/document.h"

namespace semproof {

class Setting;

/// The names that the configuration file may have, in order of preference.
inline constexpr std::string_view kConfigName = "semproof.yaml";
inline constexpr std::string_view kOtherConfigName = "semproof.yml";

/// The content of semproof.yaml, checked against schemas/config.schema.json. Commands see it only
/// as the typed settings of gates/config/sections: `config.get<FenceSettings>().within`.
///
/// Loading throws `InputError`, with the position, for a file that does not parse, has an unknown
/// key or a wrong value, or was written for a later version.
class Config {
 public:
  /// No file: every setting has its default, and paths are relative to the current folder.
  Config();

  /// The file at `path` (`--config`), which must exist. Without one, the nearest semproof.yaml from
  /// `start` upwards, no further than the root of the git repository; else no file.
  static Config find(const std::optional<std::string>& path = std::nullopt,
                     const std::string& start = ".");
  /// The file directly in `folder` of a tree, such as a commit; else no file.
  static Config from_tree(const FileTree& tree, std::string_view folder = {});
  /// `document.name` is the file's path.
  static Config from_document(Document document);

  [[nodiscard]] bool exists() const { return !document_.name.empty(); }
  /// The file's path, from the current folder or within its tree; empty without a file.
  [[nodiscard]] const std::string& file() const { return document_.name; }
  /// The folder that holds the file, given like `file`; empty for the current folder or the root.
  [[nodiscard]] std::string folder() const;
  /// A path that the file mentions, normalised and given like `file`.
  [[nodiscard]] std::string resolve(std::string_view path) const;

  /// Gives the file another path, such as the one from the repository's root. It ends the life of
  /// what `get` has returned.
  void rename(std::string path);

  /// One section's settings. They are parsed once, on first use, so that a malformed glob (an
  /// `InputError`) stops only the commands that need it. Safe from several threads.
  template <typename Settings>
  [[nodiscard]] const Settings& get() const {
    return *static_cast<const Settings*>(
        parsed(typeid(Settings), [](const Setting& file) -> std::shared_ptr<const void> {
          return std::make_shared<Settings>(Settings::read(file));
        }));
  }

  /// Whether both files say the same under a top-level key, however they lay it out.
  [[nodiscard]] bool same_section(const Config& other, std::string_view key) const;
  /// Where the value of a top-level key starts; only the file, if it is absent.
  [[nodiscard]] Location locate_section(std::string_view key) const;

 private:
  friend class Setting;
  struct Sections;
  using Parser = std::shared_ptr<const void> (*)(const Setting&);

  [[nodiscard]] const void* parsed(std::type_index type, Parser parse) const;

  Document document_;
  std::shared_ptr<Sections> sections_;  ///< Copies share what is parsed.
};

}  // namespace semproof
