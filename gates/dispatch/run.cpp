#include <fmt/core.h>

#include <condition_variable>
#include <mutex>

#include "gates/dispatch/claim.h"
#include "gates/dispatch/dispatch.h"
#include "gates/dispatch/owed.h"
#include "gates/dispatch/rules.h"
#include "gates/dispatch/tree_state.h"
#include "gates/workspace/checkout.h"
#include "gates/workspace/files.h"
#include "gates/workspace/parallel.h"
#include "gates/workspace/process.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::dispatch {
namespace {

struct Job {
  const Gate* gate;
  std::size_t position = 0;
  bool started = false;
  std::optional<Verdict> verdict{};
  std::optional<int> exit_code{};  ///< Nothing if it did not run.
  std::string ending{};
  std::string log{};
  std::string tail{};
  double seconds = 0;
};

/// Gates that are joined by `needs` go to one shard.
std::vector<Job> jobs_of(const std::vector<Gate>& owed, Shard shard) {
  std::map<std::string, std::size_t> groups;
  for (const Gate& gate : owed) {
    groups.emplace(gate.name, groups.size());
    for (const std::string& needed : gate.needs) {
      const auto [into, from] = std::minmax({groups.at(gate.name), groups.at(needed)});
      for (auto& [name, group] : groups) {
        group = group == from ? into : group;
      }
    }
  }
  std::map<std::size_t, std::size_t> ranks;
  std::vector<Job> jobs;
  for (const Gate& gate : owed) {
    if (shard.takes(ranks.emplace(groups.at(gate.name), ranks.size()).first->second)) {
      jobs.push_back({&gate, static_cast<std::size_t>(&gate - owed.data())});
    }
  }
  return jobs;
}

class Runner {
 public:
  Runner(std::vector<Job>& jobs, const RunRequest& request, std::string folder, std::string logs)
      : jobs_(jobs), request_(request), folder_(std::move(folder)), logs_(std::move(logs)) {}

  void work() {
    std::unique_lock lock(mutex_);
    while (any_of(jobs_, [](const Job& job) { return !job.started; })) {
      Job* job = first_of(jobs_, [this](const Job& each) {
        return !each.started && all_of(each.gate->needs, [this](const std::string& name) {
          return named(name).verdict.has_value();
        });
      });
      if (job == nullptr) {
        changed_.wait(lock);
        continue;
      }
      job->started = true;
      const std::string* blocker = first_of(job->gate->needs, [this](const std::string& name) {
        return named(name).verdict != Verdict::kPass;
      });
      job->ending = blocker != nullptr ? "did not run, since `" + *blocker + "` did not pass"
                                       : (request_.no_exec ? "did not run, under --no-exec" : "");
      lock.unlock();
      const Verdict verdict = job->ending.empty() ? execute(*job) : Verdict::kNotMeasured;
      lock.lock();
      job->verdict = verdict;
      request_.progress(fmt::format("[{}/{}] {}: {} ({:.1f} s)", ++finished_, jobs_.size(),
                                    job->gate->name, to_string(verdict), job->seconds));
      changed_.notify_all();
    }
  }

 private:
  const Job& named(const std::string& name) const {
    return *first_of(jobs_, [&](const Job& job) { return job.gate->name == name; });
  }

  Verdict execute(Job& job) const {
    request_.progress("started " + job.gate->name);
    job.log = join_path(logs_, percent_encode(job.gate->name) + ".log");
    try {
      write_file_atomically(job.log, "");
      const ProcessResult result = run_process(
          shell_command(job.gate->command), {.folder = folder_,
                                             .output_file = job.log,
                                             .time_limit_seconds = job.gate->time_limit_seconds});
      job.exit_code = result.timed_out ? 124 : result.exit_code;
      job.ending = describe_ending(result);
      job.seconds = result.seconds;
      job.tail = result.succeeded() ? "" : tail_of(read_file(job.log));
    } catch (const Error& error) {
      job.ending = job.exit_code ? job.ending : "did not run: " + error.cause();
    }
    return job.exit_code == 0
               ? Verdict::kPass
               : (job.exit_code.value_or(3) == 3 ? Verdict::kNotMeasured : Verdict::kFail);
  }

