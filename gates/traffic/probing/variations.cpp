#include "gates/traffic/probing/variations.h"

#include <fmt/core.h>

#include <array>

#include "gates/traffic/probing/values.h"
#include "gates/traffic/session/variables.h"
#include "validator/base/date.h"
#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/pointer.h"
#include "validator/document/writer.h"

namespace semproof::probing {
namespace {

using Place = Field::Place;
using traffic::text_of;

constexpr std::size_t kMaxEchoedMembers = 10;

class Varier {
 public:
  Varier(std::size_t seed, Runner& runner)
      : index_(seed), seed_(runner.seeds[seed]), runner_(runner), seen_{signature_of(seed_.step)} {}

  std::vector<Trial> of_fields() {
    for (const Step& alternative : seed_.alternatives) {
      Step step = alternative;
      step.captures = seed_.step.captures;
      if (seen_.insert(signature_of(step)).second) {
        runner_.freshen(step, seed_.unique);
        trials_.push_back({{.label = "another request that a document allows",
                            .aspect = "document",
                            .is_vague = true},
                           {{std::move(step), index_}}});
      }
    }
    for (const auto vary : {&Varier::vary_presence, &Varier::vary_choice, &Varier::vary_type,
                            &Varier::vary_spelling}) {
      for (const Field& field : seed_.fields) {
        (this->*vary)(field);
      }
    }
    add_unknown_query();
    add_echoed_members();
    return std::move(trials_);
  }

  std::vector<Trial> of_rows() {
    for (const Field& field : seed_.fields) {
      vary_rows(field);
    }
    return std::move(trials_);
  }

  std::vector<Trial> of_transport() {
    const Step& step = seed_.step;
    if (step.json || step.raw) {
      const auto with_raw = [&](const char* label, std::string raw, const std::string& type) {
        Step other = encoded(runner_.act_of(index_).step);
        const bool was_json = other.json.has_value();
        other.raw = raw == "same" ? (was_json ? to_json(*other.json) : *other.raw) : std::move(raw);
        other.json.reset();
        add(label, label,
            was_json || !type.empty()
                ? with_header(other, "content-type", type.empty() ? "application/json" : type)
                : other);
      };
      with_raw("a malformed body", "{\"a\": ", "");
      with_raw("no body", "", "");
      with_raw("a body that says it is text/plain", "same", "text/plain");
      if (step.json && !encoded(step).raw) {
        add("a charset in Content-Type", "charset",
            with_header(runner_.act_of(index_).step, "content-type",
                        "application/json; charset=utf-8"));
      }
    }
    for (const auto& [name, value] : {std::pair{"origin", "https://app.example.invalid"},
                                      {"accept", "application/json"},
                                      {"accept", "text/csv"},
                                      {"accept", "application/xml"}}) {
      if (is_read(step) || std::string_view(name) == "origin") {
        add(fmt::format("{}: {}", name, value), name,
            with_header(runner_.act_of(index_).step, name, value));
      }
    }
    add_other_methods();
    add_other_paths();
    return generalised(std::move(trials_));
  }

 private:
  void add(std::string label, std::string aspect, Step step,
           Trial::Reads reads = Trial::Reads::kNear, std::string route = {}) {
    if (seen_.insert(signature_of(step)).second) {
      trials_.push_back({{std::move(label), std::move(aspect)},
                         {{std::move(step), index_, std::move(route)}},
                         reads});
    }
  }

  static std::vector<Trial> generalised(std::vector<Trial> trials) {
    for (Trial& trial : trials) {
      trial.occasion.is_general = true;
      trial.occasion.aspect = trial.occasion.label;
    }
    return trials;
  }

  void add(const Field& field, const std::optional<Value>& value,
           Trial::Reads reads = Trial::Reads::kNear) {
    const std::string name = ticked(field.label());
    // Whether it is new is judged without the fresh text, which would make each one new.
    if (seen_.insert(signature_of(with(seed_.step, field, value))).second) {
      trials_.push_back(
          {{value ? fmt::format("{} as {}", name, abbreviate(*value, 40)) : name + " left out",
            field.label()},
           {{with(runner_.act_of(index_).step, field, value), index_}},
           reads});
    }
  }

