// Reads the selected files, sorts them into kinds, and hands each kind its files.

#include "gates/contracts/measure.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "gates/contracts/kind.h"
#include "gates/sources/external_refs.h"
#include "gates/workspace/parallel.h"
#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/document/reader.h"

namespace semproof::contracts {
namespace {

/// A file and what it turned out to be.
struct Sorted {
  FilePair file;
  const Kind* kind = nullptr;
  bool doubtful = false;  ///< It has no kind, but changed and may well be a contract.
};

/// Comments, repeated keys and YAML streams are faults in a contract, but usual in other files.
bool is_other_data(std::string bytes, const std::string& path) {
  const ReadOptions lenient{
      .allow_comments = true, .repeated_keys = RepeatedKeys::kKeep, .keep_source = false};
  try {
    const std::vector<Document> documents = read_documents(std::move(bytes), path, lenient);
    return std::none_of(documents.begin(), documents.end(), [&](const Document& document) {
      return detect(path, document.root).confidence == Confidence::kPlain;
    });
  } catch (const InputError&) {
    return false;
  }
}

DocumentPtr parse(const Source& side, std::string bytes, const std::string& path) {
  try {
    return sources::parse_contract(std::move(bytes), path);
  } catch (const InputError& error) {
    throw side.described(error);
  }
}

class Measurer {
 public:
  Measurer(const FileTreePtr& before, const FileTreePtr& after, const Options& options)
      : before_(before, options.allowed_paths),
        after_(after, options.allowed_paths),
        options_(options),
        forced_(options.kind.empty() ? nullptr : &kind_named(options.kind)) {}

  Measurement measure(const Selection& selection) {
    std::vector<std::string> others;
    std::vector<std::string> documents;
    const std::set<std::string_view> named(selection.named.begin(), selection.named.end());
    for (const std::string& path : std::set(selection.paths.begin(), selection.paths.end())) {
      const bool is_read = may_be_contract(path) || named.contains(path) ||
                           (selection.reads_any_name && !is_never_contract(path));
      (is_read ? documents : others).push_back(path);
    }
    std::vector<std::string> searchable;
    if (selection.changed) {
      searchable = set_aside_untouched(documents, *selection.changed, selection.self_contained);
    }
    before_.tree().prefetch(documents);
    after_.tree().prefetch(documents);
    std::vector<Sorted> files = parallel_map(documents.size(), options_.jobs, [&](std::size_t i) {
      const bool is_named = named.contains(documents[i]);
      Sorted sorted = sort_selected(documents[i], is_named);
      sorted.doubtful = selection.reads_any_name && sorted.kind == nullptr &&
                        sources::differs(documents[i], before_.tree(), after_.tree()) &&
                        (is_named || (forced_ != nullptr && may_be_contract(documents[i])) ||
                         looks_like_contract(documents[i]));
      return sorted;
    });
    for (const Sorted& sorted : files) {
      if (sorted.kind != nullptr) {
        searchable.push_back(sorted.file.name);
      }
    }
    before_.set_searchable(searchable, selection.reach, after_);
    after_.set_searchable(searchable, selection.reach, before_);

    Measurement result = compare(files);
    append(result.skipped, std::move(others));
    std::sort(result.skipped.begin(), result.skipped.end());
    return result;
  }

  Measurement measure_files(const std::string& before_path, const std::string& after_path) {
    FilePair file{after_path,
                  parse(before_, before_.tree().read(sources::file_of(before_path)), before_path),
                  parse(after_, after_.tree().read(sources::file_of(after_path)), after_path)};
    std::vector<Sorted> files{sort(std::move(file), Confidence::kLikely)};
    if (files.front().kind == nullptr) {
      throw InputError({after_.tree().describe(after_path), {}, {}},
                       "this is not a kind of contract that semproof reads",
                       "if it is one, name the kind with --kind");
    }
    return compare(files);
  }

