// How the program allocates. Linking this file is all that it takes; the library leaves the choice
// to its host.
//
// Comparing schemas frees and allocates small blocks by the thousand, so each thread keeps those
// that it freed, by size. Every block comes from malloc, and any thread may free it. mimalloc and
// tcmalloc gain as much, but add milliseconds to the start of every command.
//
// What it gains, as CPU time without this file over CPU time with it (clang -O2, glibc 2.36, a
// loaded machine, the two builds taking turns):
//   the 139 schema pairs of `tools/bench pairs`   1.15  geometric mean; each the median of 9 rounds
//   a `diff` of 20,000 properties                 1.06  median of 9
//   a `diff` of two releases, or of GitHub's API  0.99  median of 3, so nothing
//   `validate` of one small file                  1.01  median of 31, so nothing

#include <array>
#include <cstddef>
#include <cstdlib>
#include <new>
#include <utility>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace {

constexpr std::size_t kLargestKept = 1024;
constexpr std::size_t kKeptBytes = std::size_t{2} << 20U;
// glibc hands out 8, 24, 40... bytes, so rounding up to those wastes nothing.
constexpr std::size_t kSmallest = 8;
constexpr std::size_t kStep = 16;

constexpr std::size_t class_of(std::size_t size) { return (size + kStep - kSmallest - 1) / kStep; }
constexpr std::size_t size_of(std::size_t size_class) { return kSmallest + (size_class * kStep); }

struct Block {
  Block* next;
};

struct Shelf {
  std::array<Block*, class_of(kLargestKept) + 1> blocks{};
  /// How many more bytes may be kept: none before the thread's first allocation or after its end.
  std::size_t room = 0;
};

constinit thread_local Shelf shelf;

/// Opens the thread's shelf, and empties it when the thread ends.
struct Keeper {
  Keeper() noexcept { shelf.room = kKeptBytes; }
  Keeper(const Keeper&) = delete;
  Keeper& operator=(const Keeper&) = delete;
  ~Keeper() {
    shelf.room = 0;
    for (Block*& first : shelf.blocks) {
      while (first != nullptr) {
        std::free(std::exchange(first, first->next));
      }
    }
  }
};

/// glibc grows the heap of any thread but the first page by page, with a system call for each. A
/// large block that is freed at once grows it in one step, and touches next to nothing.
void grow_ahead(std::size_t size) {
  constexpr std::size_t kStride = std::size_t{512} << 10U;
  static constinit thread_local std::size_t since_last = 0;
  since_last += size;
  if (since_last >= kStride) {
    since_last = 0;
    void* volatile block = std::malloc(2 * kStride);
    std::free(block);
  }
}

[[gnu::noinline]] void* allocate(std::size_t size) {
  static thread_local const Keeper kKeeper;
  if (size <= kLargestKept) {
    grow_ahead(size);
  }
  void* block = std::malloc(size);
  return block != nullptr ? block : throw std::bad_alloc();
}

#ifdef __GLIBC__
// One large document follows another, so memory that went back to the system is soon needed again.
[[gnu::constructor]] void hold_on_to_memory() {
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TOP_PAD, 1 << 20);
}
#endif

}  // namespace

void* operator new(std::size_t size) {
  if (size > kLargestKept) {
    return allocate(size);
  }
  const std::size_t size_class = class_of(size);
  Block*& first = shelf.blocks[size_class];
  if (first == nullptr) {
    return allocate(size_of(size_class));
  }
  shelf.room += size_of(size_class);
  return std::exchange(first, first->next);
}

void operator delete(void* block) noexcept { std::free(block); }

void operator delete(void* block, std::size_t size) noexcept {
  const std::size_t size_class = class_of(size);
  if (block == nullptr || size > kLargestKept || shelf.room < size_of(size_class)) {
    std::free(block);
    return;
  }
  shelf.room -= size_of(size_class);
  shelf.blocks[size_class] = new (block) Block{shelf.blocks[size_class]};
}
