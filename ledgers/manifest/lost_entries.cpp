// Each telling request is put to both packages. A request is lost if it works in the first and
// fails in the second, however the two maps are spelt. Users act on entries and not on requests, so
// each lost request is then put down to the entry that went away, or to the `null` that hides it.

#include "ledgers/manifest/lost_entries.h"

#include <fmt/core.h>

#include <array>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "ledgers/manifest/requests.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::manifest {
namespace {

using Conditions = std::vector<std::string>;

// These names go into fingerprints, so they must not be respelt.
std::string entry_name(const std::string& key, const Conditions& route) {
  return key + " under " + (route.empty() ? "default" : join(route, "+"));
}
std::string closure_name(const std::string& key, const Conditions& route) {
  return route.empty() ? key : entry_name(key, route);
}

/// The names of a map's keys and targets, or else of its closures.
std::set<std::string> names_in(const ExportMap& map, Answer answer) {
  std::set<std::string> names;
  for (const Target& target : map.targets()) {
    if (target.answer == answer && answer == Answer::kClosed) {
      names.insert(closure_name(target.key, target.route));
    } else if (target.answer == answer && !map.mixes_keys()) {
      names.insert({target.key, entry_name(target.key, target.route)});
    }
  }
  return names;
}

/// "lib/a" or "lib/a.js.js": what a pattern gives for a request with the wrong ending.
bool is_misspelt(const Destination& destination) {
  std::string_view file = destination.file;
  const std::string_view extension = extension_of(file);
  file.remove_suffix(extension.size() + (file.ends_with(".d.ts") ? 2 : 0));
  constexpr std::array<std::string_view, 4> kFinal{".js", ".mjs", ".cjs", ".json"};
  return destination.is_by_pattern() &&
         (extension.empty() || (extension != ".map" && holds(kFinal, extension_of(file))));
}

std::string_view folder_of(std::string_view file) { return file.substr(0, file.rfind('/') + 1); }

class Search {
 public:
  Search(const PackageFolder& first, const PackageFolder& second)
      : first_(first),
        second_(second),
        closures_of_first_(names_in(first.entry_points(), Answer::kClosed)),
        entries_of_second_(names_in(second.entry_points(), Answer::kFile)) {}

  LostEntries run() && {
    // Without `exports` on either side, the inner files are no part of the manifest's promise.
    std::vector<std::string> subpaths{"."};
    if (!first_.exposes_every_file() || !second_.exposes_every_file()) {
      append(subpaths, first_.real_subpaths());
      if (const auto telling = telling_subpaths(first_.entry_points(), second_.entry_points())) {
        append(subpaths, *telling);
      } else {
        result_.excess = "`exports` has too many patterns to try how they overlap";
      }
    }
    std::set<std::string> tried;
    for (const std::string& subpath : subpaths) {
      if (result_.excess.empty() && tried.insert(subpath).second) {
        try_subpath(subpath);
      }
    }
    sort_distinct(result_.retargeted);
    return std::move(result_);
  }

 private:
  void try_subpath(const std::string& subpath) {
    LostEntry request{.subpath = subpath};
    const bool is_complete = for_each_condition_set(
        [&](const ConditionTest& holds) {
          request.working = first_.follow(subpath, holds);
          if (request.working.answer == Answer::kFile) {
            request.failing = second_.follow(subpath, holds);
          }
        },
        [&](const Conditions& conditions) {
          request.conditions = conditions;
          if (const std::optional<Failure> failure = failure_of(request)) {
            request.failure = *failure;
            attribute(request);
          }
        });
    if (!is_complete) {
      result_.excess = fmt::format("`{}` depends on more than {} sets of conditions", subpath,
                                   kMaxConditionSets);
    }
  }

  /// A file that the manifest names is taken to exist, unless the files at hand say otherwise.
  [[nodiscard]] bool works(const LostEntry& request) const {
    const Destination& was = request.working;
    if (was.presence == Presence::kFound) {
      return true;
    }
    if (was.is_implied) {
      return was.presence == Presence::kUnbuilt && !holds(request.conditions, "types");
    }
    return !is_misspelt(was) && !first_.has_files_of(was);
  }

