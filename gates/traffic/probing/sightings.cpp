#include "gates/traffic/probing/sightings.h"

#include <array>

#include "ledgers/traffic/identifiers.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/pointer.h"

namespace semproof::probing {
namespace {

using traffic::text_of;

constexpr std::size_t kMaxDepth = 4;
constexpr std::size_t kMaxConstants = 6;
constexpr std::size_t kMaxPerAnswer = 200;

std::string letters_of(std::string_view name) {
  std::string letters = to_lower_ascii(name);
  std::erase_if(letters, [](char c) { return c == '-' || c == '_'; });
  return letters;
}

/// The last segment that is no variable, as a noun.
std::string noun_of_path(std::string_view path) {
  std::vector<std::string_view> segments = words(path, "/");
  std::erase_if(segments, [](std::string_view each) { return contains(each, "{"); });
  return segments.empty() ? "" : noun_of(segments.back());
}

/// The scalars at a pointer whose `*` stands for every row.
std::vector<Value> values_at(const Value& body, std::string_view pointer) {
  const std::size_t star = std::min(pointer.find("/*"), pointer.size());
  const Value* list = resolve_pointer(body, pointer.substr(0, star));
  if (list == nullptr || star == pointer.size()) {
    return list != nullptr ? std::vector{*list} : std::vector<Value>();
  }
  std::vector<Value> values;
  for (const Value& row : list->items()) {
    if (const Value* value = resolve_pointer(row, pointer.substr(star + 2))) {
      values.push_back(*value);
    }
  }
  return values;
}

class Walker {
 public:
  Walker(std::size_t seed, const Step& step, const Answers& answers, bool is_pristine)
      : base_{.seed = seed,
              .path = step.path,
              .is_made = !is_read(step) && !step.logs_in,
              .noun = noun_of_path(step.path)},
        answers_(answers),
        is_pristine_(is_pristine) {}

  std::vector<Sighting> run() {
    walk(answers_.before.response.json, base_);
    for (const auto& [name, value] : answers_.before.headers) {
      if (name == "etag" || name == "location") {
        Sighting sighting = base_;
        sighting.capture = {.source = name, .last_segment = name == "location"};
        sighting.name = name == "etag" ? name : "id";
        sighting.depth = kMaxDepth;
        sighting.value = sighting.capture.find_in(answers_.before).value_or(Value());
        found_.push_back(std::move(sighting));
      }
    }
    return std::move(found_);
  }

 private:
  /// Whether every server has `value` at the pointer, and exactly once if it is to be a key.
  [[nodiscard]] bool is_everywhere(const std::string& pointer, const Value& value,
                                   bool as_key) const {
    const auto has_it = [&](const traffic::Exchange& exchange) {
      const std::size_t count = count_of(values_at(exchange.response.json, pointer),
                                         [&](const Value& each) { return each == value; });
      return as_key ? count == 1 : count > 0;
    };
    return has_it(answers_.before) && has_it(answers_.after) &&
           (!answers_.repeat || has_it(*answers_.repeat));
  }

  void add(const Value& value, Sighting sighting) {
    if (value.as_string().starts_with(traffic::kRedacted) || found_.size() >= kMaxPerAnswer) {
      return;
    }
    const std::string& pointer = sighting.capture.source;
    std::vector<Value> shown =
        is_pristine_ ? values_at(answers_.before.response.json, pointer) : std::vector<Value>();
    // Sorted, because the rows may not be.
    std::sort(shown.begin(), shown.end(),
              [](const Value& left, const Value& right) { return text_of(left) < text_of(right); });
    shown.erase(std::unique(shown.begin(), shown.end()), shown.end());
    shown.resize(std::min(shown.size(), kMaxConstants));
    for (Value& each : shown) {
      if (!each.is_null() && is_everywhere(pointer, each, false)) {
        sighting.constants.push_back(std::move(each));
      }
    }
    sighting.value = value;
    if (contains(pointer, "/*") && !sighting.capture.where.is_object()) {
      sighting.capture.source = replace_all(pointer, "/*", "/0");
    }
    found_.push_back(std::move(sighting));
  }

  /// Rows may come in any order, so the row to take is named by a member that tells it apart.
  void walk_rows(std::span<const Value> rows, Sighting place) {
    const std::string list = place.capture.source;
    if (place.is_made || contains(list, "/*")) {
      place.capture.source = append_pointer(list, rows.size() - 1);
      walk(rows.back(), place);
      return;
    }
    place.capture.source = list + "/*";
    for (const Member& member : rows.front().members()) {
      if (!member.value.is_string() ||
          !is_everywhere(append_pointer(list + "/*", member.key), member.value, true)) {
        continue;
      }
      const Value& least =
          *std::min_element(rows.begin(), rows.end(), [&](const Value& left, const Value& right) {
            return left[member.key].as_string() < right[member.key].as_string();
          });
      place.capture.where = Value().set(member.key, least[member.key]);
      walk(least, place);
      return;
    }
    walk(rows.front(), place);
  }