  void add_general(std::string label, std::string aspect, Step step) {
    trials_.push_back({{.label = std::move(label), .aspect = std::move(aspect), .is_general = true},
                       {{std::move(step), index_}}});
  }

  /// A server that refuses every unknown name refuses these too, and that is one cause.
  void add_unknown_name(const std::string& label, Step step) {
    if (seen_.insert(signature_of(step)).second) {
      trials_.push_back(
          {{.label = label, .aspect = label, .is_vague = true}, {{std::move(step), index_}}});
    }
  }

  void vary_presence(const Field& field) {
    if (field.is_reference) {
      const std::vector<std::string> variables = traffic::variables_in(field.value.as_string());
      add(field,
          missing_id(variables.empty() ? field.value : runner_.example_of(variables.front())));
    }
    if (field.place == Place::kPath || (field.place == Place::kBody && field.key.empty())) {
      return;
    }
    add(field, field.value);
    add(field, std::nullopt);
    if (field.place == Place::kBody) {
      add(field, Value());
    }
  }

  void vary_choice(const Field& field) {
    for (const Value& choice : field.choices) {
      add(field, choice);
    }
    if (field.value.is_boolean()) {
      add(field, Value::boolean(!field.value.as_boolean()));
    }
    if (field.value.is_object()) {
      const Step step = runner_.act_of(index_).step;
      add_general("an unknown member in " + ticked(field.label()), "unknown member",
                  with(step, field, current_value(step, field).set(kUnknown, Value::integer(1))));
    }
    for (const Value& edge : field.edges) {
      add(field, edge);
    }
  }

  /// A row can be bad in many ways, and a server may take it, skip it or undo the whole list.
  void vary_rows(const Field& field) {
    if (field.place != Place::kBody || field.value.items().empty()) {
      return;
    }
    const Value& row = field.value.items().front();
    std::vector<Value> bad_rows{row.is_object() ? Value::object() : missing_id(row),
                                of_another_type(row)};
    for (const Member& member : row.members()) {
      if (bad_rows.size() < 5) {
        bad_rows.push_back(
            Value(row).set(member.key, member.value.is_object() ? Value::object() : Value()));
      }
    }
    for (const Value& bad : bad_rows) {
      for (const auto& [index, place] :
           {std::pair{1, "in the middle of"}, {0, "first in"}, {2, "last in"}}) {
        Value rows = rows_like(field, 3, seed_, runner_);
        rows.mutable_items()[static_cast<std::size_t>(index)] = bad;
        add(fmt::format("the row {} {} {}", abbreviate(bad, 30), place, ticked(field.label())),
            field.label() + "/bad row", with(runner_.act_of(index_).step, field, rows),
            Trial::Reads::kNearEvenIfRefused);
      }
    }
    const Value one = rows_like(field, 1, seed_, runner_).items().front();
    add("one row twice in " + ticked(field.label()), field.label() + "/twice",
        with(runner_.act_of(index_).step, field, Value::array({one, one})));
    Value reversed = current_value(runner_.act_of(index_).step, field);
    std::reverse(reversed.mutable_items().begin(), reversed.mutable_items().end());
    add(field, reversed);
  }

  void vary_type(const Field& field) {
    if (field.place == Place::kBody) {
      add(field, of_another_type(field.value));
      add(field, field.value.is_array() ? Value::object() : Value::array());
    } else if (field.place == Place::kPath || !field.value.is_string()) {
      add(field, Value::string("x-y"));
    }
    if (field.value.is_object()) {
      add(field, Value::object());
    } else if (field.place != Place::kPath && (field.place != Place::kBody || field.is_closed ||
                                               field.is_reference || !field.value.is_string())) {
      add(field, Value::string(""));
    }
    if (field.value.is_number() && !field.is_reference) {
      add(field, Value::number(field.value.as_number().floor() +
                               *Number::parse(field.takes_fractions ? "0.125" : "0.5")));
    }
    if (field.value.is_boolean()) {
      add(field, Value::integer(1));
    }
  }

