#include "gates/contracts/manifest/other_fields.h"

#include <fmt/core.h>

#include <array>
#include <set>

#include "gates/contracts/manifest/published_range.h"
#include "ledgers/manifest/manifest.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::contracts {
namespace {

/// What describes the package, or only concerns those who work on it. The list is closed: a field
/// that is not known may be read by any tool of the user's.
constexpr auto kHarmless = std::to_array<std::string_view>(
    {"$schema",          "author",          "bugs",           "commitlint",   "contributors",
     "description",      "devDependencies", "devEngines",     "eslintConfig", "funding",
     "gitHead",          "homepage",        "husky",          "jest",         "keywords",
     "lint-staged",      "maintainers",     "packageManager", "prettier",     "repository",
     "simple-git-hooks", "size-limit",      "version",        "volta"});

constexpr auto kCompared = std::to_array<std::string_view>(
    {"bin", "cpu", "engines", "exports", "libc", "os", "peerDependencies", "peerDependenciesMeta"});

/// Node ignores these where there is an `exports`, but older bundlers and compilers do not.
constexpr auto kOlderEntries =
    std::to_array<std::string_view>({"main", "module", "types", "typings"});

/// The keys that have another value in the other object, or are in only one.
std::set<std::string> changed_keys(const Value& before, const Value& after) {
  std::set<std::string> keys;
  for (const Value* object : {&before, &after}) {
    for (const Member& member : object->members()) {
      if (before[member.key] != after[member.key]) {
        keys.insert(member.key);
      }
    }
  }
  return keys;
}

/// Whether a script runs on users' machines, or makes what is published.
bool script_matters(std::string_view name) {
  return contains(name, "install") || contains(name, "build") || contains(name, "pack") ||
         contains(name, "prepare") || name.starts_with("prepublish");
}

bool is_harmless(const ManifestPair& pair, const std::string& field) {
  const Value& before = pair.before.published[field];
  const Value& after = pair.after.published[field];
  const std::set<std::string> keys = changed_keys(before, after);
  if (field == "scripts") {
    return !any_of(keys, script_matters);
  }
  if (field == "workspaces") {
    return !keys.contains("catalog") && !keys.contains("catalogs");
  }
  if (field == "publishConfig") {
    return all_of(keys, [](const std::string& key) {
      return key == "access" || key == "provenance" || key == "tag";
    });
  }
  if (field == "dependencies" || field == "optionalDependencies") {
    return all_of(keys, [&](const std::string& name) {
      return before[name].is_string() && after[name].is_string() &&
             is_release_tools_change(pair, name, before[name].as_string(), after[name].as_string());
    });
  }
  if (holds(kOlderEntries, field)) {
    return manifest::exposes_every_file(pair.after.published);
  }
  return holds(kHarmless, field) || holds(kCompared, field);
}

/// What a compared field must be, if it is something else.
std::string_view shape_wanted(std::string_view field, const Value& value) {
  const auto is_text = [](const Value& item) { return item.is_string(); };
  if (value.is_null()) {
    return {};
  }
  if (field == "engines" || field == "peerDependencies") {
    const bool fits = value.is_object() && all_of(value.members(), [&](const Member& each) {
                        return is_text(each.value);
                      });
    return fits ? "" : R"(an object of ranges, such as {"name": ">=18"})";
  }
  if (field == "os" || field == "cpu" || field == "libc") {
    const bool fits = value.is_string() || (value.is_array() && all_of(value.items(), is_text));
    return fits ? "" : "a list of names";
  }
  return {};
}

}  // namespace

void account_for_other_fields(ManifestPair& pair) {
  for (const std::string& field : changed_keys(pair.before.published, pair.after.published)) {
    const Value& value = pair.after.published[field];
    if (const std::string_view wanted = shape_wanted(field, value); !wanted.empty()) {
      pair.unread.push_back({.location = pair.after.at(value.position()),
                             .cause = fmt::format("`{}` is {}", field, abbreviate(value)),
                             .remedy = fmt::format("make it {}", wanted)});
    } else if (!is_harmless(pair, field)) {
      pair.left_out.push_back(ticked(field));
    }
  }
}

}  // namespace semproof::contracts
