#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <stdexcept>

#include "gates/workspace/clock.h"
#include "gates/workspace/files.h"
#include "gates/workspace/process.h"
#include "tools/benchmarks/bench.h"
#include "validator/base/sequence.h"
#include "validator/document/reader.h"

namespace semproof::bench {

double Row::mean() const {
  double sum = 0;
  for (const double ratio : ratios) {
    sum += std::log(ratio);
  }
  return std::exp(sum / static_cast<double>(ratios.size()));
}

Cost cost_of(const Command& command) {
  std::vector<char*> arguments =
      mapped(command, [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_WRONLY, 0);
  }
  const double start = monotonic_seconds();
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  rusage usage{};
  // Until the child is reaped, its clock still tells its own time from its children's.
  siginfo_t ending{};
  clockid_t clock = 0;
  timespec own{};
  if (error != 0 || waitid(P_PID, static_cast<id_t>(child), &ending, WEXITED | WNOWAIT) != 0 ||
      clock_getcpuclockid(child, &clock) != 0 || clock_gettime(clock, &own) != 0 ||
      wait4(child, &status, 0, &usage) < 0) {
    throw std::runtime_error("cannot run " + command.front());
  }
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_usec) / 1e6);
  };
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, monotonic_seconds() - start,
          seconds(usage.ru_utime) + seconds(usage.ru_stime),
          static_cast<double>(own.tv_sec) + (static_cast<double>(own.tv_nsec) / 1e9)};
}

namespace {

Cost checked_cost_of(const Command& command, int status) {
  const Cost cost = cost_of(command);
  if (cost.status != status) {
    throw std::runtime_error(to_command_line(command) + " exited with " +
                             std::to_string(cost.status));
  }
  return cost;
}

}  // namespace

double seconds_of(const Command& command, int status) {
  return checked_cost_of(command, status).seconds;
}

double cpu_seconds_of(const Command& command, int status) {
  return checked_cost_of(command, status).cpu_seconds;
}

double seconds_of(const std::function<void()>& work) {
  const double start = monotonic_seconds();
  work();
  return monotonic_seconds() - start;
}

// A child of this process would inherit its peak, so a small program stands between.
double peak_megabytes_of(Command command) {
  command.insert(command.begin(), {"time", "--quiet", "--format=%M", "--output=peak"});
  cost_of(command);
  return std::stod(read_file("peak")) / 1000;
}

std::vector<double> alternate(int rounds, const std::function<double()>& slow,
                              const std::function<double()>& fast) {
  std::vector<double> ratios(rounds);
  for (double& ratio : ratios) {
    ratio = slow();
    ratio /= fast();
  }
  return ratios;
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

std::vector<Value> read_lines(const std::string& path) {
  return mapped(load_documents(path), [](const Document& document) { return document.root; });
}

void shell(const std::string& line) { seconds_of(shell_command(line)); }

}  // namespace semproof::bench