  void walk(const Value& value, const Sighting& place) {
    constexpr std::array<std::string_view, 8> kWrappers{"data", "item",  "result",  "record",
                                                        "row",  "value", "content", "attribute"};
    if (value.is_string() || value.is_number()) {
      add(value, place);
    } else if (!value.items().empty()) {
      walk_rows(value.items(), place);
    }
    for (const Member& member :
         place.depth < kMaxDepth ? value.members() : std::span<const Member>()) {
      Sighting inner = place;
      inner.capture.source = append_pointer(place.capture.source, member.key);
      inner.name = member.key;
      ++inner.depth;
      const bool holds_things =
          member.value.is_object() ||
          any_of(member.value.items(), [](const Value& each) { return each.is_object(); });
      if (holds_things && !holds(kWrappers, noun_of(member.key))) {
        inner.noun = noun_of(member.key);
      }
      walk(member.value, inner);
    }
  }

  Sighting base_;
  const Answers& answers_;
  bool is_pristine_;
  std::vector<Sighting> found_;
};

/// How well a member names the thing that it is in, for a field that wants that thing.
int rank_as_key(const Sighting& sighting, const std::string& wanted) {
  constexpr std::array<std::string_view, 7> kKeys{"uuid", "key",    "slug", "code",
                                                  "sku",  "number", "name"};
  const std::string name = letters_of(sighting.name);
  if (name == wanted || wanted == sighting.noun + name || wanted == sighting.noun + name + "s") {
    return 30;
  }
  if (name == "id" || name == sighting.noun + "id") {
    return 25;
  }
  return holds(kKeys, name)
             ? 10 - static_cast<int>(std::find(kKeys.begin(), kKeys.end(), name) - kKeys.begin())
             : 0;
}

/// Zero if the sighting is nothing that the field could want.
int rank(const Sighting& sighting, const Field& field, const Step& step) {
  const std::string wanted = letters_of(field.name);
  const int as_key = rank_as_key(sighting, wanted);
  const bool is_near = is_below(step.path, sighting.path);
  const int bonus = 8 - static_cast<int>(sighting.depth);
  if (field.place == Field::Place::kPath) {
    const std::vector<std::string_view> segments = split(step.path, '/');
    const std::string collection = join(
        std::span(segments).first(static_cast<std::size_t>(parse_integer(field.key).value_or(0))),
        "/");
    const bool is_its_kind =
        sighting.noun == noun_of_path(collection) || sighting.noun == noun_of(field.name);
    if (as_key > 0 && (is_its_kind || sighting.path == collection)) {
      return 40 + as_key + bonus + (is_its_kind ? 20 : 0) + (sighting.path == collection ? 40 : 0) +
             (sighting.is_made ? 10 : 0);
    }
  } else if (wanted == "ifmatch") {
    return sighting.name == "etag" && is_near ? bonus + static_cast<int>(sighting.path.size()) : 0;
  } else if (as_key > 0 &&
             (noun_of(field.name) == sighting.noun ||
              wanted == sighting.noun + letters_of(sighting.name) ||
              (noun_of(field.name).empty() && is_near && step.path != sighting.path))) {
    // What the servers start with needs no step to make it.
    return 40 + as_key + bonus + (sighting.constants.empty() ? (sighting.is_made ? 5 : 0) : 12);
  }
  if (letters_of(sighting.name) != wanted || wanted == "id") {
    return 0;
  }
  return 10 + bonus + (is_near && sighting.path != step.path ? 6 : 0) +
         (sighting.constants.empty() ? 0 : 4);
}

}  // namespace

std::string noun_of(std::string_view name) {
  if (traffic::is_identifier_name(name)) {
    name.remove_suffix(std::min<std::size_t>(name.size(), name.ends_with('s') ? 3 : 2));
  }
  std::string noun = letters_of(name);
  for (const auto& [plural, singular] : {std::pair{"ies", "y"},
                                         {"sses", "ss"},
                                         {"xes", "x"},
                                         {"ches", "ch"},
                                         {"ss", "ss"},
                                         {"s", ""}}) {
    if (noun.ends_with(plural)) {
      return noun.substr(0, noun.size() - std::string_view(plural).size()) + singular;
    }
  }
  return noun;
}

void Sightings::learn(std::size_t seed, const Step& step, const Answers& answers,
                      bool is_pristine) {
  for (Sighting& sighting : Walker(seed, step, answers, is_pristine).run()) {
    all_.push_back(std::move(sighting));
  }
}

void Sightings::learn_foreign(std::size_t seed, const Step& step, const Answers& answers) {
  for (Sighting& theirs : Walker(seed, step, answers, true).run()) {
    Sighting* ours = first_of(all_, [&](const Sighting& each) {
      return each.seed == seed && each.name == theirs.name && each.depth == theirs.depth;
    });
    for (const Value& value : ours != nullptr ? theirs.constants : std::vector<Value>()) {
      if (!holds(ours->constants, value) && !holds(ours->foreign, value) &&
          ours->foreign.size() < 2) {
        ours->foreign.push_back(value);
      }
    }
  }
}

std::vector<Sighting*> Sightings::sources_for(const Field& field, const Step& step) {
  std::vector<std::pair<int, Sighting*>> ranked;
  for (Sighting& sighting : all_) {
    if (const int score = rank(sighting, field, step); score > 0) {
      ranked.emplace_back(score, &sighting);
    }
  }
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& left, const auto& right) { return left.first > right.first; });
  return mapped(ranked, [](const auto& each) { return each.second; });
}

}  // namespace semproof::probing
