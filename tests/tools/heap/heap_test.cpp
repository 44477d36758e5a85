#include <gtest/gtest.h>
#include <malloc.h>

#include <cstdint>
#include <new>
#include <thread>
#include <vector>

namespace semproof::testing {
namespace {

std::size_t bytes_in_use() { return mallinfo2().uordblks; }

std::vector<std::vector<char>> small_blocks(std::size_t megabytes) {
  return std::vector<std::vector<char>>(megabytes * 10'000, std::vector<char>(100));
}

TEST(Heap, AReusedBlockIsLargeEnoughAndHasOneOwner) {
  std::vector<std::vector<char>> blocks(1100);
  for (std::size_t round = 0; round < 40; ++round) {
    for (std::size_t index = 0; index < blocks.size(); ++index) {
      blocks[index] = std::vector<char>(index + round + 1, static_cast<char>(index));
      ASSERT_GE(malloc_usable_size(blocks[index].data()), blocks[index].size());
    }
    for (std::size_t index = 0; index < blocks.size(); ++index) {
      ASSERT_EQ(blocks[index], std::vector<char>(index + round + 1, static_cast<char>(index)));
    }
  }
}

TEST(Heap, AThreadKeepsLittleOfWhatItFrees) {
  const std::size_t before = bytes_in_use();
  small_blocks(30);
  EXPECT_GT(bytes_in_use(), before + 1'000'000);
  EXPECT_LT(bytes_in_use(), before + 3'000'000);
}

TEST(Heap, AThreadThatEndsKeepsNothing) {
  const std::size_t before = bytes_in_use();
  for (int thread = 0; thread < 10; ++thread) {
    std::thread([] { small_blocks(1); }).join();
  }
  EXPECT_LT(bytes_in_use(), before + 500'000);
}

TEST(Heap, AnImpossibleSizeThrows) {
  const volatile std::size_t size = PTRDIFF_MAX;
  EXPECT_THROW(::operator delete(::operator new(size)), std::bad_alloc);
}

}  // namespace
}  // namespace semproof::testing