  std::vector<Job>& jobs_;
  const RunRequest& request_;
  std::string folder_;
  std::string logs_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::size_t finished_ = 0;
};

Value record_of(const std::vector<Job>& jobs, const TreeState& before, const TreeState& after) {
  std::vector<std::string> produced;
  std::set_difference(after.untracked.begin(), after.untracked.end(), before.untracked.begin(),
                      before.untracked.end(), std::back_inserter(produced));
  Value gates = Value::array();
  for (const Job& job : jobs) {
    if (job.exit_code) {
      gates.push_back(
          Value()
              .set("name", Value::string(job.gate->name))
              .set("command", Value::string(job.gate->command))
              .set("exit", Value::integer(*job.exit_code))
              .set("milliseconds", Value::integer(static_cast<std::int64_t>(job.seconds * 1000))));
    }
  }
  return Value()
      .set("version", Value::integer(1))
      .set("tree", Value::string(before.digest()))
      .set("untracked", array_of({before.untracked.begin(), before.untracked.end()}))
      .set("produced", array_of(produced))
      .set("gates", std::move(gates));
}

void add_job(const Job& job, bool sharded, Report& report) {
  Subject& subject = report.subjects.emplace_back(subject_of(*job.gate));
  subject.fields.set("verdict", text_value(to_string(*job.verdict)))
      .set("exit", job.exit_code ? Value::integer(*job.exit_code) : Value());
  if (!job.log.empty()) {
    subject.fields.set("log", Value::string(relative_path(job.log, ".")));
  }
  if (sharded) {
    subject.fields.set("position", count_value(job.position));
  }
  if (job.verdict != Verdict::kPass) {
    const bool failed = job.verdict == Verdict::kFail;
    Finding& finding =
        report.findings.emplace_back(failed ? kGateFailed : kGateNotMeasured, job.gate->location,
                                     fmt::format("`{}` {}", job.gate->name, job.ending));
    finding.effect = failed ? std::nullopt : std::optional(Effect::kUndecided);
    finding.subject = job.gate->name;
    finding.hint = job.tail;
  }
}

}  // namespace

Report run(const RunRequest& request) {
  const Branch branch = Branch::open(request.branch);
  Report report{.command = "gates run"};
  const std::vector<Gate> owed = owed_gates(branch, request.only, report.findings);
  const Shard shard = request.shard.value_or(Shard{});
  if (shard.index > 1) {
    report.findings.clear();
  }
  std::vector<Job> jobs = jobs_of(owed, shard);
  const std::string& root = branch.repository.root();
  const std::string own = join_path(root, ".semproof");
  write_file_atomically(join_path(own, ".gitignore"), "*\n");
  const TreeState before = TreeState::of(branch.repository);
  const Claim logs(own, "logs");
  const Claim usual_record(own, request.shard ? fmt::format("run-{}", shard.index) : "run");
  Runner runner(jobs, request, join_path(root, branch.config.folder()), logs.path());
  parallel_for(request.jobs, request.jobs, [&](std::size_t) { runner.work(); });

  const std::string record =
      request.record.value_or(relative_path(usual_record.path() + ".json", "."));
  write_file_atomically(
      record, to_pretty_json(record_of(jobs, before, TreeState::of(branch.repository))) + "\n");
  for (const Job& job : jobs) {
    add_job(job, request.shard.has_value(), report);
  }
  const auto with = [&](Verdict verdict) {
    return count_of(jobs, [verdict](const Job& job) { return job.verdict == verdict; });
  };
  report.verdict = verdict_of(report.findings);
  report.summary = fmt::format("{} derived, {} run, {} NOT-MEASURED, {} failed", jobs.size(),
                               jobs.size() - with(Verdict::kNotMeasured),
                               with(Verdict::kNotMeasured), with(Verdict::kFail));
  report.fields.set("record", Value::string(record));
  report.notes.push_back("the run record is " + record);
  if (request.shard) {
    shard.stamp(
        report,
        branch.head +
            join(mapped(owed, [](const Gate& gate) { return gate.name + gate.command; }), "\n"));
  }
  return report;
}

}  // namespace semproof::dispatch