  /// Whether the first package's build writes declarations beside the script, so that the second's
  /// presumably does.
  [[nodiscard]] bool declares_beside_script(const LostEntry& request) const {
    Conditions running = request.conditions;
    std::erase(running, "types");
    return declarations_beside(first_.entry_points().resolve(request.subpath, running).file) ==
           request.working.file;
  }

  [[nodiscard]] bool is_missing(const LostEntry& request) const {
    const Destination& was = request.working;
    const Destination& is = request.failing;
    if (is.presence == Presence::kFound) {
      return false;
    }
    if (was.file == is.file) {
      // A pattern promises no particular file.
      return was.presence == Presence::kFound && is.presence == Presence::kMissing &&
             !was.is_by_pattern();
    }
    if (is.is_implied && !was.is_implied) {
      return is.presence == Presence::kMissing ||
             (holds(request.conditions, "types") && !declares_beside_script(request));
    }
    return is_misspelt(is) ||
           (was.presence == Presence::kFound && is.presence == Presence::kMissing);
  }

  [[nodiscard]] bool became_module(const LostEntry& request) const {
    const Destination& is = request.failing;
    if (request.conditions != Conditions{"node", "require"} ||
        first_.format_of(request.working.file) != Format::kCommonJs ||
        second_.format_of(is.file) != Format::kModule) {
      return false;
    }
    // A build that gives `require` a folder of its own, such as dist/cjs, writes a package.json
    // into it that makes its .js files CommonJS.
    const Resolution imported =
        second_.entry_points().resolve(request.subpath, Conditions{"import", "node"});
    return is.presence == Presence::kFound || is.file.ends_with(".mjs") ||
           folder_of(is.file).empty() || folder_of(is.file) == folder_of(imported.file);
  }

  std::optional<Failure> failure_of(const LostEntry& request) {
    if (request.working.answer != Answer::kFile || !works(request)) {
      return std::nullopt;
    }
    if (request.failing.answer != Answer::kFile) {
      return Failure::kRefused;
    }
    if (is_missing(request)) {
      return Failure::kMissingFile;
    }
    if (became_module(request)) {
      return Failure::kNotCommonJs;
    }
    if (request.working.file != request.failing.file) {
      result_.retargeted.push_back(request.working.key);
    }
    return std::nullopt;
  }

  void add(LostEntry request, std::string name, bool is_closure) {
    if (named_.emplace(name, is_closure, request.failure == Failure::kNotCommonJs).second) {
      request.name = std::move(name);
      request.is_closure = is_closure;
      result_.entries.push_back(std::move(request));
    }
  }

  void attribute(const LostEntry& request) {
    const Destination& was = request.working;
    const Destination& is = request.failing;
    if (request.failure == Failure::kNotCommonJs) {
      add(request, entry_name(was.key, {"require"}), false);
      return;
    }
    const bool is_newly_closed = is.answer == Answer::kClosed &&
                                 !closures_of_first_.contains(closure_name(is.key, is.route));
    if (is_newly_closed) {
      add(request, closure_name(is.key, is.route), true);
    }
    const std::string entry = entry_name(was.key, was.route);
    if (!entries_of_second_.contains(was.key)) {
      add(request, was.key, false);
    } else if (!entries_of_second_.contains(entry) &&
               !entries_of_second_.contains(entry_name(was.key, {}))) {
      add(request, entry, false);
    } else if (!is_newly_closed) {
      // The entry is still written down, but another now comes first, or its file is gone.
      add(request, entry_name(is.key.empty() ? was.key : is.key, was.route), false);
    }
  }

  const PackageFolder& first_;
  const PackageFolder& second_;
  std::set<std::string> closures_of_first_;
  std::set<std::string> entries_of_second_;
  std::set<std::tuple<std::string, bool, bool>> named_;
  LostEntries result_;
};

}  // namespace

LostEntries lost_entries(const PackageFolder& first, const PackageFolder& second) {
  return Search(first, second).run();
}

}  // namespace semproof::manifest