 private:
  /// Leaves in `documents` those that changed or may refer to one that did, and returns the rest.
  std::vector<std::string> set_aside_untouched(
      std::vector<std::string>& documents, const std::vector<std::string>& changed,
      std::unordered_set<std::string>* self_contained) const {
    std::set<std::string_view> touched(changed.begin(), changed.end());
    const bool any_document = !all_of(changed, is_never_contract);
    const auto is_known = [&](const std::string& path) {
      return self_contained != nullptr &&
             self_contained->contains(std::string(before_.tree().content_id(path)));
    };
    std::vector<std::string> searched = any_document ? documents : std::vector<std::string>();
    std::erase_if(searched, [&](const std::string& path) {
      return touched.contains(path) || is_known(path) || !after_.tree().exists(path);
    });
    after_.tree().prefetch(searched);
    const auto refers = parallel_map(searched.size(), options_.jobs, [&](std::size_t i) {
      return sources::may_refer_to_other_files(searched[i], after_.tree().read(searched[i]));
    });
    for (std::size_t i = 0; i < searched.size(); ++i) {
      const std::string_view id = before_.tree().content_id(searched[i]);
      if (refers[i]) {
        touched.insert(searched[i]);
      } else if (self_contained != nullptr && !id.empty()) {
        self_contained->emplace(id);
      }
    }
    std::vector<std::string> kept;
    std::vector<std::string> untouched;
    for (std::string& document : documents) {
      (touched.contains(sources::file_of(document)) ? kept : untouched)
          .push_back(std::move(document));
    }
    documents = std::move(kept);
    return untouched;
  }

  [[nodiscard]] bool looks_like_contract(const std::string& path) const {
    const auto resembles = [&](const FileTree& tree) {
      return tree.exists(path) && resembles_contract(path, tree.read(path));
    };
    return resembles(after_.tree()) || resembles(before_.tree());
  }

  Sorted sort_selected(const std::string& path, bool is_named) {
    try {
      // Even a set kind does not make a schema of every LICENSE in the folder.
      if (!may_be_contract(path) && !is_named && !looks_like_contract(path)) {
        return {{path, nullptr, nullptr}};
      }
      return sort(read_pair(path), is_named ? Confidence::kLikely : Confidence::kPlain);
    } catch (const InputError&) {
      if (!sources::promises_document(path)) {
        return {{path, nullptr, nullptr}};
      }
      const auto harmless = [&](const Source& side) {
        return !side.tree().exists(path) || is_other_data(side.tree().read(path), path);
      };
      if (forced_ == nullptr && sources::file_of(path) == path && harmless(before_) &&
          harmless(after_)) {
        return {{path, nullptr, nullptr}};
      }
      throw;
    }
  }

  [[nodiscard]] FilePair read_pair(const std::string& path) const {
    const std::string stored = sources::file_of(path);
    const bool in_before = before_.tree().exists(stored);
    const bool in_after = after_.tree().exists(stored);
    std::string old_bytes = in_before ? before_.tree().read(stored) : std::string();
    std::string new_bytes = in_after ? after_.tree().read(stored) : std::string();
    const bool same = in_before && in_after && old_bytes == new_bytes;
    FilePair file{path, nullptr, nullptr};
    if (in_after) {
      file.after = parse(after_, std::move(new_bytes), path);
    }
    if (in_before) {
      file.before = same ? file.after : parse(before_, std::move(old_bytes), path);
    }
    return file;
  }

  Sorted sort(FilePair file, Confidence needed) {
    const Kind* kind = forced_ != nullptr ? forced_ : agreed_kind(file, needed);
    if (kind == nullptr || (!file.before && !file.after)) {
      return {{std::move(file.name), nullptr, nullptr}};
    }
    if (file.before) {
      before_.keep(file.before);
    }
    if (file.after) {
      after_.keep(file.after);
    }
    return {std::move(file), kind};
  }

