#include "gates/contracts/document_kinds.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "gates/contracts/pieces.h"
#include "gates/contracts/sorter.h"
#include "gates/contracts/untouched.h"
#include "gates/sources/external_refs.h"
#include "gates/workspace/parallel.h"
#include "validator/base/sequence.h"

namespace semproof::contracts {
namespace {

std::vector<std::string> paths_on(const std::vector<PathPair>& files,
                                  std::string PathPair::* side) {
  std::vector<std::string> paths = mapped(files, [&](const PathPair& file) { return file.*side; });
  std::erase(paths, "");
  return paths;
}

class DocumentMeasurer {
 public:
  DocumentMeasurer(const Comparison& frame, const Selection& selection)
      : frame_(frame),
        selection_(selection),
        forced_(frame.options.kind.empty() ? nullptr : &kind_named(frame.options.kind)),
        pieces_(selection) {}

  Measurement measure(std::vector<PathPair> files) && {
    const std::vector<Sorted> sorted = sort(std::move(files));
    for (const Kind& kind : kinds()) {
      std::vector<const Sorted*> own;
      for (const Sorted& each : sorted) {
        if (each.kind == &kind && !pieces_.has(each.file)) {
          own.push_back(&each);
        }
      }
      if (!own.empty()) {
        compare_kind(kind, own);
      }
    }
    for (const Sorted& each : sorted) {
      if (each.kind == nullptr || each.unread) {
        account_for(each);
      }
    }
    result_.pieces = pieces_.paths();
    return std::move(result_);
  }

 private:
  std::vector<Sorted> sort(std::vector<PathPair> files) {
    const Sorter sorter(frame_, selection_, forced_);
    const bool is_for_code = forced_ != nullptr && forced_->form == Form::kCode;
    std::erase_if(files, [&](const PathPair& file) {
      const bool is_skipped = is_for_code || !sorter.wants(file);
      if (is_skipped && !frame_.changes.is_listed()) {
        result_.skipped.push_back({file.name()});
      }
      return is_skipped;
    });
    if (frame_.changes.is_listed()) {
      drop_untouched(files, frame_, selection_.self_contained);
    }
    frame_.after.documents().prefetch(paths_on(files, &PathPair::after));
    frame_.before.documents().prefetch(paths_on(files, &PathPair::before));
    return parallel_map(files.size(), frame_.options.jobs,
                        [&](std::size_t index) { return sorter.sort(files[index]); });
  }

  [[nodiscard]] bool has_changed(const FilePair& file) const {
    return selection_.choice == Choice::kTwoFiles || file.before_path != file.after_path ||
           frame_.changes.has(sources::file_of(file.name));
  }

  /// The other files that a contract read, or that it refers to and did not get as far as reading.
  [[nodiscard]] std::set<std::string> reach_of(const FilePair& file) const {
    std::set<std::string> paths = read_by(file);
    for (const auto& [source, path] : sides_of(file)) {
      const std::vector<std::string> more =
          sources::load_referenced(source->documents(), {path}, frame_.options.jobs);
      paths.insert(more.begin(), more.end());
    }
    return paths;
  }

  [[nodiscard]] std::set<std::string> read_by(const FilePair& file) const {
    std::set<std::string> paths;
    for (const auto& [source, path] : sides_of(file)) {
      paths.merge(source->read_by(path));
      if (sources::file_of(path) != path) {
        const std::vector<std::string> imports = source->documents().imports_of(path);
        paths.insert(imports.begin(), imports.end());
      }
    }
    return paths;
  }

  [[nodiscard]] std::vector<std::pair<Source*, std::string>> sides_of(const FilePair& file) const {
    std::vector<std::pair<Source*, std::string>> sides{{&frame_.after, file.after_path},
                                                       {&frame_.before, file.before_path}};
    std::erase_if(sides, [](const auto& side) { return side.second.empty(); });
    return sides;
  }

  /// Records a contract as unread, unless the change cannot have touched it.
  void fail(const FilePair& file, Unread unread) {
    std::set<std::string> reached = reach_of(file);
    if (unread.kind == "openapi") {
      pieces_.add(file, reached, frame_);
    }
    std::erase_if(reached, [&](const std::string& path) { return !frame_.changes.has(path); });
    // Only a change puts something out of sight: that of a submodule or of a dependency.
    if (!has_changed(file) && reached.empty() && unread.hindrance != Hindrance::kOutOfSight) {
      result_.skipped.push_back({file.name, unread.cause});
      if (unread.hindrance == Hindrance::kMalformed && selection_.choice != Choice::kDiscovered) {
        result_.notes.push_back(fmt::format("{} did not change, and cannot be read: {}", file.name,
                                            InputError(unread.location, unread.cause).what()));
      }
      return;
    }
    unread.behind.assign(reached.begin(), reached.end());
    if (!file.before_path.empty() && file.before_path != file.name) {
      unread.behind.push_back(file.before_path);
    }
    result_.unread.push_back(std::move(unread));
  }

