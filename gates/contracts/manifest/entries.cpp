#include "gates/contracts/manifest/entries.h"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "gates/contracts/manifest/rules.h"
#include "gates/contracts/surface/rules.h"
#include "gates/workspace/files.h"
#include "ledgers/manifest/lost_entries.h"
#include "ledgers/manifest/manifest.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::contracts {
namespace {

using manifest::Answer;
using manifest::Failure;
using manifest::Format;
using manifest::LostEntry;
using manifest::PackageFolder;
using manifest::Presence;

Format format_set_by(const FileTree& tree, const std::string& inner_manifest) {
  try {
    return tree.load(inner_manifest).root["type"].as_string() == "module" ? Format::kModule
                                                                          : Format::kCommonJs;
  } catch (const InputError&) {
    return Format::kOther;
  }
}

PackageFolder folder_of(const ManifestSide& side) {
  if (!side.exists()) {
    return {};
  }
  const FileTree& tree = side.source.tree();
  const std::string folder = parent_path(side.path);
  std::vector<std::string> files;
  for (const std::string& path : tree.list_below(folder)) {
    files.push_back(path.substr(folder.empty() ? 0 : folder.size() + 1));
  }
  // Only the package.json files above a target matter; a workspace's root has many others.
  std::map<std::string, Format> formats;
  const manifest::ExportMap entry_points = manifest::entry_points(side.published);
  for (const manifest::Target& target : entry_points.targets()) {
    for (std::string inner = parent_path(normalise_path(target.text));
         target.answer == Answer::kFile && !inner.empty(); inner = parent_path(inner)) {
      const std::string path = join_path(folder, inner + "/package.json");
      if (!formats.contains(inner) && tree.exists(path)) {
        formats[inner] = format_set_by(tree, path);
      }
    }
  }
  return {side.published, std::move(files), std::move(formats)};
}

Value witness_of(const std::string& specifier, const std::vector<std::string>& conditions) {
  return Value::object()
      .set("specifier", Value::string(specifier))
      .set("conditions", array_of(conditions));
}

/// The rule, the identity and the place are those of release 0.1, so that fingerprints stay.
Finding name_finding(bool is_lost, Location where, std::string_view noun, std::string_view group,
                     const std::string& name, std::string_view what) {
  Finding finding = change_finding(is_lost ? kNameRemoved : kNameAdded, std::move(where),
                                   fmt::format("the {} `{}` {}", noun, name, what),
                                   is_lost ? Effect::kNarrowing : Effect::kWidening,
                                   is_lost ? Level::kMajor : Level::kMinor);
  finding.identity = fmt::format("{} {} {}", noun, group, name);
  finding.before = is_lost ? "present" : "absent";
  finding.after = is_lost ? "absent" : "present";
  finding.fields.set("name", Value::string(name));
  return finding;
}

std::string what_happened(const LostEntry& entry) {
  if (entry.is_closure) {
    return "was shut off";
  }
  switch (entry.failing.answer) {
    case Answer::kFile:
      return fmt::format("leads to {}, which {}", entry.failing.file,
                         entry.failing.is_implied ? "nothing provides" : "does not exist");
    case Answer::kInvalidTarget:
      return "has a target that Node refuses";
    case Answer::kInvalidMap:
      return "is in a map that Node refuses";
    default:
      return "was removed";
  }
}

class EntryComparison {
 public:
  explicit EntryComparison(ManifestPair& pair)
      : pair_(pair), before_(folder_of(pair.before)), after_(folder_of(pair.after)) {}

  void run() {
    const manifest::LostEntries lost = manifest::lost_entries(before_, after_);
    for (const LostEntry& entry : lost.entries) {
      pair_.findings.push_back(entry.failure == Failure::kNotCommonJs ? esm_only(entry)
                                                                      : loss(entry));
    }
    for (const LostEntry& entry : manifest::lost_entries(after_, before_).entries) {
      pair_.findings.push_back(gain(entry));
    }
    if (!lost.retargeted.empty()) {
      pair_.left_out.push_back("the files behind " +
                               list_in_words(mapped(lost.retargeted, ticked), 3));
    }
    if (!lost.excess.empty() &&
        to_json(pair_.before.published["exports"]) != to_json(pair_.after.published["exports"])) {
      pair_.unread.push_back(
          {.location = pair_.after.at(pair_.after.published["exports"].position()),
           .cause = lost.excess,
           .remedy = "simplify it, or review the change and waive this"});
    }
    warn_of_invalid_parts();
    compare_commands();
  }

