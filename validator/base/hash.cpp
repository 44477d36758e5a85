#include "validator/base/hash.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>

#define XXH_INLINE_ALL
#include <xxhash.h>

// SHA-256 follows FIPS 180-4. It is written out because linking a cryptography library would add
// more to the start of every command than all the hashing costs.

namespace semproof {
namespace {

constexpr std::size_t kBlockBytes = 64;
constexpr std::size_t kRounds = 64;
using State = std::array<std::uint32_t, 8>;

// The standard's constants: the first 32 fraction bits of the roots of the first primes.
struct Constants {
  State initial{};
  std::array<std::uint32_t, kRounds> rounds{};
};

bool is_prime(unsigned number) {
  for (unsigned factor = 2; factor * factor <= number; ++factor) {
    if (number % factor == 0) {
      return false;
    }
  }
  return true;
}

Constants derive_constants() {
  const auto fraction_bits = [](double root) {
    return static_cast<std::uint32_t>(std::ldexp(root - std::floor(root), 32));
  };
  Constants constants;
  for (unsigned number = 2, found = 0; found < kRounds; ++number) {
    if (is_prime(number)) {
      if (found < constants.initial.size()) {
        constants.initial[found] = fraction_bits(std::sqrt(number));
      }
      constants.rounds[found++] = fraction_bits(std::cbrt(number));
    }
  }
  return constants;
}

std::array<std::uint32_t, kRounds> schedule(std::string_view block) {
  std::array<std::uint32_t, kRounds> words{};
  for (std::size_t index = 0; index < kBlockBytes; ++index) {
    words[index / 4] = (words[index / 4] << 8U) | static_cast<unsigned char>(block[index]);
  }
  for (std::size_t index = 16; index < kRounds; ++index) {
    const std::uint32_t early = words[index - 15];
    const std::uint32_t late = words[index - 2];
    words[index] = words[index - 16] + words[index - 7] +
                   (std::rotr(early, 7) ^ std::rotr(early, 18) ^ (early >> 3U)) +
                   (std::rotr(late, 17) ^ std::rotr(late, 19) ^ (late >> 10U));
  }
  return words;
}

// `blocks` holds a whole number of blocks.
void absorb(State& state, std::string_view blocks, const Constants& constants) {
  for (; !blocks.empty(); blocks.remove_prefix(kBlockBytes)) {
    const auto words = schedule(blocks);
    State working = state;
    for (std::size_t round = 0; round < kRounds; ++round) {
      const auto [a, b, c, d, e, f, g, h] = working;
      const std::uint32_t first = h + (std::rotr(e, 6) ^ std::rotr(e, 11) ^ std::rotr(e, 25)) +
                                  ((e & f) ^ (~e & g)) + constants.rounds[round] + words[round];
      const std::uint32_t second =
          (std::rotr(a, 2) ^ std::rotr(a, 13) ^ std::rotr(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      working = {first + second, a, b, c, d + first, e, f, g};
    }
    for (std::size_t index = 0; index < state.size(); ++index) {
      state[index] += working[index];
    }
  }
}

}  // namespace

std::uint64_t hash_bytes(std::string_view bytes) {
  return XXH3_64bits(bytes.empty() ? "" : bytes.data(), bytes.size());
}

std::string to_hex(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

std::string sha256_hex(std::string_view bytes) {
  static const Constants kConstants = derive_constants();
  State state = kConstants.initial;
  const std::size_t whole = bytes.size() - (bytes.size() % kBlockBytes);
  absorb(state, bytes.substr(0, whole), kConstants);

  std::string tail = std::string(bytes.substr(whole)) + '\x80';
  tail.resize(tail.size() + 8 <= kBlockBytes ? kBlockBytes - 8 : (2 * kBlockBytes) - 8);
  for (unsigned shift = 64; shift > 0; shift -= 8) {
    tail += static_cast<char>((std::uint64_t{bytes.size()} * 8) >> (shift - 8));
  }
  absorb(state, tail, kConstants);

  std::string digest;
  for (const std::uint32_t word : state) {
    digest += fmt::format("{:08x}", word);
  }
  return digest;
}

}  // namespace semproof
