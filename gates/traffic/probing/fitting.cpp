#include "gates/traffic/probing/fitting.h"

#include <array>

#include "gates/traffic/probing/traits.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/pointer.h"
#include "validator/document/writer.h"

namespace semproof::probing {
namespace {

using Place = Field::Place;

constexpr std::size_t kMaxSources = 3;
constexpr std::size_t kMaxTries = 24;
constexpr int kNotFound = 404;
constexpr int kConflict = 409;

/// Which values of earlier answers go into a request.
struct Binding {
  enum class Scope : std::uint8_t { kIds, kEveryName };
  Scope scope = Scope::kIds;
  std::size_t source = 0;  ///< The likeliest, or a later one.
};

bool is_denied(const Result& result) {
  return result.answers.before.status == 401 || result.answers.before.status == 403;
}

/// Takes out the optional members that refer to a new thing. Each would add a step to every
/// witness.
void drop_made_references(Value& value, std::string_view least) {
  for (Value& item : value.mutable_items()) {
    drop_made_references(item, least);
  }
  for (const Member& member : std::vector(value.members().begin(), value.members().end())) {
    const Value& first = member.value.items().empty() ? member.value : member.value.items().front();
    if (contains(first.as_string(), "{{") && !contains(least, quote(member.key))) {
      value.erase(member.key);
    } else {
      drop_made_references(*value.find(member.key), least);
    }
  }
}

class Fitter {
 public:
  Fitter(const Draft& draft, std::size_t index, Runner& runner, Panel& panel, Sightings& sightings)
      : draft_(draft),
        index_(index),
        seed_(runner.seeds[index]),
        runner_(runner),
        panel_(panel),
        sightings_(sightings) {}

  void fit() {
    using Scope = Binding::Scope;
    constexpr std::array<Binding, 5> kBindings{{{Scope::kIds, 0},
                                                {Scope::kEveryName, 0},
                                                {Scope::kIds, 1},
                                                {Scope::kEveryName, 1},
                                                {Scope::kEveryName, 2}}};
    std::vector<Step> requests{draft_.least, draft_.fullest};
    append(requests, draft_.examples);
    for (const Step& request : requests) {
      for (const Binding binding : kBindings) {
        binding_ = binding;
        // If only the old build accepts it, another request may suit both and serve as the seed.
        if (try_everyone(bound(request)) && seed_.new_accepts) {
          complete();
          return;
        }
      }
    }
    if (seed_.old_accepts) {
      complete();
      return;
    }
    // Its refusals can still be compared, and perhaps it only needs another write before it.
    binding_ = {};
    const Step least = bound(draft_.least);
    for (const std::size_t sibling : siblings_of(least, index_, runner_)) {
      seed_.after = runner_.seeds[sibling].after;
      seed_.after.push_back(sibling);
      tried_.clear();
      for (const Step& step : {least, bound(draft_.fullest)}) {
        if (try_everyone(step)) {
          complete();
          return;
        }
      }
    }
    seed_.after.clear();
    seed_.step = least;
  }

 private:
  /// A constant where the servers start with one, and otherwise a variable that the answer fills.
  Value value_from(Sighting& sighting) {
    if (!sighting.constants.empty()) {
      // What is deleted should not be what the other seeds use.
      return draft_.least.method == "DELETE" ? sighting.constants.back()
                                             : sighting.constants.front();
    }
    if (sighting.capture.name.empty()) {
      std::string stem = sighting.noun + "_" + sighting.name;
      std::erase_if(stem, [](char c) { return !is_word_character(c); });
      sighting.capture.name = stem;
      for (int count = 2; runner_.maker_of(sighting.capture.name) ||
                          panel_.value_of(sighting.capture.name) != nullptr;
           ++count) {
        sighting.capture.name = stem + std::to_string(count);
      }
      runner_.define(sighting.seed, sighting.capture);
    }
    return Value::string(traffic::variable_text(sighting.capture.name));
  }

