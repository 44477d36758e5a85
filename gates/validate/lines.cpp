#include "gates/validate/lines.h"

#include <atomic>
#include <map>
#include <mutex>

#include "gates/workspace/inputs.h"
#include "gates/workspace/parallel.h"
#include "validator/document/json_lines.h"
#include "validator/fast/screen.h"

namespace semproof::validate {
namespace {

static_assert(JsonLineSplitter::kPadding >= fast::Parser::kPadding);

class LineRun {
 public:
  LineRun(const std::string& path, const sources::LoadedSchema& schema,
          judgement::JudgementOptions options, bool allow_comments)
      : name_(input_name(path)),
        schema_(schema),
        options_(options),
        reading_{.allow_comments = allow_comments, .repeated_keys = RepeatedKeys::kKeep},
        splitter_(path) {}

  void work() {
    fast::Parser parser;
    fast::Screen screen(*schema_.root, options_.formats != judgement::Formats::kIgnore);
    const bool may_screen = !options_.keep_documents && schema_.invariants->empty();
    JsonLineBatch batch;
    while (const std::optional<std::size_t> serial = take(batch)) {
      judgement::Tally tally;
      const bool only_count = is_full_;
      while (const std::optional<JsonLine> line = batch.next()) {
        const fast::Tape* tape = may_screen ? parser.parse_unchecked(line->text) : nullptr;
        const fast::Screening screening = tape ? screen.judge(*tape) : fast::Screening::kUnsure;
        if (screening == fast::Screening::kValid ||
            (screening == fast::Screening::kInvalid &&
             (only_count || tally.findings.size() > judgement::kMaxFindingsPerFile))) {
          ++tally.documents;
          tally.invalid += screening == fast::Screening::kInvalid ? 1 : 0;
        } else {
          judge_exactly(*line, tally);
        }
      }
      deliver(*serial, std::move(tally));
    }
  }

  judgement::Tally result() { return std::move(total_); }

 private:
  std::optional<std::size_t> take(JsonLineBatch& batch) {
    const std::scoped_lock lock(reading_mutex_);
    return splitter_.fill(batch) ? std::optional(taken_++) : std::nullopt;
  }

  void judge_exactly(const JsonLine& line, judgement::Tally& tally) const {
    Document document;
    try {
      document = read_json_line(line, name_, reading_);
    } catch (const InputError& error) {
      tally.add_unreadable(error, line.text);
    }
    if (!document.name.empty()) {
      judge(schema_, std::move(document), options_, tally);
    }
    trim(tally);
  }

  /// One finding past the limit stays, to show that there were more.
  void trim(judgement::Tally& tally) const {
    while (tally.findings.size() > judgement::kMaxFindingsPerFile + 1) {
      tally.findings.pop_back();
    }
    if (!options_.keep_documents) {
      tally.kept.clear();
    }
  }

  void deliver(std::size_t serial, judgement::Tally tally) {
    const std::scoped_lock lock(result_mutex_);
    waiting_.emplace(serial, std::move(tally));
    while (auto next = waiting_.extract(delivered_)) {
      total_.append(std::move(next.mapped()));
      trim(total_);
      ++delivered_;
    }
    is_full_ = total_.findings.size() > judgement::kMaxFindingsPerFile;
  }

  std::string name_;
  const sources::LoadedSchema& schema_;
  judgement::JudgementOptions options_;
  ReadOptions reading_;

  std::mutex reading_mutex_;
  JsonLineSplitter splitter_;
  std::size_t taken_ = 0;

  std::mutex result_mutex_;
  std::map<std::size_t, judgement::Tally> waiting_;
  std::size_t delivered_ = 0;
  judgement::Tally total_;
  std::atomic<bool> is_full_ = false;
};

}  // namespace

judgement::Tally judge_lines(const std::string& path, const sources::LoadedSchema& schema,
                             judgement::JudgementOptions options, bool allow_comments,
                             std::size_t jobs) {
  LineRun run(path, schema, options, allow_comments);
  parallel_for(jobs, jobs, [&](std::size_t) { run.work(); });
  return run.result();
}

}  // namespace semproof::validate
