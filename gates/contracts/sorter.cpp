#include "gates/contracts/sorter.h"

#include <fmt/core.h>

#include "gates/contracts/schema/schemas.h"
#include "validator/base/sequence.h"
#include "validator/schema/uri.h"

namespace semproof::contracts {
namespace {

/// One side of a file that exists there.
struct Version {
  Candidate candidate;
  Classification found;
  std::string_view age;  ///< "old" or "new".
};

/// One file's way through the questions, in order. Each gives an answer or leaves it to the next.
class Sorting {
 public:
  Sorting(const PathPair& paths, const Comparison& frame, const Selection& selection,
          const Kind* forced)
      : result_{{paths.name(), nullptr, nullptr, paths.before, paths.after}},
        changes_(frame.changes),
        choice_(selection.choice),
        is_named_(choice_ == Choice::kTwoFiles || selection.named.contains(paths.name())),
        forced_(forced) {
    // The new side comes first, so that its fault is the one reported.
    versions_.reserve(2);
    add(paths.after, frame.after, "new");
    add(paths.before, frame.before, "old");
    leading_ = &versions_.front();
    if (versions_.back().found.confidence >= leading_->found.confidence) {
      leading_ = &versions_.back();
    }
  }

  Sorted run() && {
    if (!settle_foreign() && !settle_unparsed()) {
      settle_kind();
    }
    return std::move(result_);
  }

 private:
  void add(const std::string& path, Source& source, std::string_view age) {
    if (!path.empty()) {
      Version& version = versions_.emplace_back(Version{{path, source}, {}, age});
      version.found = classify(version.candidate);
    }
  }

  [[nodiscard]] const std::string& name() const { return result_.file.name; }
  [[nodiscard]] Confidence confidence() const { return leading_->found.confidence; }
  [[nodiscard]] const Version* with(Obstacle obstacle) const {
    return first_of(versions_,
                    [&](const Version& each) { return each.found.obstacle == obstacle; });
  }

  /// A set kind takes every file with a document's name, but does not make a schema of LICENSE.
  [[nodiscard]] bool is_asked_for() const {
    return is_named_ || (forced_ != nullptr && (sources::has_document_name(name()) ||
                                                confidence() >= Confidence::kProbable));
  }

  void not_understood(std::string_view detail, std::string remedy) {
    const std::string identity = name() + " changed, and is not read as any kind of contract";
    result_.unread = {.file = name(),
                      .location = {name()},
                      .cause = identity + (detail.empty() ? "" : ": ") + std::string(detail),
                      .remedy = std::move(remedy),
                      .identity = identity};
  }

  void refuse(const InputError& error) {
    result_.unread = unread_for(name(), error);
    result_.unread->kind = leading_->found.kind != nullptr ? leading_->found.kind->name : "";
  }

  bool settle_foreign() {
    if (const Version* foreign = with(Obstacle::kForeign)) {
      not_understood(
          fmt::format("it is {}, which semproof does not compare", foreign->found.format),
          "check it in another way, then waive this finding, or list the file under "
          "`irrelevant` in semproof.yaml");
      return true;
    }
    if (with(Obstacle::kPointer) == nullptr) {
      return false;
    }
    // Where LFS is installed, the work tree has the content, and that may show it to be plain data.
    const bool is_data = with(Obstacle::kNone) != nullptr && confidence() < Confidence::kProbable;
    if (is_asked_for() || (!is_data && sources::has_document_name(name()))) {
      not_understood("it is a Git LFS pointer",
                     "keep contracts out of LFS, or give this one a `generate` command that "
                     "fetches it; list data under `irrelevant` in semproof.yaml");
    }
    return true;
  }

  bool settle_unparsed() {
    const Version* faulty =
        first_of(versions_, [](const Version& each) { return !each.candidate.document(); });
    if (faulty == nullptr) {
      return false;
    }
    const bool is_wreck = with(Obstacle::kBroken) != nullptr;
    const bool is_template = with(Obstacle::kTemplate) != nullptr;
    // In a folder of contracts, a file of which no side can be read may be one of them.
    const bool is_suspect = choice_ != Choice::kDiscovered && is_wreck && !is_template &&
                            sources::promises_document(name());
    if (is_named_ || (is_asked_for() && !is_template) || is_suspect ||
        confidence() >= (is_wreck ? Confidence::kProbable : Confidence::kPlain)) {
      refuse(*faulty->candidate.fault());
    } else if (is_template) {
      result_.remark = "it is a template";
    } else if (is_wreck && sources::promises_document(name())) {
      result_.remark = "it does not parse, and shows no sign of being a contract";
    }
    return true;
  }

  /// The set kind, unless the file says that it is another. Several kinds read schemas.
  [[nodiscard]] const Kind* chosen_kind() const {
    const Kind* own = leading_->found.kind;
    if (forced_ != nullptr && is_asked_for()) {
      const bool objects = confidence() == Confidence::kCertain && own->name != "schema" &&
                           forced_->detect(leading_->candidate) < Confidence::kLikely;
      return objects ? own : forced_;
    }
    return confidence() >= (is_named_ ? Confidence::kLikely : Confidence::kPlain) ? own : nullptr;
  }

