#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "gates/workspace/file_tree.h"
#include "gates/workspace/glob.h"
#include "validator/document/document.h"

namespace semproof {

/// The names that the configuration file may have, in order of preference.
inline constexpr std::string_view kConfigName = "semproof.yaml";
inline constexpr std::string_view kOtherConfigName = "semproof.yml";

/// The content of semproof.yaml, checked against schemas/config.schema.json. Each gate reads its
/// own top-level key through `section`, and may rely on the shape that its schema describes.
///
/// Loading throws `InputError`, with the position, for a file that does not parse, has an unknown
/// key or a wrong value, or was written for a later version.
class Config {
 public:
  /// No file: every section is null, and paths are relative to the current folder.
  Config() = default;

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

  /// The same for a setting that is one path or a list of them.
  [[nodiscard]] std::vector<std::string> paths(const Value& setting) const;
  /// Such a setting as globs, relative to `folder()`. Throws `InputError` for a malformed one.
  [[nodiscard]] std::vector<Glob> globs(const Value& setting) const;

  /// Gives the file another path, such as the one from the repository's root.
  void rename(std::string path) { document_.name = std::move(path); }

  /// The value of a top-level key, with positions; null if it is absent.
  [[nodiscard]] const Value& section(std::string_view key) const { return document_.root[key]; }
  /// Where one of the file's values sits, for findings and errors.
  [[nodiscard]] Location locate(const Value& value) const { return {file(), value.position(), {}}; }
  [[nodiscard]] const Document& document() const { return document_; }

 private:
  Document document_;
};

}  // namespace semproof