 private:
  [[nodiscard]] Value witness(const LostEntry& entry, const ManifestSide& working) const {
    return witness_of(std::string(working.published["name"].as_string()) + entry.subpath.substr(1),
                      entry.conditions);
  }

  /// An entry that is gone is shown where it was, and one that is spoilt where it is.
  [[nodiscard]] Finding loss(const LostEntry& entry) const {
    const bool is_spoilt = entry.failing.answer != Answer::kUnlisted &&
                           entry.failing.answer != Answer::kClosed && !entry.failing.is_implied;
    Finding finding =
        name_finding(true,
                     entry.is_closure || is_spoilt ? pair_.after.at(entry.failing.position)
                                                   : pair_.before.at(entry.working.position),
                     "entry point", entry.is_closure ? "closed exports" : "exports", entry.name,
                     what_happened(entry));
    finding.witness = witness(entry, pair_.before);
    if (before_.exposes_every_file() && entry.subpath != "." && pair_.after.exists()) {
      finding.hint = "without `exports`, every file could be imported by its path";
    }
    return finding;
  }

  [[nodiscard]] Finding gain(const LostEntry& entry) const {
    Finding finding = entry.is_closure
                          ? name_finding(false, pair_.before.at(entry.failing.position),
                                         "entry point", "closed exports", entry.name, "was opened")
                          : name_finding(false, pair_.after.at(entry.working.position),
                                         "entry point", "exports", entry.name, "was added");
    finding.witness = witness(entry, pair_.after);
    return finding;
  }

  [[nodiscard]] Finding esm_only(const LostEntry& entry) const {
    Finding finding = change_finding(
        kEntryPointEsmOnly, pair_.after.at(entry.failing.position),
        fmt::format("the entry point `{}` gave CommonJS to `require`, and {} is an ES module",
                    entry.working.key, entry.failing.file),
        Effect::kNarrowing, Level::kMajor);
    finding.identity = entry.name;
    finding.before = "CommonJS";
    finding.after = "ES module";
    finding.witness = witness(entry, pair_.before);
    return finding;
  }

  void warn_of_invalid_parts() {
    const auto warn = [&](Position position, std::string message, std::string hint) {
      Finding& finding =
          pair_.findings.emplace_back(kEntryPointInvalid, pair_.after.at(position), message);
      finding.identity = std::move(message);
      finding.hint = std::move(hint);
    };
    if (after_.entry_points().mixes_keys() && !before_.entry_points().mixes_keys()) {
      warn(pair_.after.published["exports"].position(), "`exports` mixes subpaths and conditions",
           "move the conditions under the key \".\"");
    }
    std::set<std::string> known;
    for (const manifest::Target& target : before_.entry_points().targets()) {
      known.insert(target.text);
    }
    for (const manifest::Target& target : after_.entry_points().targets()) {
      if (target.answer == Answer::kInvalidTarget && !after_.exposes_every_file() &&
          !known.contains(target.text)) {
        warn(target.position,
             fmt::format("the target {} of `{}` is not valid", quote(target.text), target.key),
             "start it with `./`, and keep it inside the package");
      }
    }
  }

  void report_command(bool is_lost, Location where, const std::string& name,
                      std::string_view what) {
    pair_.findings.push_back(name_finding(is_lost, std::move(where), "command", "bin", name, what));
    pair_.findings.back().witness = witness_of(name, {"bin"});
  }

  void compare_commands() {
    const auto before = manifest::commands_of(pair_.before.published);
    const auto after = manifest::commands_of(pair_.after.published);
    for (const auto& [name, was] : before) {
      const auto kept = after.find(name);
      if (kept == after.end()) {
        report_command(true, pair_.before.at(was.position), name, "was removed");
      } else if (before_.presence_of(was.file) == Presence::kFound &&
                 after_.presence_of(kept->second.file) == Presence::kMissing) {
        report_command(true, pair_.after.at(kept->second.position), name,
                       fmt::format("leads to {}, which does not exist", kept->second.file));
      } else if (was.file != kept->second.file) {
        pair_.left_out.push_back("the file behind the command " + ticked(name));
      }
    }
    for (const auto& [name, is] : after) {
      if (!before.contains(name)) {
        report_command(false, pair_.after.at(is.position), name, "was added");
      }
    }
  }

  ManifestPair& pair_;
  PackageFolder before_;
  PackageFolder after_;
};

}  // namespace

void compare_entries(ManifestPair& pair) { EntryComparison(pair).run(); }

}  // namespace semproof::contracts
