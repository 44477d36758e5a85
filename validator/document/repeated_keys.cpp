#include "validator/document/repeated_keys.h"

#include <bit>
#include <cstdint>
#include <string>

#include "validator/base/hash.h"
#include "validator/document/pointer.h"
#include "validator/document/reader.h"

namespace semproof {
namespace {

std::vector<KeyRepetition> compare_pairs(std::span<const Member> members) {
  std::vector<KeyRepetition> repetitions;
  for (std::size_t second = 1; second < members.size(); ++second) {
    const std::string& key = members[second].key;
    for (std::size_t first = 0; first < second; ++first) {
      const std::string& earlier = members[first].key;
      if (earlier.size() == key.size() && earlier[0] == key[0] && earlier == key) {
        repetitions.push_back({.first = first, .second = second});
        break;
      }
    }
  }
  return repetitions;
}

// An open-addressed table of indexes: one allocation, where a set would make one for each key.
std::vector<KeyRepetition> hash_keys(std::span<const Member> members) {
  constexpr std::uint32_t kFree = UINT32_MAX;
  std::vector<KeyRepetition> repetitions;
  std::vector<std::uint32_t> table(std::bit_ceil(members.size() * 2), kFree);
  const std::size_t mask = table.size() - 1;
  for (std::uint32_t index = 0; index < members.size(); ++index) {
    std::size_t slot = hash_bytes(members[index].key) & mask;
    while (table[slot] != kFree && members[table[slot]].key != members[index].key) {
      slot = (slot + 1) & mask;
    }
    if (table[slot] == kFree) {
      table[slot] = index;
    } else {
      repetitions.push_back({.first = table[slot], .second = index});
    }
  }
  return repetitions;
}

void collect(const Value& value, const std::string& pointer, std::vector<RepeatedKey>& found) {
  const std::span<const Member> members = value.members();
  const std::vector<KeyRepetition> repetitions = find_repetitions(members);
  auto next = repetitions.begin();
  for (std::size_t index = 0; index < members.size(); ++index) {
    const Member& member = members[index];
    const std::string deeper = append_pointer(pointer, member.key);
    if (next != repetitions.end() && next->second == index) {
      found.push_back({.pointer = deeper,
                       .key = member.key,
                       .first = members[next->first].position,
                       .second = member.position});
      ++next;
    }
    collect(member.value, deeper, found);
  }
  for (std::size_t index = 0; index < value.items().size(); ++index) {
    collect(value.items()[index], append_pointer(pointer, index), found);
  }
}

}  // namespace

std::vector<KeyRepetition> find_repetitions(std::span<const Member> members) {
  constexpr std::size_t kFewMembers = 16;
  return members.size() <= kFewMembers ? compare_pairs(members) : hash_keys(members);
}

std::vector<RepeatedKey> find_repeated_keys(const Value& root) {
  std::vector<RepeatedKey> found;
  collect(root, "", found);
  return found;
}

}  // namespace semproof