  std::optional<Value> bound_value(const Field& field, const Step& step) {
    const bool is_scalar =
        field.value.is_string() ||
        (field.value.is_number() &&
         (wants_an_id(field) || contains(to_lower_ascii(field.name), "version")));
    if (!is_scalar || (field.is_closed && !wants_an_id(field)) ||
        (field.place == Place::kPath && !field.choices.empty() && field.is_closed)) {
      return std::nullopt;
    }
    std::vector<Sighting*> sources = sightings_.sources_for(field, step);
    std::erase_if(sources, [&](const Sighting* each) {
      // A thing's own name or id is no reference, and would only clash with the thing that has it.
      const bool is_own =
          field.place == Place::kBody && each->path == step.path && step.method == "POST";
      const bool is_reference = wants_an_id(field) || noun_of(field.name) == each->noun;
      return each->seed == index_ || is_own ||
             (!is_reference && binding_.scope == Binding::Scope::kIds);
    });
    if (sources.empty()) {
      return std::nullopt;
    }
    return value_from(*sources[std::min({binding_.source, sources.size() - 1, kMaxSources})]);
  }

  void bind_members(Value& value, const std::string& name, const Step& step, std::size_t position) {
    if (!value.is_array() && !value.is_object()) {
      const Field* known = first_of(draft_.fields, [&](const Field& each) {
        return each.place == Place::kBody && each.name == name && !each.value.is_array();
      });
      const Field field{
          .name = name, .value = value, .is_closed = known != nullptr && known->is_closed};
      std::optional<Value> other = bound_value(field, step);
      value = other ? later_constant(field, step, *std::move(other), position) : value;
    }
    std::size_t index = 0;
    for (Value& item : value.mutable_items()) {
      bind_members(item, name, step, position + index++);
    }
    for (Member& member : value.mutable_members()) {
      bind_members(member.value, member.key, step, position);
    }
  }

  /// The second row of a list takes the second product, since one product twice may be refused.
  Value later_constant(const Field& field, const Step& step, Value first, std::size_t position) {
    for (const Sighting* source : sightings_.sources_for(field, step)) {
      if (!source->constants.empty() && source->constants.front() == first) {
        return source->constants[position % source->constants.size()];
      }
    }
    return first;
  }

  Step bound(Step step) {
    step.identity = seed_.step.identity;
    std::vector<const Field*> fields =
        mapped(draft_.fields, [](const Field& each) { return &each; });
    // A variable's collection is the path before it, so the earlier ones are bound first.
    std::stable_sort(fields.begin(), fields.end(), [](const Field* left, const Field* right) {
      const auto order = [](const Field* each) {
        return each->place == Place::kPath ? parse_integer(each->key).value_or(0) : 1000;
      };
      return order(left) < order(right);
    });
    for (const Field* field : fields) {
      const bool is_sent = field->place == Place::kPath ||
                           (field->place != Place::kBody &&
                            signature_of(with(step, *field, std::nullopt)) != signature_of(step));
      if (const std::optional<Value> value = is_sent ? bound_value(*field, step) : std::nullopt) {
        step = with(std::move(step), *field, value);
      }
    }
    if (step.json) {
      Value body = *step.json;
      bind_members(body, "", step, 0);
      step.json = std::move(body);
    }
    return step;
  }

  std::optional<Result> send(Step step, Occasion occasion) {
    runner_.freshen(step, seed_.unique);
    return runner_.run({.occasion = std::move(occasion),
                        .acts = {{std::move(step), index_}},
                        .reads = Trial::Reads::kNone});
  }

  bool try_request(const Step& step) {
    const bool was_pristine = panel_.is_pristine();
    last_ = send(step, {.label = "an ordinary request", .aspect = "ordinary", .is_vague = true});
    if (!last_ || !(last_->answers.old_accepts || last_->answers.new_accepts)) {
      return false;
    }
    adopt(step, last_->answers);
    is_pristine_ = was_pristine && is_read(step);
    return true;
  }

  void adopt(const Step& step, const Answers& answers) {
    seed_.step = step;
    seed_.old_accepts = answers.old_accepts;
    seed_.new_accepts = answers.new_accepts;
    seed_.answer = answers.before.response.json;
    seed_.answer_headers = answers.before.headers;
    answers_ = answers;
  }

  bool try_everyone(Step step) {
    if (tried_.size() >= kMaxTries || !tried_.insert(signature_of(step)).second) {
      return false;
    }
    bool is_accepted = try_request(step);
    if (!is_accepted && last_ && is_denied(*last_)) {
      for (const std::string& identity : runner_.identities()) {
        if (is_accepted || identity == seed_.step.identity) {
          continue;
        }
        is_accepted = try_request(as_identity(step, identity));
        // Refused for another reason than who asks: this identity is the one to go on with.
        if (!is_accepted && last_ && !is_denied(*last_) &&
            last_->answers.before.status != kNotFound) {
          step = as_identity(std::move(step), identity);
          seed_.step.identity = identity;
          break;
        }
      }
    }
    // An earlier run against the same server may have left something of this name behind.
    for (int round = 0;
         round < 3 && !is_accepted && last_ && last_->answers.before.status == kConflict; ++round) {
      runner_.serial() += 7919;
      runner_.freshen(step, free_names({.fields = draft_.fields}));
      is_accepted = tried_.insert(signature_of(step)).second && try_request(step);
    }
    return is_accepted;
  }

