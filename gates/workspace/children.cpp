#include "gates/workspace/children.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <ctime>
#include <mutex>

#include "gates/workspace/process.h"

namespace semproof {
namespace {

// A signal handler reads these, so they are lock-free and never allocated.
std::array<std::atomic<pid_t>, 4096> groups{};
std::atomic<int> guards = 0;
std::atomic<int> caught = 0;
std::atomic<int> starting = 0;  ///< How many children may be running without being listed.
std::atomic<int> pending = 0;   ///< A signal that has not been acted on yet.

bool signal_groups(int signal) {
  bool any = false;
  for (const std::atomic<pid_t>& slot : groups) {
    const pid_t group = slot;
    any = (group != 0 && kill(-group, signal) == 0) || any;
  }
  return any;
}

void end_by(int signal) {
  if (signal_groups(SIGTERM)) {
    const timespec grace{.tv_sec = 0, .tv_nsec = 300'000'000};
    nanosleep(&grace, nullptr);
    signal_groups(SIGKILL);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void act_on_pending() {
  const int signal = starting == 0 ? pending.exchange(0) : 0;
  if (signal != 0 && guards == 0) {
    end_by(signal);
  } else if (signal != 0) {
    signal_groups(SIGTERM);
  }
}

void on_signal(int signal) {
  caught = signal;
  pending = signal;
  act_on_pending();
}

/// Holds signals back for as long as it lives.
struct Start {
  Start() { ++starting; }
  Start(const Start&) = delete;
  Start& operator=(const Start&) = delete;
  ~Start() {
    --starting;
    act_on_pending();
  }
};

void install_handlers() {
  static std::once_flag once;
  std::call_once(once, [] {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
      struct sigaction action{};
      // What the caller has chosen to ignore or to handle, as `nohup` does, stays so.
      if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_DFL) {
        action.sa_handler = on_signal;
        action.sa_flags = SA_RESTART;
        sigaction(signal, &action, nullptr);
      }
    }
  });
}

void replace_group(pid_t from, pid_t to) {
  for (std::atomic<pid_t>& slot : groups) {
    pid_t expected = from;
    if (slot.compare_exchange_strong(expected, to)) {
      return;
    }
  }
}

}  // namespace

ChildRegistration::ChildRegistration(const std::function<pid_t()>& start) {
  install_handlers();
  const Start held;
  if (caught != 0 && guards == 0) {
    // The program is ending, and another thread may have been through the list already.
    end_by(caught);
  }
  group_ = start();
  replace_group(0, group_);
}

ChildRegistration::~ChildRegistration() { replace_group(group_, 0); }

InterruptGuard::InterruptGuard() {
  install_handlers();
  ++guards;
}

InterruptGuard::~InterruptGuard() {
  if (--guards == 0 && caught != 0) {
    end_by(caught);
  }
}

bool InterruptGuard::interrupted() { return caught != 0; }

}  // namespace semproof
