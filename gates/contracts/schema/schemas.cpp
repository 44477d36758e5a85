// Pairs schemas up in three passes: each file is verified and split into subjects, the subjects
// that may have changed are judged, and the results are put together in order of name.

#include "gates/contracts/schema/schemas.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <unordered_set>
#include <utility>

#include "gates/contracts/schema/rules.h"
#include "gates/contracts/schema/schema_file.h"
#include "gates/crosscheck/crosscheck.h"
#include "gates/workspace/files.h"
#include "gates/workspace/parallel.h"
#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/causes/judge.h"
#include "validator/document/pointer.h"
#include "validator/invariant/invariant.h"

namespace semproof::contracts {
namespace {

constexpr std::size_t kManyEntries = 64;
constexpr std::size_t kEntriesSampled = 8;

/// One subject on its way to a verdict.
struct Pairing {
  Subject subject;
  std::vector<Finding> findings{};
  /// Both are set while the two are still to be judged.
  const schema::Node* before = nullptr;
  const schema::Node* after = nullptr;
};

struct PairedFile {
  std::unique_ptr<SchemaFile> before;
  std::unique_ptr<SchemaFile> after;
  std::vector<Pairing> pairings;
  Measurement remarks;
};

Pairing unchanged(std::string name, const Document& document) {
  Pairing pairing{};
  pairing.subject.name = std::move(name);
  pairing.subject.file = document.name;
  pairing.subject.change = Change{};
  return pairing;
}

/// Equal for a schema file and for its copy in a bundle, so that the two are reported as one.
std::string identity_of(std::string_view name, const Value& schema) {
  const std::string last = file_name(name);
  return fmt::format("{} {}", last.substr(0, last.find('.')), to_hex(schema.hash()));
}

/// A schema that only one side has. `definition` is null for a whole file.
Pairing one_sided(const FilePair& file, const Definition* definition, bool added) {
  const Document& document = added ? *file.after : *file.before;
  const bool entry = definition != nullptr;
  const Value& schema = entry ? definition->member->value : document.root;
  const std::string_view name = entry ? definition->name : file.name;
  const Location location =
      entry ? Location{document.name, definition->member->position, definition->pointer}
            : Location{document.name, schema.position(), {}};
  Pairing pairing = unchanged(entry ? file.name + "#" + definition->pointer : file.name, document);
  Finding finding(added ? kSchemaAdded : kSchemaRemoved, location,
                  fmt::format("schema `{}` was {}", name, added ? "added" : "removed"));
  finding.effect = added ? Effect::kWidening : Effect::kNarrowing;
  finding.breaking = !added;
  finding.level = added ? Level::kMinor : Level::kMajor;
  finding.before = added ? "absent" : "present";
  finding.after = added ? "present" : "absent";
  finding.identity = identity_of(name, schema);
  pairing.subject.change = Change{!added, added, !added, finding.level};
  pairing.findings.push_back(std::move(finding));
  return pairing;
}

/// What a bundle says of itself, without the digits of the version that it often quotes.
std::string wording(const Value& root) {
  std::string text =
      fmt::format("{}\n{}", root["title"].as_string(), root["description"].as_string());
  std::erase_if(text, [](char letter) { return letter >= '0' && letter <= '9'; });
  return text;
}

/// What a bundle's root demands of documents, although none of it is a keyword of JSON Schema.
Value demands_of(const Value& root) {
  Value demands = Value::object();
  for (const Member& member : root.members()) {
    if (member.key == invariant::kKeyword || causes::asserts_elsewhere(member.key)) {
      demands.append(member.key, member.value);
    }
  }
  return demands;
}

class FilePairer {
 public:
  FilePairer(const FilePair& file, const Comparison& comparison, schema::SharedIndex& shared)
      : file_(file) {
    if (file.before) {
      result_.before = std::make_unique<SchemaFile>(file.before, comparison.before, shared);
    }
    if (file.after) {
      result_.after = std::make_unique<SchemaFile>(file.after, comparison.after, shared);
    }
  }