  /// Adds all optional members at once, or else each one that both builds accept.
  void grow(Step fullest) {
    if (fullest.json && seed_.step.json) {
      drop_made_references(*fullest.json, to_json(*seed_.step.json));
    }
    const auto try_to_grow = [&](const Step& step, Occasion occasion) {
      const std::optional<Result> result = send(step, std::move(occasion));
      const bool grew = result && result->answers.old_accepts && result->answers.new_accepts;
      if (grew) {
        adopt(step, result->answers);
      }
      return grew;
    };
    Step all = seed_.step;
    all.json = fullest.json;
    if (!seed_.step.json || !fullest.json || all.json == seed_.step.json ||
        try_to_grow(all, {.label = "every member", .withholds_acceptance = true})) {
      return;
    }
    for (const Field& field : seed_.fields) {
      const Value* value =
          field.place == Place::kBody ? resolve_pointer(*fullest.json, field.key) : nullptr;
      if (value == nullptr || resolve_pointer(*seed_.step.json, field.key) != nullptr) {
        continue;
      }
      // It may be a reference by name, such as a coupon's code.
      const Binding binding = std::exchange(binding_, {Binding::Scope::kEveryName});
      const Value sighted = bound_value(field, seed_.step).value_or(*value);
      binding_ = binding;
      for (const Value& each :
           sighted == *value ? std::vector{*value} : std::vector{*value, sighted}) {
        const Step step = with(seed_.step, field, each);
        if (step.json != seed_.step.json &&
            try_to_grow(step, {"with " + ticked(field.label()), field.label()})) {
          break;
        }
      }
    }
  }

  /// Each field's ordinary value becomes the one that the seed really sends.
  void update_fields(const Step& fullest) {
    const std::vector<std::string_view> segments = split(seed_.step.path, '/');
    const std::vector<std::string_view> drafted = split(draft_.least.path, '/');
    for (Field& field : seed_.fields) {
      if (field.place == Place::kBody) {
        const Value* sent =
            seed_.step.json ? resolve_pointer(*seed_.step.json, field.key) : nullptr;
        sent = sent != nullptr || !fullest.json ? sent : resolve_pointer(*fullest.json, field.key);
        field.value = sent != nullptr ? *sent : field.value;
      } else if (field.place == Place::kPath) {
        const auto index = static_cast<std::size_t>(parse_integer(field.key).value_or(0));
        field.is_reference = segments[index] != drafted[index];
        field.value = field.is_reference ? text_value(segments[index]) : field.value;
      } else if (wants_an_id(field)) {
        field.value = bound_value(field, seed_.step).value_or(field.value);
      }
      field.is_reference = field.is_reference || contains(field.value.as_string(), "{{");
    }
  }

  void complete() {
    seed_.fields = draft_.fields;
    const Step fullest = bound(draft_.fullest);
    update_fields(fullest);
    if (!seed_.is_sound()) {
      return;
    }
    const Step least = seed_.step;
    if (!is_read(least)) {
      make_repeatable(index_, runner_);
      grow(fullest);
      update_fields(fullest);
      make_repeatable(index_, runner_);
    }
    seed_.alternatives = {least};
    for (const std::vector<Step>* others : {&draft_.examples, &draft_.alternatives}) {
      for (const Step& other : *others) {
        seed_.alternatives.push_back(bound(other));
      }
    }
    sightings_.learn(index_, seed_.step, answers_, is_pristine_);
  }

  const Draft& draft_;
  std::size_t index_;
  Seed& seed_;
  Runner& runner_;
  Panel& panel_;
  Sightings& sightings_;
  Binding binding_;
  std::set<std::uint64_t> tried_;
  std::optional<Result> last_;
  Answers answers_;  ///< To the seed's request.
  bool is_pristine_ = false;
};

}  // namespace

void fit(const Draft& draft, std::size_t seed, Runner& runner, Panel& panel, Sightings& sightings) {
  Fitter(draft, seed, runner, panel, sightings).fit();
}

}  // namespace semproof::probing
