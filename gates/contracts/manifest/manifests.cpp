#include "gates/contracts/manifest/manifests.h"

#include <fmt/core.h>

#include <utility>

#include "gates/contracts/manifest/entries.h"
#include "gates/contracts/manifest/other_fields.h"
#include "gates/contracts/manifest/requirements.h"
#include "gates/workspace/files.h"
#include "ledgers/manifest/manifest.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::contracts {
namespace {

bool has_entries(const Value& root) {
  return root.find("exports") != nullptr || root.find("bin") != nullptr;
}

ManifestSide side_of(const DocumentPtr& document, const Source& source) {
  if (!document) {
    return {source, {}, {}};
  }
  if (!document->root.is_object()) {
    throw source.described(InputError({document->name, document->root.position()},
                                      "a package.json is an object, and this is not"));
  }
  return {source, document->name, manifest::as_published(document->root)};
}

/// npm publishes the package's own fields, whatever `publishConfig` says.
void note_replaced_fields(const FilePair& file, ManifestPair& pair) {
  for (const Member& member : file.after->root["publishConfig"].members()) {
    if (manifest::is_replaced_on_publishing(member.key) &&
        file.before->root[member.key] != file.after->root[member.key]) {
      pair.left_out.push_back(fmt::format("the `{}` outside `publishConfig`", member.key));
    }
  }
}

void compare_manifest(const FilePair& file, const Comparison& comparison, Measurement& result) {
  ManifestPair pair{side_of(file.before, comparison.before), side_of(file.after, comparison.after)};
  compare_entries(pair);
  if (file.before && file.after) {
    compare_requirements(pair);
    account_for_other_fields(pair);
    note_replaced_fields(file, pair);
  }

  const std::string& path = (file.after ? file.after : file.before)->name;
  Change change = change_of(pair.findings);
  for (Unread& unread : pair.unread) {
    change.absorb({std::nullopt, std::nullopt, std::nullopt});
    unread.file = path;
    result.unread.push_back(std::move(unread));
  }
  for (Finding& finding : pair.findings) {
    finding.subject = file.name;
    result.findings.push_back(std::move(finding));
  }
  result.subjects.push_back({file.name, path, change});
  if (!pair.left_out.empty()) {
    result.readings.push_back(
        {path, fmt::format("{} changed, which is not compared", list_in_words(pair.left_out))});
  }
}

}  // namespace

bool is_manifest(std::string_view path, const Value& root) {
  return root.is_object() &&
         (file_name(path) == "package.json" ||
          (root["name"].is_string() && root["version"].is_string() && has_entries(root)));
}

Confidence detect_manifest(std::string_view path, const Value& root) {
  if (!is_manifest(path, root)) {
    return Confidence::kNone;
  }
  // One without a name, such as {"type": "module"}, is no package that anybody could ask for.
  return root["name"].is_string() || has_entries(root) ? Confidence::kPlain : Confidence::kLikely;
}

Measurement compare_manifests(const Comparison& comparison) {
  Measurement result;
  for (const FilePair& file : comparison.files) {
    compare_manifest(file, comparison, result);
  }
  return result;
}

}  // namespace semproof::contracts
