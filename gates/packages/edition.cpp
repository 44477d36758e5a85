#include "gates/packages/edition.h"

#include <fmt/core.h>

#include <optional>

#include "gates/config/sections/conventions.h"
#include "gates/workspace/files.h"
#include "ledgers/changeset/range.h"
#include "validator/base/error.h"
#include "validator/base/text.h"

namespace semproof::changeset {
namespace {

constexpr std::string_view kTool = "@changesets/cli";
constexpr std::string_view kDigits = "0123456789";
constexpr std::size_t kNowhere = std::string_view::npos;

/// Something in the project that names a version of the tool, and where it does.
template <typename T>
struct Stated {
  T value;
  Location location;
};

/// 3 for "^3.2.0".
std::optional<std::int64_t> first_number(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_of(kDigits), text.size()));
  return parse_integer(text.substr(0, text.find_first_not_of(kDigits)));
}

class EditionReader {
 public:
  EditionReader(const FileTree& tree, const std::string& folder) : tree_(tree), folder_(folder) {}

  [[nodiscard]] std::optional<Stated<std::int64_t>> major() const {
    std::optional<Stated<std::string>> range = dependency();
    if (range && range->value.starts_with("catalog:")) {
      range = from_catalog(range->value.substr(range->value.find(':') + 1));
    }
    if (range && range->value.starts_with("npm:")) {
      range->value.erase(0, range->value.rfind('@') + 1);
    }
    // A path, a URL or `workspace:*` says nothing about the version.
    if (!range || range->value.find_first_of(":/") != kNowhere) {
      return from_settings();
    }
    const std::optional<std::int64_t> first = first_number(range->value);
    if (first && range->value.find_first_of("<>|") == kNowhere && !contains(range->value, " - ")) {
      return Stated<std::int64_t>{*first, range->location};
    }
    if (std::optional<Stated<std::int64_t>> locked = from_lock_file()) {
      return locked;
    }
    // An install takes the newest version that the range allows; "latest" is no range.
    const std::optional<Range> parsed = Range::parse(range->value);
    for (const std::int64_t known : {3, 2}) {
      const auto number = static_cast<std::uint64_t>(known);
      if (!parsed || parsed->allows({number, 0, 0}) || parsed->allows({number, 9999, 0})) {
        return Stated<std::int64_t>{known, range->location};
      }
    }
    return Stated<std::int64_t>{first.value_or(3), range->location};
  }

 private:
  /// An empty document for a file that is absent.
  [[nodiscard]] Document load(std::string_view name) const {
    const std::string path = join_path(folder_, name);
    return tree_.exists(path) ? tree_.load(path, {.repeated_keys = RepeatedKeys::kKeep})
                              : Document{};
  }

  static std::optional<Stated<std::string>> entry_of(const Value& list, const Document& file) {
    const Value& range = list[kTool];
    if (!range.is_string()) {
      return std::nullopt;
    }
    return Stated<std::string>{std::string(range.as_string()), {file.name, range.position()}};
  }

  [[nodiscard]] std::optional<Stated<std::string>> dependency() const {
    const Document manifest = load("package.json");
    for (const char* list : {"devDependencies", "dependencies", "optionalDependencies"}) {
      if (auto range = entry_of(manifest.root[list], manifest)) {
        return range;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Stated<std::string>> from_catalog(std::string name) const {
    name = name.empty() ? "default" : name;
    for (const char* file : {"pnpm-workspace.yaml", ".yarnrc.yml", "package.json"}) {
      const Document document = load(file);
      // Bun keeps its catalogs under `workspaces`.
      for (const Value* holder : {&document.root, &document.root["workspaces"]}) {
        const bool is_plain = name == "default" && (*holder)["catalog"].is_object();
        if (auto range =
                entry_of(is_plain ? (*holder)["catalog"] : (*holder)["catalogs"][name], document)) {
          return range;
        }
      }
    }
    return std::nullopt;
  }

  /// Lock files run to megabytes, and one entry is needed, so they are searched and not parsed.
  [[nodiscard]] std::optional<Stated<std::int64_t>> from_lock_file() const {
    struct Format {
      const char* file;
      std::string_view entry;  ///< What opens the tool's entry.
      std::string_view field;  ///< What stands between that and the version.
    };
    for (const Format& format :
         {Format{"package-lock.json", "\"node_modules/@changesets/cli\"", "\"version\""},
          Format{"pnpm-lock.yaml", "@changesets/cli@", ""},
          Format{"bun.lock", "@changesets/cli@", ""},
          Format{"yarn.lock", "\n\"@changesets/cli@", "\n  version"}}) {
      const std::string path = join_path(folder_, format.file);
      const std::string text = tree_.exists(path) ? tree_.read(path) : "";
      const std::size_t at = text.find(format.field, text.find(format.entry));
      if (const auto major = at == kNowhere ? std::nullopt : first_number(text.substr(at, 80))) {
        return Stated<std::int64_t>{*major, {path}};
      }
    }
    return std::nullopt;
  }

  /// `changeset init` writes the version of @changesets/config, which is 4 in Changesets 3.
  [[nodiscard]] std::optional<Stated<std::int64_t>> from_settings() const {
    const Document settings = load(".changeset/config.json");
    const Value& schema = settings.root["$schema"];
    const std::size_t at = schema.as_string().find("@changesets/config@");
    if (at != kNowhere && first_number(schema.as_string().substr(at)) >= 4) {
      return Stated<std::int64_t>{3, {settings.name, schema.position()}};
    }
    return std::nullopt;
  }

  const FileTree& tree_;
  const std::string& folder_;
};

}  // namespace

Edition read_edition(const FileTree& tree, const std::string& folder, const Config& config) {
  if (const std::optional<Edition> chosen = config.get<Conventions>().edition) {
    return *chosen;
  }
  const std::optional<Stated<std::int64_t>> major = EditionReader(tree, folder).major();
  if (major && major->value != 2 && major->value != 3) {
    throw InputError(
        major->location,
        fmt::format("this project asks for Changesets {}, and semproof knows versions 2 and 3",
                    major->value),
        fmt::format("upgrade {}, or write `changesets: {{version: {}}}` in semproof.yaml to have "
                    "it read as that version",
                    major->value < 2 ? kTool : "semproof", major->value < 2 ? 2 : 3));
  }
  return major && major->value == 3 ? Edition::kThree : Edition::kTwo;
}

}  // namespace semproof::changeset
