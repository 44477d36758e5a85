#include "gates/traffic/probing/traits.h"

#include <array>

#include "ledgers/traffic/identifiers.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"

namespace semproof::probing {
namespace {

using Place = Field::Place;

constexpr std::size_t kMaxSiblings = 5;

/// Values for a parameter that names members, or that searches, from the rows that it lists.
void add_values_from_rows(Field& field, std::span<const Value> rows) {
  const std::string name = to_lower_ascii(field.name);
  const bool names_members = contains(name, "sort") || contains(name, "field") ||
                             name.starts_with("order") || name == "select" || name == "expand" ||
                             name == "include";
  for (const Member& member : rows.empty() ? std::span<const Member>() : rows.front().members()) {
    if (names_members) {
      field.choices.push_back(Value::string(member.key));
      field.choices.push_back(Value::string("-" + member.key));
    }
  }
  if (is_search(field)) {
    // Parts of what `Sampler` writes into texts, at their start, inside them and in another case.
    append(field.choices, mapped(std::array{"Maple", "maple", "ton", "river", "a"}, text_value));
  }
}

}  // namespace

bool wants_an_id(const Field& field) {
  return field.place == Place::kPath || traffic::is_identifier_name(field.name) ||
         to_lower_ascii(field.name) == "if-match";
}

bool is_search(const Field& field) {
  const std::string name = to_lower_ascii(field.name);
  return name == "q" || contains(name, "search") || name == "query" || name == "text";
}

std::set<std::string> free_names(const Seed& seed) {
  std::set<std::string> names;
  for (const Field& field : seed.fields) {
    if (field.place == Place::kBody && field.value.is_string() && !field.is_closed &&
        !contains(field.value.as_string(), "{{") && field.choices.empty()) {
      names.insert(field.name);
    }
  }
  return names;
}

std::vector<std::size_t> siblings_of(const Step& step, std::size_t seed, const Runner& runner) {
  const std::vector<std::string> things = traffic::variables_in(step.path);
  std::vector<std::size_t> siblings;
  for (std::size_t index = 0; index < runner.seeds.size() && siblings.size() < kMaxSiblings;
       ++index) {
    const Seed& other = runner.seeds[index];
    if (index != seed && !things.empty() && other.is_sound() && !is_read(other.step) &&
        holds(variables_in(other.step), things.back())) {
      siblings.push_back(index);
    }
  }
  return siblings;
}

void make_repeatable(std::size_t index, Runner& runner) {
  Seed& seed = runner.seeds[index];
  const auto is_accepted = [&] {
    const std::optional<Result> result =
        runner.run({.occasion = {"the ordinary request, again", "twice"},
                    .acts = {runner.act_of(index)},
                    .reads = Trial::Reads::kNone});
    return result && result->answers.old_accepts && result->answers.new_accepts;
  };
  if (is_accepted()) {
    return;
  }
  const std::set<std::string> known = seed.unique;
  const std::set<std::string> names = free_names(seed);
  for (const std::string& name : names) {
    seed.unique = known;
    if (seed.unique.insert(name).second && is_accepted()) {
      return;
    }
  }
  seed.unique = names;
  if (names.size() > 1 && is_accepted()) {
    return;
  }
  seed.unique = known;
  const std::vector<std::size_t> usual = seed.after;
  for (const std::size_t sibling : siblings_of(seed.step, index, runner)) {
    seed.after = runner.seeds[sibling].after;
    seed.after.push_back(sibling);
    if (is_accepted()) {
      return;
    }
  }
  seed.after = usual;
  seed.is_repeatable = false;
  runner.refresh_if_cheap();
}

void add_sighted_values(std::size_t index, Runner& runner, Sightings& sightings) {
  Seed& seed = runner.seeds[index];
  for (Field& field : seed.fields) {
    if (field.is_closed && !wants_an_id(field)) {
      continue;
    }
    const std::vector<std::string> variables = traffic::variables_in(field.value.as_string());
    if (field.place == Place::kBody && !variables.empty() &&
        !holds(variables_in(seed.step), variables.front())) {
      field.made = variables.front();
    }
    if (field.place == Place::kQuery && field.value.is_string()) {
      add_values_from_rows(field, rows_of(seed.answer));
    }
    for (const Sighting* source : sightings.sources_for(field, seed.step)) {
      if (field.place == Place::kBody && field.made.empty() && source->is_made &&
          source->seed != index &&
          (wants_an_id(field) || noun_of(field.name) == source->noun ||
           source->name == field.name) &&
          !contains(field.value.as_string(), "{{")) {
        field.made = source->capture.name;
      }
    }
    for (const Sighting* source : sightings.sources_for(field, seed.step)) {
      const bool is_that_value = holds(source->constants, field.value);
      if (source->constants.empty() || field.choices.size() >= 6 ||
          (!wants_an_id(field) && !is_that_value && field.place != Place::kQuery)) {
        continue;
      }
      field.is_reference = field.is_reference || is_that_value;
      // A write to what the servers started with would spoil it for the seeds that rely on it.
      if (is_read(seed.step) || field.place != Place::kPath) {
        append(field.choices, source->constants);
      }
      append(field.choices, source->foreign);
      field.foreign = source->foreign;
      break;
    }
  }
}

}  // namespace semproof::probing
