#include "gates/contracts/surface/surfaces.h"

#include <fmt/core.h>

#include <array>

#include "gates/contracts/manifest/manifests.h"
#include "gates/contracts/surface/rules.h"
#include "gates/workspace/files.h"
#include "ledgers/surface/surface.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::contracts {
namespace {

using surface::Entry;
using surface::Listing;
using surface::Name;
using surface::Surface;

constexpr std::array<std::string_view, 5> kNouns{"export", "signature", "key", "default", "schema"};

/// The files of one folder.
struct Set {
  std::array<Surface, 2> sides;
  std::array<std::map<std::string, std::string>, 2> subjects;  ///< By file.
};

class SurfaceComparison {
 public:
  SurfaceComparison(std::span<const FilePair> files, const Comparison& comparison) {
    for (const FilePair& file : files) {
      Set& set = sets_[parent_path(file.name)];
      for (const std::size_t side : {0, 1}) {
        if (const DocumentPtr& document = side == 0 ? file.before : file.after) {
          read(*document, side == 0 ? comparison.before : comparison.after, set.sides.at(side));
          set.subjects.at(side)[document->name] = file.name;
        }
      }
      const Document& shown = file.after ? *file.after : *file.before;
      const Listing listing = *surface::listing_of(shown.root);
      result_.subjects.push_back({.name = file.name, .file = shown.name});
      if (listing == Listing::kKeys || listing == Listing::kDefaults ||
          listing == Listing::kSchemas) {
        result_.subjects.back().fields.set("authorable", Value::boolean(true));
        result_.authorable.insert(file.name);
      }
    }
  }

  Measurement run() {
    for (const auto& [folder, set] : sets_) {
      compare(set);
    }
    std::map<std::string, Change> changes;
    for (const Finding& finding : result_.findings) {
      changes[finding.subject].absorb(change_of({&finding, 1}));
    }
    for (Subject& subject : result_.subjects) {
      subject.change = changes[subject.name];
    }
    for (const auto& [noun, counts] : tallies_) {
      result_.notes.push_back(
          fmt::format("{} removed and {} added", counted(counts[0], noun), counts[1]));
    }
    return std::move(result_);
  }

 private:
  static void read(const Document& document, const Source& side, Surface& into) {
    try {
      surface::read_surface(document, into);
    } catch (const InputError& error) {
      throw side.described(error);
    }
  }

  /// Whether a list of authorable keys has this key on both sides; nothing if none is at hand.
  [[nodiscard]] std::optional<bool> is_kept_key(const std::string& key) const {
    std::optional<bool> kept;
    for (const auto& [folder, set] : sets_) {
      if (any_of(set.sides[1],
                 [](const auto& entry) { return entry.first.listing == Listing::kKeys; })) {
        const auto now = set.sides[1].find({Listing::kKeys, "", key});
        kept = kept == true || (set.sides[0].contains({Listing::kKeys, "", key}) &&
                                now != set.sides[1].end() && now->second.value.empty());
      }
    }
    return kept;
  }

  Finding& report(const Set& set, std::size_t side, const Rule& rule,
                  const std::pair<const Name, Entry>& item, std::string_view what, Effect effect,
                  Level level) {
    const auto& [name, entry] = item;
    const std::string_view noun = kNouns.at(static_cast<std::size_t>(name.listing));
    const std::string place = name.listing == Listing::kExports ? " of " + name.group : "";
    Finding& finding = result_.findings.emplace_back(change_finding(
        rule, entry.location, fmt::format("the {} `{}`{} {}", noun, name.name, place, what), effect,
        level));
    finding.identity = fmt::format("{} {} {}", noun, name.group, name.name);
    finding.subject = set.subjects.at(side).at(entry.location.file);
    if (&rule == &kNameRemoved || &rule == &kNameAdded) {
      finding.before = side == 0 ? "present" : "absent";
      finding.after = side == 0 ? "absent" : "present";
      finding.fields.set("name", Value::string(name.name));
      ++tallies_[std::string(noun)].at(side);
    }
    return finding;
  }

  void compare_lone(const Set& set, std::size_t side, const std::pair<const Name, Entry>& item) {
    if (item.first.listing == Listing::kDefaults) {
      if (is_kept_key(item.first.name) != false) {
        report(set, side, kValueOfNameChanged, item, side == 0 ? "was removed" : "was added",
               Effect::kSemantic, Level::kMinor);
      }
    } else if (item.second.value == surface::kRetired) {
      report(set, side, kValueOfNameChanged, item,
             side == 0 ? "lost its tombstone" : "has a new tombstone", Effect::kCosmetic,
             Level::kPatch);
    } else if (side == 0) {
      report(set, side, kNameRemoved, item,
             item.first.listing == Listing::kKeys ? "vanished without a tombstone" : "was removed",
             Effect::kNarrowing, Level::kMajor);
    } else {
      report(set, side, kNameAdded, item, "was added", Effect::kWidening, Level::kMinor);
    }
  }

  void compare_kept(const Set& set, const Entry& old, const std::pair<const Name, Entry>& item) {
    const std::string& now = item.second.value;
    if (item.first.listing == Listing::kDefaults || item.first.listing == Listing::kSignatures) {
      Finding& finding =
          report(set, 1, kValueOfNameChanged, item,
                 fmt::format("changed from {} to {}", old.value, now), Effect::kSemantic,
                 item.first.listing == Listing::kDefaults ? Level::kMinor : Level::kMajor);
      finding.before = old.value;
      finding.after = now;
    } else if (now == surface::kRetired) {
      report(set, 1, kKeyRetired, item, "was retired", Effect::kNarrowing, Level::kMajor);
    } else {
      report(set, 1, kNameAdded, item, "is back from retirement", Effect::kWidening, Level::kMinor);
    }
  }

  void compare(const Set& set) {
    for (const std::size_t side : {0, 1}) {
      for (const auto& item : set.sides.at(side)) {
        const auto other = set.sides.at(1 - side).find(item.first);
        if (other == set.sides.at(1 - side).end()) {
          compare_lone(set, side, item);
        } else if (side == 1 && other->second.value != item.second.value) {
          compare_kept(set, other->second, item);
        }
      }
    }
  }

  std::map<std::string, Set> sets_;
  std::map<std::string, std::array<std::size_t, 2>> tallies_;
  Measurement result_;
};

}  // namespace

Confidence detect_surface(std::string_view path, const Value& root) {
  if (is_manifest(path, root)) {
    return Confidence::kLikely;
  }
  return surface::listing_of(root) ? Confidence::kPlain : Confidence::kNone;
}

Measurement compare_surfaces(const Comparison& comparison) {
  std::vector<FilePair> lists;
  std::vector<FilePair> manifests;
  for (const FilePair& file : comparison.files) {
    const Document& shown = file.after ? *file.after : *file.before;
    (is_manifest(shown.name, shown.root) ? manifests : lists).push_back(file);
  }
  Measurement result = SurfaceComparison(lists, comparison).run();
  result.append(compare_manifests(
      {manifests, comparison.before, comparison.after, comparison.options, comparison.changes}));
  return result;
}

}  // namespace semproof::contracts
