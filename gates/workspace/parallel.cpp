#include "gates/workspace/parallel.h"

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>

#include "gates/workspace/system.h"

namespace semproof {
namespace {

thread_local bool is_worker = false;

class Batch {
 public:
  Batch(std::size_t count, const std::function<void(std::size_t)>& body)
      : body_(body), first_failed_(count) {}

  void work() {
    // Indexes start in order, so every one below a failure has been taken by then.
    for (std::size_t index = next_++; index < first_failed_; index = next_++) {
      try {
        body_(index);
      } catch (...) {
        const std::scoped_lock lock(mutex_);
        if (index < first_failed_) {
          first_failed_ = index;
          failure_ = std::current_exception();
        }
      }
    }
  }

  void rethrow() const {
    if (failure_) {
      std::rethrow_exception(failure_);
    }
  }

 private:
  const std::function<void(std::size_t)>& body_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<std::size_t> first_failed_;
  std::mutex mutex_;
  std::exception_ptr failure_;
};

void* run_worker(void* batch) {
  is_worker = true;
  static_cast<Batch*>(batch)->work();
  return nullptr;
}

}  // namespace

std::size_t default_jobs() { return os::usable_cores(); }

void parallel_for(std::size_t count, std::size_t jobs,
                  const std::function<void(std::size_t)>& body) {
  Batch batch(count, body);
  const std::size_t wanted = std::min(count, jobs == 0 ? default_jobs() : jobs);
  // std::thread cannot choose the size of its stack.
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kWorkerStackBytes);
  std::vector<pthread_t> threads;
  for (std::size_t started = is_worker ? 1 : 0; started < wanted; ++started) {
    pthread_t thread{};
    if (pthread_create(&thread, &attributes, run_worker, &batch) != 0) {
      break;
    }
    threads.push_back(thread);
  }
  pthread_attr_destroy(&attributes);
  if (is_worker || threads.empty()) {
    batch.work();
  }
  for (const pthread_t thread : threads) {
    pthread_join(thread, nullptr);
  }
  batch.rethrow();
}

}  // namespace semproof
