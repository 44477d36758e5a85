#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

// Each child leads a process group of its own, so ending it ends its descendants too. When a signal
// such as Ctrl-C ends this program, it ends the running children first.

namespace semproof {

struct ProcessOptions {
  std::string folder{};  ///< The working folder; ours if empty.
  /// Changes to our environment; a variable without a value is removed.
  std::vector<std::pair<std::string, std::optional<std::string>>> environment{};
  std::string input{};  ///< All of standard input. Ignored by `BackgroundProcess`.
  /// If set, both output streams are appended to this file instead of being captured.
  std::string output_file{};
  bool merge_errors = false;      ///< Captures standard error in `output`, in order.
  double time_limit_seconds = 0;  ///< None if 0. Ignored by `BackgroundProcess`.
};

struct ProcessResult {
  int exit_code = 0;  ///< 128 + `signal` after a signal, as in a shell.
  int signal = 0;
  bool timed_out = false;
  bool truncated = false;  ///< A stream passed `kMaxFileBytes`; the rest was dropped.
  std::string output;
  std::string errors;
  double seconds = 0;

  [[nodiscard]] bool succeeded() const { return exit_code == 0 && !timed_out; }
};

/// Runs a program, found on PATH, to its end. No shell sees the arguments. Throws `NotMeasured` if
/// it cannot be started. Safe from many threads.
ProcessResult run_process(const std::vector<std::string>& arguments,
                          const ProcessOptions& options = {});

/// "exited with 2", "was ended by signal 11" or "ran out of time".
std::string describe_ending(const ProcessResult& result);

/// The arguments that have `/bin/sh` run a user's command line.
std::vector<std::string> shell_command(std::string command_line);
/// The same, but it stops at its first command that fails.
std::vector<std::string> script_command(std::string script);
/// The arguments as one would type them into a shell, for messages.
std::string to_command_line(const std::vector<std::string>& arguments);
/// The path of the running executable.
std::string own_executable();

/// A child that runs until it is stopped or destroyed. Without `output_file`, output is dropped.
class BackgroundProcess {
 public:
  explicit BackgroundProcess(const std::vector<std::string>& arguments,
                             const ProcessOptions& options = {});
  BackgroundProcess(const BackgroundProcess&) = delete;
  BackgroundProcess& operator=(const BackgroundProcess&) = delete;
  ~BackgroundProcess();

  /// Nothing while the child runs.
  [[nodiscard]] std::optional<int> exit_code();
  /// Sends SIGTERM to the group, then SIGKILL once the child has gone or the grace is spent.
  void stop(double grace_seconds = 2);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// While one lives, SIGINT, SIGTERM and SIGHUP end the children at once but this program only when
/// the last guard is destroyed, so that destructors further in can put files back.
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();

  [[nodiscard]] static bool interrupted();
};

}  // namespace semproof
