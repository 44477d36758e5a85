#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Every hash here is the same on every machine and in every run, so it may be stored.

namespace semproof {

std::uint64_t hash_bytes(std::string_view bytes);

/// Folds `value` into `seed`; the order of calls counts.
constexpr std::uint64_t hash_combine(std::uint64_t seed, std::uint64_t value) {
  std::uint64_t mixed = (seed * 0x9E3779B97F4A7C15U) + value + 0x632BE59BD9B4E019U;
  mixed = (mixed ^ (mixed >> 30U)) * 0xBF58476D1CE4E5B9U;
  mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EBU;
  return mixed ^ (mixed >> 31U);
}

/// 16 lower-case digits.
std::string to_hex(std::uint64_t hash);
/// 64 lower-case digits.
std::string sha256_hex(std::string_view bytes);

}  // namespace semproof