  void settle_kind() {
    const Kind* kind = chosen_kind();
    if (kind == nullptr) {
      settle_doubt();
      return;
    }
    result_.is_guess = !is_asked_for() && confidence() < Confidence::kCertain;
    if (kind != forced_ && !sides_agree()) {
      return;
    }
    result_.kind = kind;
    for (const Version& version : versions_) {
      (version.age == "new" ? result_.file.after : result_.file.before) =
          version.candidate.document();
    }
    if (kind->name == "schema" && forced_ == nullptr && choice_ != Choice::kTwoFiles) {
      require_known_dialect();
    }
  }

  void settle_doubt() {
    const bool is_probable = confidence() == Confidence::kProbable;
    if (choice_ == Choice::kTwoFiles) {
      const Candidate& file = versions_.front().candidate;
      refuse(InputError({file.source().tree().describe(file.path())},
                        "this is not a kind of contract that semproof reads",
                        "if it is one, name the kind with --kind"));
    } else if (is_named_ ||
               (is_probable && choice_ == Choice::kListed && !sources::is_fixture(name()))) {
      not_understood("",
                     "if it is one, write it as JSON or YAML and set its `kind` under "
                     "`contracts`; otherwise `exclude` it");
    } else if (is_probable) {
      result_.remark =
          fmt::format("it looks a little like {}; name it under `contracts` if it is one",
                      leading_->found.kind->noun);
    }
  }

  /// Whether the side that looks less like a contract can still be one of the same kind.
  bool sides_agree() {
    const Version& other = leading_ == &versions_.front() ? versions_.back() : versions_.front();
    const Kind& kind = *leading_->found.kind;
    const bool is_rival = other.found.kind != &kind && other.found.confidence >= Confidence::kPlain;
    if (!is_rival && kind.detect(other.candidate) != Confidence::kNone) {
      return true;
    }
    if (result_.is_guess && !is_rival && other.age == "old" && choice_ == Choice::kDiscovered) {
      result_.remark = fmt::format("only its new side looks like {}", kind.noun);
      return false;
    }
    const std::string what = other.found.confidence >= Confidence::kLikely
                                 ? fmt::format("this is {}", other.found.kind->noun)
                                 : "this is not a contract";
    refuse(InputError({other.candidate.source().tree().describe(other.candidate.path()),
                       other.candidate.document()->root.position()},
                      fmt::format("{}, but the {} side is {}", what, leading_->age, kind.noun),
                      "compare two contracts of one kind"));
    return false;
  }

  /// Its standard keywords are still compared, but the dialect may have others that assert.
  void require_known_dialect() {
    for (const Version& version : versions_) {
      const Value& declared = version.candidate.document()->root["$schema"];
      if (!declared.is_string() || is_standard_dialect(declared.as_string())) {
        continue;
      }
      const DocumentPtr meta = meta_schema_of(version.candidate, declared.as_string());
      if (meta && !changes_.has(meta->name)) {
        continue;
      }
      result_.unread = {
          .file = name(),
          .location = {version.candidate.path(), declared.position(), "/$schema"},
          .cause = fmt::format("{} is in the dialect {}, which {}", name(), declared.as_string(),
                               meta ? "changed" : "is unknown"),
          .remedy =
              "keep its meta-schema in the repository, or set `kind: schema` for it to "
              "compare its standard keywords alone",
          .kind = "schema"};
      return;
    }
  }

  static DocumentPtr meta_schema_of(const Candidate& schema, std::string_view address) {
    const std::string uri =
        schema::resolve_uri(schema.path(), schema::split_fragment(address).resource);
    try {
      return schema.source().loader(schema.path())(
          {uri, schema::is_remote(uri) ? "" : uri, schema.path()});
    } catch (const InputError&) {
      return nullptr;
    }
  }

  Sorted result_;
  const sources::Changes& changes_;
  Choice choice_;
  bool is_named_;
  const Kind* forced_;
  std::vector<Version> versions_;
  const Version* leading_ = nullptr;  ///< The one that looks more like a contract.
};

}  // namespace

bool Sorter::wants(const PathPair& paths) const {
  const std::string& name = paths.name();
  return may_be_contract(name) || selection_.choice == Choice::kTwoFiles ||
         selection_.named.contains(name) ||
         (selection_.choice == Choice::kListed && !sources::is_never_document(name));
}

Sorted Sorter::sort(const PathPair& paths) const {
  try {
    if (const auto submodule = frame_.changes.submodule_of(paths.name());
        submodule &&
        !(frame_.before.tree().exists(paths.name()) && frame_.after.tree().exists(paths.name()))) {
      throw sources::unread_submodule(*submodule);
    }
    Sorted sorted = Sorting(paths, frame_, selection_, forced_).run();
    if (sorted.unread && paths.before.empty()) {
      sorted.unread->ceiling = Level::kMinor;  // Nobody can depend on it yet.
    }
    return sorted;
  } catch (const NotMeasured& error) {
    return {.file = {paths.name(), nullptr, nullptr, paths.before, paths.after},
            .unread = unread_for(paths.name(), error)};
  }
}

}  // namespace semproof::contracts