  [[nodiscard]] const Kind* agreed_kind(const FilePair& file, Confidence needed) const {
    const Detection old_kind =
        file.before ? detect(file.before->name, file.before->root) : Detection{};
    const Detection new_kind =
        file.after ? detect(file.after->name, file.after->root) : Detection{};
    const bool old_leads = old_kind.confidence >= new_kind.confidence;
    const Detection& leading = old_leads ? old_kind : new_kind;
    if (leading.confidence < needed) {
      return nullptr;
    }
    const DocumentPtr& other = old_leads ? file.after : file.before;
    const Detection& others = old_leads ? new_kind : old_kind;
    const bool rival = others.kind != leading.kind && others.confidence == Confidence::kPlain;
    if (other && (rival || leading.kind->detect(other->name, other->root) == Confidence::kNone)) {
      const Source& side = old_leads ? after_ : before_;
      const std::string what = others.confidence >= Confidence::kLikely
                                   ? fmt::format("this is {}", others.kind->noun)
                                   : "this is not a contract";
      throw InputError({side.tree().describe(other->name), other->root.position(), {}},
                       fmt::format("{}, but the {} side is {}", what, old_leads ? "old" : "new",
                                   leading.kind->noun),
                       "compare two contracts of one kind");
    }
    return leading.kind;
  }

  /// Whether a file is only a piece of a contract that has been compared already.
  [[nodiscard]] bool is_piece(const FilePair& file) const {
    const auto stands_alone = [](const DocumentPtr& document) {
      return document && document->root.find("$schema") != nullptr;
    };
    return (before_.was_referenced(file.name) || after_.was_referenced(file.name)) &&
           !stands_alone(file.before) && !stands_alone(file.after);
  }

  Measurement compare(const std::vector<Sorted>& files) {
    Measurement result;
    for (const Kind& kind : kinds()) {
      std::vector<FilePair> own;
      for (const Sorted& sorted : files) {
        if (sorted.kind == &kind && !is_piece(sorted.file)) {
          own.push_back(sorted.file);
        }
      }
      if (!own.empty()) {
        Measurement part = kind.compare({own, before_, after_, options_});
        for (Subject& subject : part.subjects) {
          subject.fields.set("kind", text_value(kind.name));
        }
        result.append(std::move(part));
      }
    }
    for (const Sorted& sorted : files) {
      if (sorted.kind == nullptr && !is_piece(sorted.file)) {
        result.skipped.push_back(sorted.file.name);
        if (sorted.doubtful) {
          result.doubtful.push_back(sorted.file.name);
        }
      }
    }
    return result;
  }

  Source before_;
  Source after_;
  const Options& options_;
  const Kind* forced_;
};

}  // namespace

bool Options::takes(std::string_view subject) const { return shard.takes(hash_bytes(subject)); }

Change Measurement::change() const {
  Change total;
  for (const Subject& subject : subjects) {
    total.absorb(subject.change.value_or(Change{}));
  }
  return total;
}

void Measurement::append(Measurement other) {
  semproof::append(subjects, std::move(other.subjects));
  semproof::append(findings, std::move(other.findings));
  semproof::append(skipped, std::move(other.skipped));
  semproof::append(doubtful, std::move(other.doubtful));
  semproof::append(notes, std::move(other.notes));
}

Measurement measure(const FileTreePtr& before, const FileTreePtr& after, const Selection& selection,
                    const Options& options) {
  return Measurer(before, after, options).measure(selection);
}

Measurement measure_files(const FileTreePtr& before, const std::string& before_path,
                          const FileTreePtr& after, const std::string& after_path,
                          const Options& options) {
  // Parsing and comparing recurse, so they need a worker's stack.
  return std::move(parallel_map(1, 1, [&](std::size_t) {
                     return Measurer(before, after, options).measure_files(before_path, after_path);
                   }).front());
}

}  // namespace semproof::contracts
