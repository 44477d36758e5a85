#include "gates/contracts/code_kinds.h"

#include <algorithm>

#include "gates/workspace/files.h"
#include "validator/base/sequence.h"

namespace semproof::contracts {
namespace {

/// The files and packages of one kind.
struct Share {
  std::vector<FilePair> files;
  std::vector<PackagePair> packages;
};

bool lies_in(const PathPair& file, const PackagePair& package) {
  const std::optional<std::string>& folder = file.after.empty() ? package.before : package.after;
  return folder && is_within(file.name(), *folder);
}

bool is_of_kind(const Kind& kind, const PathPair& file, const Comparison& frame,
                const Selection& selection) {
  const bool is_named =
      selection.choice == Choice::kTwoFiles || selection.named.contains(file.name());
  if (frame.options.kind == kind.name) {
    // A package is entered by its entry points, not by each of its files.
    return is_named || (kind.reads(file.name()) && !sources::has_document_name(file.name()) &&
                        !any_of(selection.packages, [&](const PackagePair& package) {
                          return lies_in(file, package);
                        }));
  }
  return is_named && kind.finds != nullptr && kind.reads(file.name()) &&
         kind.detect({file.name(), file.after.empty() ? frame.before : frame.after}) >=
             Confidence::kLikely;
}

std::vector<FilePair> take_files(const Kind& kind, const Comparison& frame,
                                 const Selection& selection, std::vector<PathPair>& files) {
  std::vector<FilePair> taken;
  std::erase_if(files, [&](const PathPair& file) {
    const bool is_taken = is_of_kind(kind, file, frame, selection);
    if (is_taken) {
      taken.push_back({file.name(), nullptr, nullptr, file.before, file.after});
    }
    return is_taken;
  });
  return taken;
}

std::vector<PackagePair> packages_of(const Kind& kind, const Comparison& frame,
                                     const Selection& selection) {
  std::vector<PackagePair> packages = selection.packages;
  if (frame.options.kind != kind.name) {
    std::erase_if(packages, [&](const PackagePair& package) {
      return kind.finds == nullptr ||
             (!(package.after && kind.finds(frame.after.tree(), *package.after)) &&
              !(package.before && kind.finds(frame.before.tree(), *package.before)));
    });
  }
  return packages;
}

bool may_be_affected(const Kind& kind, const sources::Changes& changes) {
  return !changes.is_listed() || !changes.submodules().empty() ||
         any_of(changes.paths(), kind.reads) || !changes.dependencies().empty();
}

/// A kind that fails as a whole leaves unread what it was given and may have changed.
Measurement all_unread(const Kind& kind, const Share& share, const sources::Changes& changes,
                       const Error& error) {
  Measurement result;
  for (const FilePair& file : share.files) {
    result.unread.push_back(unread_for(file.name, error));
  }
  const auto changed_in = [&](const PackagePair& package) {
    std::vector<std::string> paths;
    std::ranges::copy_if(changes.paths(), std::back_inserter(paths), [&](const std::string& path) {
      return kind.reads(path) && (lies_in({path, ""}, package) || lies_in({"", path}, package));
    });
    return paths;
  };
  std::vector<PackagePair> touched = share.packages;
  std::erase_if(touched, [&](const PackagePair& package) { return changed_in(package).empty(); });
  for (const PackagePair& package : touched.empty() ? share.packages : touched) {
    const std::string& folder = package.after ? *package.after : *package.before;
    result.unread.push_back(unread_for(join_path(folder, "package.json"), error));
    result.unread.back().behind = changed_in(package);
  }
  return result;
}

Measurement compare(const Kind& kind, const Share& share, const Comparison& frame) {
  try {
    return kind.compare(
        {share.files, frame.before, frame.after, frame.options, frame.changes, share.packages});
  } catch (const Error& error) {
    return all_unread(kind, share, frame.changes, error);
  }
}

}  // namespace

Measurement measure_code(const Comparison& frame, const Selection& selection,
                         std::vector<PathPair>& files) {
  const std::string& forced = frame.options.kind;
  Measurement result;
  for (const Kind& kind : kinds()) {
    if (kind.form != Form::kCode || (!forced.empty() && forced != kind.name)) {
      continue;
    }
    Share share{take_files(kind, frame, selection, files), {}};
    if ((!share.files.empty() || !selection.packages.empty()) &&
        may_be_affected(kind, frame.changes)) {
      share.packages = packages_of(kind, frame, selection);
      if (!share.files.empty() || !share.packages.empty()) {
        Measurement part = compare(kind, share, frame);
        part.attribute_to(kind.name);
        result.append(std::move(part));
      }
    }
  }
  return result;
}

}  // namespace semproof::contracts
