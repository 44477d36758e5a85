#include "gates/workspace/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>

#include "gates/workspace/children.h"
#include "gates/workspace/clock.h"
#include "gates/workspace/files.h"
#include "gates/workspace/system.h"
#include "validator/base/error.h"
#include "validator/base/file_descriptor.h"
#include "validator/base/text.h"

namespace semproof {
namespace {

constexpr double kGraceSeconds = 2;

std::vector<std::string> environment_for(const ProcessOptions& options) {
  std::vector<std::string> variables = os::environment();
  for (const auto& [name, value] : options.environment) {
    const std::string prefix = name + "=";
    std::erase_if(variables, [&](const std::string& old) { return old.starts_with(prefix); });
    if (value) {
      variables.push_back(prefix + *value);
    }
  }
  return variables;
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) {
    pointers.push_back(text.data());
  }
  pointers.push_back(nullptr);
  return pointers;
}

/// `streams` become the child's three standard ones; -1 stands for /dev/null.
pid_t spawn(std::vector<std::string> arguments, const ProcessOptions& options,
            std::array<int, 3> streams) {
  FileDescriptor log;
  if (!options.output_file.empty()) {
    log = FileDescriptor(
        open(options.output_file.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
    if (!log.is_open()) {
      throw NotMeasured({.file = options.output_file},
                        "cannot write the log: " + describe_errno(errno));
    }
    streams[1] = streams[2] = log.get();
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int target = 0; target < 3; ++target) {
    if (streams[target] >= 0) {
      posix_spawn_file_actions_adddup2(&actions, streams[target], target);
    } else {
      posix_spawn_file_actions_addopen(&actions, target, "/dev/null", O_RDWR, 0);
    }
  }
  if (!options.folder.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, options.folder.c_str());
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t restored;
  sigemptyset(&restored);
  sigaddset(&restored, SIGPIPE);
  posix_spawnattr_setsigdefault(&attributes, &restored);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  std::vector<std::string> variables = environment_for(options);
  pid_t id = 0;
  const std::unique_lock lock = os::lock_descriptors();
  const int error = posix_spawnp(&id, arguments.at(0).c_str(), &actions, &attributes,
                                 pointers_to(arguments).data(), pointers_to(variables).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    const bool no_folder = !options.folder.empty() && !is_folder(options.folder);
    throw NotMeasured({}, "cannot start " + arguments[0] +
                              (no_folder ? " in " + options.folder : "") + ": " +
                              describe_errno(error));
  }
  return id;
}

/// A started process. It is reaped only when it is destroyed, so its id stays its own until then.
class Child {
 public:
  Child(const std::vector<std::string>& arguments, const ProcessOptions& options,
        std::array<int, 3> streams)
      : registration_([&] { return spawn(arguments, options, streams); }),
        id_(registration_.group()),
        handle_(os::watch_child(id_)) {}
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (!has_ended()) {
      kill(-id_, SIGKILL);
    }
    while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }

  bool has_ended() {
    return ending_.si_pid != 0 || waitid(P_PID, id_, &ending_, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           ending_.si_pid != 0;
  }

  void stop(double grace_seconds) {
    kill(-id_, SIGTERM);
    const double deadline = monotonic_seconds() + grace_seconds;
    while (!has_ended() && monotonic_seconds() < deadline) {
      sleep_seconds(0.005);
    }
    kill(-id_, SIGKILL);
    waitid(P_PID, id_, &ending_, WEXITED | WNOWAIT);
  }

  [[nodiscard]] int signal() const { return ending_.si_code == CLD_EXITED ? 0 : ending_.si_status; }
  [[nodiscard]] int exit_code() const { return signal() == 0 ? ending_.si_status : 128 + signal(); }
  /// Readable once the child has ended; -1 on a system that cannot say so.
  [[nodiscard]] int descriptor() const { return handle_.get(); }

 private:
  ChildRegistration registration_;
  pid_t id_;
  FileDescriptor handle_;
  siginfo_t ending_{};
};

struct Channel {
  FileDescriptor ours;
  FileDescriptor theirs;
};

// Input goes through a socket, where a write to a child that has gone raises no SIGPIPE.
Channel open_channel(bool for_input) {
  auto [ours, theirs] = for_input ? os::open_socket_pair() : os::open_pipe();
  if (!ours.is_open()) {
    throw NotMeasured({}, "cannot open a pipe: " + describe_errno(errno));
  }
  fcntl(ours.get(), F_SETFL, O_NONBLOCK);
  return {std::move(ours), std::move(theirs)};
}

/// Takes what is waiting, up to a fair share.
void drain(FileDescriptor& from, std::string& into, bool& truncated) {
  std::array<char, 1U << 16U> buffer;
  for (int round = 0; from.is_open() && round < 64; ++round) {
    const ssize_t count = read(from.get(), buffer.data(), buffer.size());
    if (count <= 0) {
      if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
        from.close();
      }
      return;
    }
    truncated = truncated || into.size() >= kMaxFileBytes;
    into.append(buffer.data(), into.size() >= kMaxFileBytes ? 0 : static_cast<std::size_t>(count));
  }
}

void feed(FileDescriptor& to, std::string_view& input) {
  if (!to.is_open()) {
    return;
  }
  const ssize_t count = send(to.get(), input.data(), input.size(), MSG_NOSIGNAL);
  input.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  if (input.empty() || (count < 0 && errno != EAGAIN && errno != EINTR)) {
    to.close();
  }
}

}  // namespace

ProcessResult run_process(const std::vector<std::string>& arguments,
                          const ProcessOptions& options) {
  Channel input = options.input.empty() ? Channel() : open_channel(true);
  Channel output = open_channel(false);
  Channel errors = options.merge_errors ? Channel() : open_channel(false);
  const double start = monotonic_seconds();
  Child child(arguments, options,
              {input.theirs.get(), output.theirs.get(),
               (options.merge_errors ? output : errors).theirs.get()});
  for (Channel* channel : {&input, &output, &errors}) {
    channel->theirs.close();
  }
  ProcessResult result;
  std::string_view unsent = options.input;
  // The child's end decides, not its streams': a daemon that it started may hold those open.
  for (bool ended = false; !ended;) {
    std::array<pollfd, 4> watched{{{input.ours.get(), POLLOUT, 0},
                                   {output.ours.get(), POLLIN, 0},
                                   {errors.ours.get(), POLLIN, 0},
                                   {child.descriptor(), POLLIN, 0}}};
    poll(watched.data(), watched.size(), child.descriptor() >= 0 ? 20 : 1);
    ended = child.has_ended();
    result.timed_out = !ended && options.time_limit_seconds > 0 &&
                       monotonic_seconds() - start > options.time_limit_seconds;
    if (result.timed_out || InterruptGuard::interrupted()) {
      child.stop(kGraceSeconds);
      ended = true;
    }
    feed(input.ours, unsent);
    drain(output.ours, result.output, result.truncated);
    drain(errors.ours, result.errors, result.truncated);
  }
  result.exit_code = child.exit_code();
  result.signal = child.signal();
  result.seconds = monotonic_seconds() - start;
  return result;
}

std::string describe_ending(const ProcessResult& result) {
  if (result.timed_out) {
    return "ran out of time";
  }
  return result.signal != 0 ? "was ended by signal " + std::to_string(result.signal)
                            : "exited with " + std::to_string(result.exit_code);
}

std::vector<std::string> script_command(std::string script) {
  return {"/bin/sh", "-ec", std::move(script)};
}

std::vector<std::string> shell_command(std::string command_line) {
  return {"/bin/sh", "-c", std::move(command_line)};
}

std::string to_command_line(const std::vector<std::string>& arguments) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./:,@%";
  std::vector<std::string> words;
  for (const std::string& argument : arguments) {
    const bool plain = !argument.empty() && argument.find_first_not_of(kPlain) == std::string::npos;
    words.push_back(plain ? argument : "'" + replace_all(argument, "'", "'\\''") + "'");
  }
  return join(words, " ");
}

std::string own_executable() { return os::executable_path(); }

struct BackgroundProcess::State {
  State(const std::vector<std::string>& arguments, const ProcessOptions& options)
      : child(arguments, options, {-1, -1, -1}) {}
  Child child;
};

BackgroundProcess::BackgroundProcess(const std::vector<std::string>& arguments,
                                     const ProcessOptions& options)
    : state_(std::make_unique<State>(arguments, options)) {}

BackgroundProcess::~BackgroundProcess() { stop(); }

std::optional<int> BackgroundProcess::exit_code() {
  return state_->child.has_ended() ? std::optional(state_->child.exit_code()) : std::nullopt;
}

void BackgroundProcess::stop(double grace_seconds) { state_->child.stop(grace_seconds); }

}  // namespace semproof
