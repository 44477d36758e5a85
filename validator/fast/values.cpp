#include "validator/fast/values.h"

#include <algorithm>
#include <array>
#include <string>
#include <unordered_map>
#include <vector>

#include "validator/base/hash.h"

namespace semproof::fast {
namespace {

/// Comparing each pair of this many items is faster than hashing them.
constexpr std::uint32_t kFewItems = 8;

std::optional<Number> to_number(Token token) {
  if (Tape::tag(token) == 'd') {
    return Number::from_double(Tape::real(token));
  }
  return Tape::tag(token) == 'l' ? Number(Tape::integer(token))
                                 : Number::parse(std::to_string(token[1]));
}

Value to_value(const Tape& tape, Token token, bool& has_double) {
  switch (Tape::tag(token)) {
    case 'n':
      return {};
    case 't':
    case 'f':
      return Value::boolean(Tape::tag(token) == 't');
    case '"':
      return Value::string(std::string(tape.text(token)));
    case '[': {
      std::vector<Value> items;
      items.reserve(Tape::size(token));
      for (Token item = token + 1; item != tape.close(token); item = tape.next(item)) {
        items.push_back(to_value(tape, item, has_double));
      }
      return Value::array(std::move(items));
    }
    case '{': {
      std::vector<Member> members;
      members.reserve(Tape::size(token));
      for (Token key = token + 1; key != tape.close(token); key = tape.next(key + 1)) {
        members.push_back({std::string(tape.text(key)), to_value(tape, key + 1, has_double)});
      }
      return Value::object(std::move(members));
    }
    default:
      break;
  }
  std::string text = to_number(token)->to_string();
  has_double = has_double || Tape::tag(token) == 'd';
  // Draft 4 tells an integer by its spelling.
  const bool looks_whole = Tape::tag(token) == 'd' && text.find_first_of(".e") == std::string::npos;
  return Value::number_from_text(looks_whole ? text + ".0" : text);
}

/// Equal values hash alike, and so may numbers that differ.
std::uint64_t rough_hash(const Tape& tape, Token token) {
  std::uint64_t hash = 0;
  switch (Tape::tag(token)) {
    case '"':
      return tape.text(token).size() <= 16 ? Key(tape.text(token)).hash()
                                           : hash_bytes(tape.text(token));
    case 'l':
      return std::bit_cast<std::uint64_t>(static_cast<double>(Tape::integer(token)));
    case 'u':
      return std::bit_cast<std::uint64_t>(static_cast<double>(token[1]));
    case 'd':
      return Tape::real(token) == 0 ? 0 : token[1];
    case '[':
      for (Token item = token + 1; item != tape.close(token); item = tape.next(item)) {
        hash = hash_combine(hash, rough_hash(tape, item));
      }
      return hash + 1;
    case '{':
      for (Token key = token + 1; key != tape.close(token); key = tape.next(key + 1)) {
        hash += hash_combine(Key(tape.text(key)).hash(), rough_hash(tape, key + 1));
      }
      return hash + 2;
    default:
      return static_cast<std::uint64_t>(Tape::tag(token));
  }
}

bool hashes_differ(const Tape& tape, Token array) {
  std::array<std::uint64_t, kFewItems> few;
  std::vector<std::uint64_t> many(Tape::size(array) > kFewItems ? Tape::size(array) : 0);
  std::uint64_t* const first = many.empty() ? few.data() : many.data();
  std::uint64_t* last = first;
  for (Token item = array + 1; item != tape.close(array); item = tape.next(item)) {
    *last = rough_hash(tape, item);
    if (many.empty() && std::find(first, last, *last) != last) {
      return false;
    }
    ++last;
  }
  std::sort(many.begin(), many.end());
  return std::adjacent_find(many.begin(), many.end()) == many.end();
}

}  // namespace

std::optional<Number> exact_number(const Tape& tape, Token token) {
  return Tape::tag(token) != 'd' || tape.has_only_short_numbers() ? to_number(token) : std::nullopt;
}

std::optional<Value> exact_value(const Tape& tape, Token token) {
  bool has_double = false;
  Value value = to_value(tape, token, has_double);
  return !has_double || tape.has_only_short_numbers() ? std::optional(std::move(value))
                                                      : std::nullopt;
}

std::optional<bool> has_unique_items(const Tape& tape, Token array) {
  if (Tape::size(array) < 2 || hashes_differ(tape, array)) {
    return true;
  }
  const std::optional<Value> value = exact_value(tape, array);
  if (!value) {
    return std::nullopt;
  }
  std::unordered_multimap<std::uint64_t, const Value*> seen;
  for (const Value& item : value->items()) {
    const auto [first, last] = seen.equal_range(item.hash());
    if (std::any_of(first, last, [&](const auto& other) { return *other.second == item; })) {
      return false;
    }
    seen.emplace(item.hash(), &item);
  }
  return true;
}

}  // namespace semproof::fast