  PairedFile pair() && {
    if (!file_.before || !file_.after) {
      pair_with_nothing(file_.after ? *result_.after : *result_.before);
    } else if (result_.after->is_bundle() && result_.before->is_bundle()) {
      pair_entries();
      if (result_.pairings.empty() || wording(file_.before->root) != wording(file_.after->root) ||
          demands_of(file_.before->root) != demands_of(file_.after->root)) {
        pair_schemas("", "");
      }
    } else {
      pair_schemas("", "");
      if (file_.before != file_.after) {
        pair_definitions_beside_the_root();
      }
    }
    add_warnings();
    if (is_settled()) {
      result_.before.reset();
      result_.after.reset();
    }
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool is_settled() const {
    return std::none_of(result_.pairings.begin(), result_.pairings.end(),
                        [](const Pairing& pairing) { return pairing.after != nullptr; });
  }

  void pair_with_nothing(SchemaFile& only) {
    // What is gone need not be sound: removing a broken schema is a way to mend it.
    const bool added = file_.after != nullptr;
    if (added) {
      only.verified("");
    }
    if (only.definitions().empty() || !is_readable_bundle(only)) {
      result_.pairings.push_back(one_sided(file_, nullptr, added));
      return;
    }
    for (const Definition& definition : only.definitions()) {
      if (added) {
        only.verified(definition.pointer);
      }
      result_.pairings.push_back(one_sided(file_, &definition, added));
    }
  }

  static bool is_readable_bundle(SchemaFile& file) {
    try {
      return file.is_bundle();
    } catch (const InputError&) {
      return false;
    }
  }

  /// By pointer, else by name, since a new draft renames `definitions` to `$defs`.
  void pair_entries() {
    std::map<std::string_view, const Definition*> by_pointer;
    std::map<std::string_view, const Definition*> by_name;
    for (const Definition& definition : result_.before->definitions()) {
      by_pointer.emplace(definition.pointer, &definition);
      by_name.emplace(definition.name, &definition);
    }
    auto unpaired = by_pointer;
    for (const Definition& definition : result_.after->definitions()) {
      const auto same_place = by_pointer.find(definition.pointer);
      const auto same_name = by_name.find(definition.name);
      if (same_name == by_name.end()) {
        result_.after->verified(definition.pointer);
        result_.pairings.push_back(one_sided(file_, &definition, true));
        continue;
      }
      const Definition& old = *(same_place != by_pointer.end() ? same_place : same_name)->second;
      unpaired.erase(old.pointer);
      pair_schemas(old.pointer, definition.pointer);
    }
    for (const auto& [pointer, definition] : unpaired) {
      result_.pairings.push_back(one_sided(file_, definition, false));
    }
  }

  void pair_schemas(const std::string& old_pointer, const std::string& new_pointer) {
    Pairing pairing =
        unchanged(new_pointer.empty() ? file_.name : file_.name + "#" + new_pointer, *file_.after);
    const schema::Node& after = result_.after->verified(new_pointer);
    const bool same_bytes = file_.before == file_.after && !result_.after->refers_to_other_files();
    const bool same_dialect = file_.before->root["$schema"] == file_.after->root["$schema"];
    if (!same_bytes &&
        !(same_dialect && causes::plainly_unchanged(old_source(old_pointer), after.source()))) {
      pairing.before = &result_.before->verified(old_pointer);
      pairing.after = &after;
    }
    result_.pairings.push_back(std::move(pairing));
  }

  [[nodiscard]] const Value& old_source(const std::string& pointer) const {
    return *resolve_pointer(file_.before->root, pointer);
  }

  /// The entries of a bundle stay promises when its root gains a meaning. Under any other root,
  /// a definition counts only where something refers to it.
  void pair_definitions_beside_the_root() {
    if (result_.before->is_bundle()) {
      pair_entries();
      return;
    }
    for (const Definition* definition : result_.before->unused_definitions()) {
      const Value* now = resolve_pointer(file_.after->root, definition->pointer);
      if (now == nullptr || *now != definition->member->value) {
        result_.remarks.readings.push_back(
            {file_.name, "a definition that its root does not use changed"});
        result_.remarks.notes.push_back(fmt::format(
            "{}: definitions that the root does not use, such as `{}`, changed; they are compared "
            "only where another schema refers to them",
            file_.name, definition->name));
        return;
      }
    }
  }

  void add_warnings() {
    if (!result_.after) {
      return;
    }
    const bool settled = is_settled() && file_.before;
    for (const schema::Warning& warning : result_.after->warnings()) {
      // A missing document limits even the word "unchanged".
      if (!settled || warning.cause == schema::Warning::Cause::kMissingDocument) {
        result_.remarks.findings.push_back(
            warning_finding(warning, result_.pairings.front().subject.name));
      }
    }
  }

  const FilePair& file_;
  PairedFile result_;
};

void cross_check(Pairing& pairing) {
  const Subject& subject = pairing.subject;
  for (const schema::Node* schema : {pairing.before, pairing.after}) {
    std::vector<crosscheck::Case> cases;
    for (const std::optional<Value>* witness : {&subject.narrow_witness, &subject.widen_witness}) {
      if (*witness && crosscheck::supports(*schema)) {
        const bool valid = (witness == &subject.narrow_witness) == (schema == pairing.before);
        cases.push_back({&**witness, valid, pairing.after->location(), subject.name});
      }
    }
    append(pairing.findings, crosscheck::compare(*schema, cases));
  }
}

/// Whether the entries of a bundle lead to one another so much that judging each alone would read
/// most of the bundle again and again.
bool is_tangled(const std::vector<Pairing*>& entries) {
  if (entries.size() < kManyEntries) {
    return false;
  }
  std::unordered_set<const schema::Node*> roots;
  for (const Pairing* entry : entries) {
    roots.insert(entry->after);
  }
  std::size_t reached = 0;
  for (std::size_t sample = 0; sample < kEntriesSampled; ++sample) {
    const Pairing& entry = *entries[sample * entries.size() / kEntriesSampled];
    reached += count_of(schema::reachable_from(*entry.after),
                        [&](const schema::Node* node) { return roots.contains(node); });
  }
  return reached >= kEntriesSampled * kManyEntries / 2;
}

/// The subjects that are still to be judged, in batches that each get a Judge. Since that does not
/// depend on the number of jobs, neither do the witnesses.
std::vector<std::vector<Pairing*>> batches_of(std::vector<PairedFile>& files,
                                              const Options& options) {
  std::vector<std::vector<Pairing*>> batches;
  for (PairedFile& file : files) {
    std::vector<Pairing*> open;
    for (Pairing& pairing : file.pairings) {
      if (pairing.after != nullptr && options.takes(pairing.subject.name)) {
        open.push_back(&pairing);
      }
    }
    if (is_tangled(open)) {
      batches.push_back(std::move(open));
    } else {
      append(batches, mapped(open, [](Pairing* alone) { return std::vector{alone}; }));
    }
  }
  return batches;
}

void judge(Pairing& pairing, causes::Judge& judge, const causes::Options& weighing,
           const Options& options) {
  causes::Conclusion verdict = judge.judge(*pairing.before, *pairing.after, weighing);
  pairing.subject.change = Change{verdict.narrows, verdict.widens, verdict.breaking, verdict.level};
  pairing.subject.narrow_witness = std::move(verdict.narrow_witness);
  pairing.subject.widen_witness = std::move(verdict.widen_witness);
  pairing.findings = std::move(verdict.findings);
  if (options.cross_check) {
    cross_check(pairing);
  }
}

/// Tells a removal from a move or a rename.
void hint_at_moves(std::span<const FilePair> files, std::vector<Finding>& findings) {
  std::map<std::uint64_t, const FilePair*> added;
  std::map<std::string_view, std::uint64_t> removed;
  const auto content = [](Value schema) {
    schema.erase("$id");
    return schema.hash();
  };
  for (const FilePair& file : files) {
    if (!file.before) {
      added.emplace(content(file.after->root), &file);
    } else if (!file.after) {
      removed.emplace(file.name, content(file.before->root));
    }
  }
  for (Finding& finding : findings) {
    const auto gone = removed.find(finding.subject);
    if (gone != removed.end() && added.contains(gone->second)) {
      finding.hint = fmt::format(
          "it seems to have moved to {}; a `$ref` at the old path keeps "
          "its users working",
          added.at(gone->second)->name);
    }
  }
}

}  // namespace

Measurement compare_schemas(const Comparison& comparison) {
  const Options& options = comparison.options;
  schema::SharedIndex shared;
  std::vector<PairedFile> files =
      parallel_map(comparison.files.size(), options.jobs, [&](std::size_t index) {
        return FilePairer(comparison.files[index], comparison, shared).pair();
      });

  const std::vector<std::vector<Pairing*>> batches = batches_of(files, options);
  parallel_for(batches.size(), options.jobs, [&](std::size_t index) {
    causes::Judge of_batch;
    for (Pairing* pairing : batches[index]) {
      judge(*pairing, of_batch,
            {.role = options.role,
             .strict = options.strict,
             .is_one_of_many = batches[index].size() > 1},
            options);
    }
  });

  // Whole files come first, so that a cause that a bundle repeats is shown in its own file.
  std::stable_partition(files.begin(), files.end(),
                        [](const PairedFile& file) { return file.pairings.size() == 1; });
  Measurement result;
  for (PairedFile& file : files) {
    for (Pairing& pairing : file.pairings) {
      for (Finding& finding : pairing.findings) {
        finding.subject = pairing.subject.name;
        result.findings.push_back(std::move(finding));
      }
      result.authorable.insert(pairing.subject.name);
      result.subjects.push_back(std::move(pairing.subject));
    }
    result.append(std::move(file.remarks));
  }
  hint_at_moves(comparison.files, result.findings);
  return result;
}

}  // namespace semproof::contracts
