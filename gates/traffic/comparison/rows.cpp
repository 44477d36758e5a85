#include "gates/traffic/comparison/rows.h"

#include <array>
#include <optional>
#include <unordered_map>

#include "ledgers/traffic/things.h"
#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/writer.h"

namespace semproof::traffic {
namespace {

/// Equal for two rows that show the same sign. A row without the sign has none.
using Mark = std::optional<std::uint64_t>;

constexpr std::array<std::string_view, 8> kUsualKeys{"name", "key",   "slug",  "code",
                                                     "sku",  "email", "field", "title"};
/// Of a wider row, only so many members are tried as its key.
constexpr std::size_t kMaxTriedMembers = 20;

/// Whether rows that show the same sign, and so cannot be told apart, are matched in their order.
enum class Twins : std::uint8_t { kSkip, kInOrder };

class Matcher {
 public:
  Matcher(const Rows& before, const Rows& after, const Noise& noise)
      : rows_{&before, &after},
        noise_(noise),
        open_{std::vector<bool>(before.size(), true), std::vector<bool>(after.size(), true)},
        left_{before.size(), after.size()} {}

  std::vector<Match> run(const std::vector<std::string>& keys) {
    for (const std::string& key : keys) {
      by_member(key, Pairing::kSure);
    }
    by_known_ids();
    for (const std::string_view key : kUsualKeys) {
      by_member(key, Pairing::kSure);
    }
    by([](const Row& row, bool) { return row.thing.empty() ? Mark() : hash_bytes(row.thing); },
       Twins::kSkip, Pairing::kSure);
    by([](const Row& row, bool) { return Mark(row.value->hash()); }, Twins::kInOrder,
       Pairing::kSure);
    by([this](const Row& row, bool is_old) { return Mark(hash_content(*row.value, "", is_old)); },
       Twins::kInOrder, Pairing::kSure);
    by_any_member();
    by_position();
    std::sort(matches_.begin(), matches_.end(),
              [](const Match& left, const Match& right) { return left.before < right.before; });
    return std::move(matches_);
  }

 private:
  [[nodiscard]] bool is_done() const { return left_[0] == 0 || left_[1] == 0; }

  void close(std::size_t side, std::size_t index) {
    open_.at(side)[index] = false;
    --left_.at(side);
  }

  void add(const Match& match) {
    matches_.push_back(match);
    close(0, match.before);
    close(1, match.after);
  }

  template <typename Sign>
  void by(Sign sign, Twins twins, Pairing pairing) {
    if (is_done()) {
      return;
    }
    std::unordered_map<std::uint64_t, std::array<std::vector<std::size_t>, 2>> groups;
    for (const std::size_t side : {0, 1}) {
      for (std::size_t index = 0; index < rows_.at(side)->size(); ++index) {
        if (const Mark mark =
                open_.at(side)[index] ? sign((*rows_.at(side))[index], side == 0) : Mark()) {
          groups[*mark].at(side).push_back(index);
        }
      }
    }
    for (const auto& [mark, group] : groups) {
      const bool has_twins = group[0].size() > 1 || group[1].size() > 1;
      if (has_twins && twins == Twins::kSkip) {
        continue;
      }
      for (std::size_t at = 0; at < std::min(group[0].size(), group[1].size()); ++at) {
        add({group[0][at], group[1][at], has_twins ? Pairing::kGuessed : pairing});
      }
    }
  }

  void by_member(std::string_view key, Pairing pairing) {
    by(
        [&](const Row& row, bool is_old) {
          const Value& value = (*row.value)[key];
          return scalar_text(value).empty() ? Mark() : hash_content(value, "", is_old);
        },
        Twins::kSkip, pairing);
  }

  /// A row whose counterpart is known is that one, or none: if it is not here, it is gone.
  void by_known_ids() {
    const auto counterpart = [this](const Row& row, bool is_old) {
      return row.thing.empty() ? nullptr : noise_.counterpart(row.thing, is_old);
    };
    std::unordered_map<std::string_view, std::size_t> uses;
    for (const Row& row : *rows_[0]) {
      // The rows of a history all have the id of the one thing that it is about.
      if (!row.thing.empty() && ++uses[row.thing] > 1) {
        return;
      }
    }
    by(
        [&](const Row& row, bool is_old) {
          const std::string* other = counterpart(row, is_old);
          return other == nullptr ? Mark() : hash_bytes(is_old ? *other : row.thing);
        },
        Twins::kInOrder, Pairing::kSure);
    for (const std::size_t side : {0, 1}) {
      for (std::size_t index = 0; index < rows_.at(side)->size(); ++index) {
        if (open_.at(side)[index] && counterpart((*rows_.at(side))[index], side == 0) != nullptr) {
          close(side, index);
        }
      }
    }
  }