  void account_for(const Sorted& sorted) {
    // A fragment need not look like anything: it was understood as a part of its description.
    if (sorted.unread &&
        (!pieces_.has(sorted.file) || sorted.unread->hindrance != Hindrance::kUnsupported)) {
      fail(sorted.file, *sorted.unread);
    } else if (sorted.kind == nullptr && !pieces_.was_read(sorted.file)) {
      result_.skipped.push_back({sorted.file.name, sorted.remark});
    }
  }

  [[nodiscard]] Measurement compare(const Kind& kind, const std::vector<FilePair>& files) const {
    return kind.compare({files, frame_.before, frame_.after, frame_.options, frame_.changes});
  }

  /// Why the file cannot be compared by itself, if it cannot.
  [[nodiscard]] std::optional<Unread> fault_of(const Kind& kind, const FilePair& file) const {
    try {
      static_cast<void>(compare(kind, {file}));
      return std::nullopt;
    } catch (const Error& error) {
      Unread unread = unread_for(file.name, error);
      unread.kind = kind.name;
      unread.ceiling = file.before ? Level::kMajor : Level::kMinor;
      return unread;
    }
  }

  /// Whether a file that failed only looked like a contract: neither side reads as one.
  [[nodiscard]] bool is_lookalike(const Kind& kind, const Sorted& sorted) const {
    // Where the user keeps contracts, what looks like a schema is one, however broken.
    if (!sorted.is_guess || (selection_.choice != Choice::kDiscovered && kind.name == "schema")) {
      return false;
    }
    const auto reads_alone = [&](Source& source, const DocumentPtr& document) {
      try {
        const FilePair alone{document->name, nullptr, document, "", document->name};
        kind.compare({{&alone, 1}, source, source, frame_.options, frame_.changes});
        return true;
      } catch (const InputError&) {
        return false;
      } catch (const NotMeasured&) {
        return true;
      }
    };
    return !(sorted.file.before && reads_alone(frame_.before, sorted.file.before)) &&
           !(sorted.file.after && reads_alone(frame_.after, sorted.file.after));
  }

  /// A kind's files are compared as a set. Only if that fails is each tried alone.
  void compare_kind(const Kind& kind, const std::vector<const Sorted*>& own) {
    std::vector<FilePair> files = mapped(own, [](const Sorted* each) { return each->file; });
    fetch_references(files);
    try {
      absorb(kind, files, compare(kind, files));
      return;
    } catch (const Error&) {
      files.clear();
    }
    const auto faults = parallel_map(own.size(), frame_.options.jobs, [&](std::size_t index) {
      return fault_of(kind, own[index]->file);
    });
    for (std::size_t index = 0; index < own.size(); ++index) {
      const FilePair& file = own[index]->file;
      if (!faults[index]) {
        files.push_back(file);
      } else if (is_lookalike(kind, *own[index])) {
        result_.skipped.push_back({file.name, fmt::format("it looks like {}, and is none: {}",
                                                          kind.noun, faults[index]->cause)});
      } else {
        fail(file, *faults[index]);
      }
    }
    try {
      absorb(kind, files, files.empty() ? Measurement() : compare(kind, files));
    } catch (const Error& error) {
      for (const FilePair& file : files) {
        fail(file, unread_for(file.name, error));
      }
    }
  }

  /// Reading them one by one would start git for each.
  void fetch_references(const std::vector<FilePair>& files) const {
    for (const auto& [source, side] : {std::pair(&frame_.after, &FilePair::after_path),
                                       std::pair(&frame_.before, &FilePair::before_path)}) {
      if (!frame_.changes.is_listed() && selection_.choice != Choice::kTwoFiles &&
          selection_.files.size() >= source->tree().list().size()) {
        continue;  // The sorter has asked for every document of the tree.
      }
      std::vector<std::string> paths;
      for (const FilePair& file : files) {
        if (!source->tree().content_id(file.*side).empty()) {
          paths.push_back(file.*side);
        }
      }
      sources::load_referenced(source->documents(), std::move(paths), frame_.options.jobs);
    }
  }

  void absorb(const Kind& kind, const std::vector<FilePair>& files, Measurement part) {
    for (const FilePair& file : files) {
      std::set<std::string> read = read_by(file);
      if (kind.name == "openapi") {
        pieces_.add(file, read, frame_);
      }
      for (const auto& [source, path] : sides_of(file)) {
        read.insert(sources::file_of(path));
      }
      const bool is_constant = sources::file_of(file.name) != file.name;
      for (const std::string& path : read) {
        part.readings.push_back(
            {path, is_constant ? "its codes were compared, and the rest of it was not" : ""});
      }
    }
    part.attribute_to(kind.name);
    result_.append(std::move(part));
  }

  const Comparison& frame_;
  const Selection& selection_;
  const Kind* forced_;
  Pieces pieces_;
  Measurement result_;
};

}  // namespace

Measurement measure_documents(const Comparison& frame, const Selection& selection,
                              std::vector<PathPair> files) {
  return DocumentMeasurer(frame, selection).measure(std::move(files));
}

}  // namespace semproof::contracts
