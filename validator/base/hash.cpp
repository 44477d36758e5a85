#include "validator/base/hash.h"

#include <fmt/core.h>
#include <sha2.h>

#include <array>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace semproof {

std::uint64_t hash_bytes(std::string_view bytes) {
  return XXH3_64bits(bytes.empty() ? "" : bytes.data(), bytes.size());
}

std::string to_hex(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

std::string sha256_hex(std::string_view bytes) {
  std::array<char, SHA256_DIGEST_STRING_LENGTH> digest{};
  return SHA256Data(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(),
                    digest.data());
}

}  // namespace semproof