  /// A text that just one row has on each side, such as an ISBN.
  void by_any_member() {
    if (left_[0] < 2 || left_[1] < 2) {
      return;
    }
    const std::span<const Member> members = rows_[0]->front().value->members();
    for (const Member& member : members.first(std::min(members.size(), kMaxTriedMembers))) {
      if (member.value.is_string() && tells_rows_apart(member.key)) {
        by_member(member.key, Pairing::kGuessed);
      }
    }
  }

  [[nodiscard]] bool tells_rows_apart(std::string_view key) const {
    std::vector<std::uint64_t> marks = mapped(
        *rows_[0], [&](const Row& row) { return hash_content((*row.value)[key], "", true); });
    sort_distinct(marks);
    return marks.size() == rows_[0]->size();
  }

  /// The rest are taken for each other, if as many came as went.
  void by_position() {
    if (left_[0] != left_[1] && left_[0] != rows_[0]->size()) {
      return;
    }
    for (std::size_t old = 0, now = 0; !is_done(); ++old) {
      if (open_[0][old]) {
        while (!open_[1][now]) {
          ++now;
        }
        add({old, now, Pairing::kGuessed, true});
      }
    }
  }

  /// The same for two values that differ only in ids and times.
  [[nodiscard]] std::uint64_t hash_content(const Value& value, std::string_view name,
                                           bool is_old) const {
    if (is_identifier_name(name) && !scalar_text(value).empty() &&
        noise_.identifiers(is_old).is_generated(scalar_text(value))) {
      return 1;
    }
    if (value.is_string()) {
      const Template found = noise_.identifiers(is_old).abstract(value.as_string());
      std::uint64_t hash = hash_bytes(found.text);
      for (const std::string& id : found.identifiers) {
        const std::string* other = noise_.counterpart(id, is_old);
        hash = other == nullptr ? hash : hash_combine(hash, hash_bytes(is_old ? *other : id));
      }
      return hash;
    }
    std::uint64_t hash = value.is_array() || value.is_object() ? 0 : value.hash();
    for (const Value& item : value.items()) {
      hash += hash_combine(1, hash_content(item, name, is_old));
    }
    for (const Member& member : value.members()) {
      hash += hash_combine(hash_bytes(member.key), hash_content(member.value, member.key, is_old));
    }
    return hash;
  }

  std::array<const Rows*, 2> rows_;
  const Noise& noise_;
  std::array<std::vector<bool>, 2> open_;
  std::array<std::size_t, 2> left_;  ///< How many rows are open.
  std::vector<Match> matches_;
};

}  // namespace

Rows rows_of(const Value& list, std::string_view collection) {
  return mapped(list.items(),
                [&](const Value& item) { return Row{&item, thing_name(item, collection)}; });
}

std::vector<Match> match_rows(const Rows& before, const Rows& after,
                              const std::vector<std::string>& keys, const Noise& noise) {
  return Matcher(before, after, noise).run(keys);
}

void drop_replacements(const Rows& before, const Rows& after, const std::vector<std::string>& keys,
                       std::vector<Match>& matches) {
  std::erase_if(matches, [&](const Match& match) {
    const Row& old = before[match.before];
    const Row& now = after[match.after];
    if (!match.by_position || old.thing.empty() || now.thing.empty() || old.thing == now.thing) {
      return false;
    }
    // Random ids differ in any two runs, and counters do in two runs on one database. So the ids
    // alone say nothing: most of the rest must differ as well.
    std::size_t shared = 0;
    std::size_t differing = 0;
    for (const Member& member :
         old.value->members().first(std::min(old.value->members().size(), kMaxTriedMembers))) {
      const Value* other = now.value->find(member.key);
      if (other != nullptr && other->kind() == member.value.kind() && !member.value.is_null() &&
          !is_identifier_name(member.key) && !parse_moment(member.value.as_string())) {
        const bool is_key = holds(kUsualKeys, member.key) || holds(keys, member.key);
        ++shared;
        differing += *other == member.value ? 0 : (is_key ? 2 : 1);
      }
    }
    return differing >= 2 && differing * 3 >= shared;
  });
}

std::string label_of(const Row& row, const std::vector<std::string>& keys) {
  constexpr std::size_t kWidth = 24;
  std::vector<std::string_view> names(keys.begin(), keys.end());
  append(names, kUsualKeys);
  for (const std::string_view name : names) {
    if (!scalar_text((*row.value)[name]).empty()) {
      return abbreviate((*row.value)[name], kWidth);
    }
  }
  return row.thing.empty()
             ? abbreviate(*row.value, kWidth)
             : std::string(utf8_prefix(row.thing.substr(row.thing.rfind('/') + 1), kWidth));
}

}  // namespace semproof::traffic
