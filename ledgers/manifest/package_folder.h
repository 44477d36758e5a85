#pragma once

// A package.json with the files beside it. In a repository the files that it points to are often
// not built yet, so a target that is not there is not therefore missing.

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ledgers/manifest/exports.h"
#include "validator/document/value.h"

namespace semproof::manifest {

enum class Presence : std::uint8_t {
  kFound,
  /// A build may write it: nothing of its folder is here, or a source of the same name is.
  kUnbuilt,
  kMissing,
};

enum class Format : std::uint8_t { kCommonJs, kModule, kOther };

/// Where a request leads, with what is known of the file there.
struct Destination : Resolution {
  Presence presence = Presence::kMissing;
  /// Nothing names the file: it is the index.js of a package without `main`, or the declarations
  /// that TypeScript looks for beside a script.
  bool is_implied = false;

  [[nodiscard]] bool is_by_pattern() const { return key.find('*') != std::string::npos; }
};

class PackageFolder {
 public:
  /// A package that does not exist, and so exports nothing.
  PackageFolder() = default;
  /// `package` is as published. `files` are relative to it. `formats` has, by folder,
  /// what the `type` of each inner package.json makes of the .js files below it.
  PackageFolder(const Value& package, std::vector<std::string> files,
                std::map<std::string, Format> formats = {});

  [[nodiscard]] const ExportMap& entry_points() const { return entry_points_; }
  [[nodiscard]] bool exposes_every_file() const { return exposes_every_file_; }

  /// Resolves a request. Under the condition "types", the answer is a file of declarations.
  [[nodiscard]] Destination follow(std::string_view subpath, const ConditionTest& holds) const;
  [[nodiscard]] Presence presence_of(const std::string& file) const;
  [[nodiscard]] Format format_of(std::string_view file) const;
  /// The subpaths by which patterns lead to files that are here.
  [[nodiscard]] const std::vector<std::string>& real_subpaths() const { return real_subpaths_; }
  /// Whether the files of the pattern that a request went through are here, so that one that is
  /// not found does not exist.
  [[nodiscard]] bool has_files_of(const Resolution& resolution) const;

 private:
  [[nodiscard]] bool has(const std::string& file) const;
  [[nodiscard]] bool has_file_starting(const std::string& prefix) const;
  void add_extension(Destination& destination) const;
  void find_real_subpaths(const Value& package);

  ExportMap entry_points_;
  bool exposes_every_file_ = false;
  bool has_main_ = false;
  std::vector<std::string> files_;
  std::map<std::string, Format> formats_;
  std::vector<std::string> real_subpaths_;
  std::set<std::pair<std::string, std::vector<std::string>>> patterns_with_files_;
};

/// ".js" for "lib/a.min.js"; empty for "lib/a" and ".npmrc".
std::string_view extension_of(std::string_view file);

/// Where TypeScript looks for the types of a script: "a.d.mts" for "a.mjs". Empty for other files.
std::string declarations_beside(std::string_view file);

}  // namespace semproof::manifest