  void vary_spelling(const Field& field) {
    const auto text = [&] { return text_of(current_value(runner_.act_of(index_).step, field)); };
    if (field.value.is_string() && !contains(text(), "{{")) {
      const std::size_t count = other_texts(field, text()).size();
      for (std::size_t index = 0; index < count; ++index) {
        add(field, other_texts(field, text())[index]);
      }
      if (field.place == Place::kBody && !field.is_closed && !field.is_reference) {
        // An export has to quote this one.
        add(field, Value::string("a, \"b\"\n" + text()), Trial::Reads::kAll);
      }
    }
    const bool is_member = field.place == Place::kBody && field.key.ends_with("/" + field.name);
    if ((is_member || field.place == Place::kQuery) && upper_case(field.name) != field.name &&
        !field.value.is_object()) {
      const Step step = runner_.act_of(index_).step;
      Field renamed = field;
      renamed.key =
          field.key.substr(0, field.key.size() - field.name.size()) + upper_case(field.name);
      add_unknown_name(ticked(field.label()) + " spelt in capitals",
                       with(with(step, field, std::nullopt), renamed, current_value(step, field)));
    }
  }

  void add_unknown_query() {
    add_general("an unknown parameter", "unknown parameter",
                with(runner_.act_of(index_).step, {Place::kQuery, std::string(kUnknown)},
                     Value::integer(1)));
  }

  /// A client may send back what it was answered, such as `status` or `total`, with its own value.
  void add_echoed_members() {
    if (!seed_.step.json || !seed_.step.json->is_object()) {
      return;
    }
    const Value& thing = seed_.answer["data"].is_object() ? seed_.answer["data"] : seed_.answer;
    for (const Member& member :
         thing.members().first(std::min(thing.members().size(), kMaxEchoedMembers))) {
      const Field field{Place::kBody, append_pointer("", member.key), member.key};
      if (const std::optional<Value> value = contrary_of(member.value);
          value && seed_.step.json->find(member.key) == nullptr) {
        add_unknown_name(fmt::format("{} as {}", ticked(member.key), to_json(*value)),
                         with(runner_.act_of(index_).step, field, value));
      }
    }
  }

  /// Once for each path, by the first seed that has it.
  [[nodiscard]] bool is_first_of_its_path() const {
    return first_of(runner_.seeds, [&](const Seed& each) {
             return each.is_sound() && each.step.path == seed_.step.path;
           }) == &seed_;
  }

  void add_other_methods() {
    const std::string pattern = seed_.route.substr(seed_.route.find(' '));
    for (const std::string method : {"OPTIONS", "HEAD", "GET", "PUT", "PATCH", "POST", "DELETE"}) {
      if (!is_first_of_its_path() ||
          any_of(runner_.seeds, [&](const Seed& each) { return each.route == method + pattern; })) {
        continue;
      }
      Step step = runner_.act_of(index_).step;
      step.method = method;
      step.captures.clear();
      if (!method.starts_with('P')) {
        step.json.reset();
        step.raw.reset();
      }
      if (method == "OPTIONS") {
        step = with_header(as_identity(step, std::string(traffic::kAnonymous)), "origin",
                           "https://app.example.invalid");
        step = with_header(with_header(step, "access-control-request-method", seed_.step.method),
                           "access-control-request-headers", "authorization, content-type");
      }
      add("the method " + method, "method", std::move(step), Trial::Reads::kNear, method + pattern);
    }
  }

  void add_other_paths() {
    const std::string& path = seed_.step.path;
    const std::size_t last = path.rfind('/');
    const std::size_t first = std::min(path.find('/', 1), last);
    const std::string unknown = fmt::format("/{}", kUnknown);
    for (const std::string& other : {path + "/", path + unknown, path.substr(0, last) + unknown,
                                     path.substr(0, first) + unknown}) {
      if (is_first_of_its_path() && !other.starts_with("//")) {
        Step step = runner_.act_of(index_).step;
        step.path = other;
        step.captures.clear();
        add(other.ends_with('/') ? "a slash after the path" : "an unknown path", "path",
            std::move(step), Trial::Reads::kNone, seed_.step.method + " " + other);
      }
    }
  }

  std::size_t index_;
  const Seed& seed_;
  Runner& runner_;
  std::set<std::uint64_t> seen_;
  std::vector<Trial> trials_;
};

}  // namespace

std::vector<Trial> vary_fields(std::size_t seed, Runner& runner) {
  return Varier(seed, runner).of_fields();
}

std::vector<Trial> vary_rows(std::size_t seed, Runner& runner) {
  return Varier(seed, runner).of_rows();
}

std::vector<Trial> vary_transport(std::size_t seed, Runner& runner) {
  return Varier(seed, runner).of_transport();
}

Value current_value(const Step& step, const Field& field) {
  const Value* value =
      field.place == Place::kBody && step.json ? resolve_pointer(*step.json, field.key) : nullptr;
  return value != nullptr ? *value : field.value;
}

Value rows_like(const Field& field, std::size_t count, const Seed& seed, Runner& runner) {
  const std::span<const Value> models = field.value.items();
  const Field* item =
      first_of(seed.fields, [&](const Field& each) { return each.key == field.key + "/0"; });
  std::set<std::string> unique = seed.unique;
  if (item != nullptr && !item->is_closed && !item->is_reference) {
    unique.insert(field.name);
  }
  Value rows = Value::array();
  for (std::size_t index = 0; index < count && !models.empty(); ++index) {
    freshen(rows.push_back(models[index % models.size()]), field.name, unique, runner.serial());
  }
  return rows;
}

Trial vary_at_random(std::size_t index, Runner& runner, std::mt19937_64& random) {
  const Seed& seed = runner.seeds[index];
  Act act = runner.act_of(index);
  std::vector<std::string> names;
  for (std::uint64_t count = 1 + (random() % 2); count > 0 && !seed.fields.empty(); --count) {
    const Field& field = seed.fields[random() % seed.fields.size()];
    const Value value = random_value(field, current_value(act.step, field), random);
    act.step = with(std::move(act.step), field, value);
    names.push_back(fmt::format("{} as {}", ticked(field.label()), abbreviate(value, 40)));
  }
  return {{.label = names.empty() ? "the ordinary request" : list_in_words(names),
           .aspect = "chance",
           .is_vague = true},
          {std::move(act)}};
}

Act other_row(std::size_t index, std::size_t variant, Runner& runner) {
  // Neither rising nor falling, so that an order by any one field differs from the order of making.
  // One number gets two digits, which sort otherwise as text.
  constexpr std::array<std::int64_t, 4> kSteps{4, 1, 9, 2};
  constexpr std::array<char, 4> kInitials{'t', 'b', 'w', 'e'};
  Act act = runner.act_of(index);
  for (const Field& field : runner.seeds[index].fields) {
    const Value* value = field.place == Place::kBody && act.step.json
                             ? resolve_pointer(*act.step.json, field.key)
                             : nullptr;
    std::optional<Value> other;
    if (variant == 0 && !field.made.empty()) {
      act.step =
          with(std::move(act.step), field, Value::string(traffic::variable_text(field.made)));
      continue;
    }
    if (value == nullptr) {
      continue;
    }
    if (!field.choices.empty()) {
      const Value& choice = field.choices[(variant + 1) % field.choices.size()];
      other = holds(field.foreign, choice) ? *value : choice;
    } else if (value->is_number() && !field.is_reference) {
      const Number number = value->as_number() + kSteps.at(variant % kSteps.size());
      other = field.most && number > *field.most ? *value : Value::number(number);
    } else if (const auto day = Date::parse(value->as_string().substr(0, 10))) {
      other = Value::string(day->add_days(kSteps.at(variant % kSteps.size())).to_string() +
                            std::string(value->as_string().substr(10)));
    } else if (std::string text(value->as_string());
               contains(text, " ") && !field.is_closed && !field.is_reference) {
      // Each member ends in its own word, so that a search shows which of them it looks into.
      text = freshened(text, hash_combine(hash_bytes(field.key), variant));
      text.front() = kInitials.at(variant % kInitials.size());
      other =
          Value::string(variant % 2 == 0 ? upper_case(text.substr(0, 1)) + text.substr(1) : text);
    }
    act.step = other ? with(std::move(act.step), field, other) : act.step;
  }
  return act;
}

}  // namespace semproof::probing
