#include "gates/traffic/probing/sequences.h"

#include <fmt/core.h>

#include <array>

#include "gates/traffic/probing/askers.h"
#include "gates/traffic/probing/variations.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/pointer.h"
#include "validator/document/writer.h"

namespace semproof::probing {
namespace {

using traffic::Capture;
using traffic::variables_in;
using Place = Field::Place;
using Reads = Trial::Reads;

constexpr std::size_t kMaxStates = 5;

Act without_captures(Act act) {
  act.step.captures.clear();
  return act;
}

/// The thing that a write makes or acts on, as a variable; empty if there is none.
std::string subject_of(const Step& step) {
  const std::vector<std::string> things = variables_in(step.path);
  if (step.method == "POST" && !step.captures.empty()) {
    return step.captures.front().name;
  }
  return things.empty() ? "" : things.back();
}

/// The seed as it is, and with each value of a member that looks like the state of its thing.
std::vector<std::pair<std::string, Act>> moves_of(std::size_t index, Runner& runner) {
  const Seed& seed = runner.seeds[index];
  std::vector<std::pair<std::string, Act>> moves{{seed.route, runner.act_of(index)}};
  for (const Field& field : seed.fields) {
    if (field.place != Place::kBody || (field.name != "status" && field.name != "state") ||
        seed.step.method == "POST") {
      continue;
    }
    for (const Value& choice : field.choices) {
      if (choice != field.value && moves.size() < kMaxStates) {
        moves.emplace_back(fmt::format("{} to {}", seed.route, abbreviate(choice)),
                           Act{with(runner.act_of(index).step, field, choice), index});
      }
    }
  }
  return moves;
}

void add_repetitions(std::size_t index, Runner& runner, std::vector<Trial>& trials) {
  const Seed& seed = runner.seeds[index];
  const auto twice = [&](const char* label, const Act& first, const Act& second) {
    trials.push_back({{.label = label, .aspect = "twice", .expects_repetition = true},
                      {first, without_captures(second)}});
  };
  const Act act = runner.act_of(index);
  twice("the same request twice", act, act);
  if (seed.step.method == "POST") {
    const Field* declared = first_of(seed.fields, [](const Field& each) {
      return contains(to_lower_ascii(each.name), "idempotency");
    });
    const auto keyed = [&](Act each, const std::string& key) {
      const Field header{Place::kHeader, "Idempotency-Key"};
      each.step =
          with(std::move(each.step), declared != nullptr ? *declared : header, Value::string(key));
      return each;
    };
    const auto new_key = [&] {
      return freshened("5b1e0c7a-3f52-4d08-9a41-c07d5e000000", ++runner.serial());
    };
    const Act first = keyed(runner.act_of(index), new_key());
    twice("the same request twice, with one idempotency key", first, first);
    const std::string key = new_key();
    twice("two requests with one idempotency key", keyed(runner.act_of(index), key),
          keyed(other_row(index, 1, runner), key));
    trials.back().occasion.aspect = "key";
    trials.back().occasion.is_vague = true;
  }
  for (const Field& field : seed.fields) {
    const Act first = runner.act_of(index);
    if (const std::string text(current_value(first.step, field).as_string());
        seed.unique.contains(field.name) && !text.empty()) {
      std::string other = text;
      other.front() = static_cast<char>(std::isalpha(static_cast<unsigned char>(text.front())) != 0
                                            ? text.front() ^ ' '
                                            : text.front());
      twice("the same request twice, in another letter case", first,
            {with(first.step, field, Value::string(other)), index});
    }
  }
}

/// How far a unique text is taken: still after its thing is deleted, and for other identities too.
void add_reuses(std::size_t index, Runner& runner, std::vector<Trial>& trials) {
  const Seed& seed = runner.seeds[index];
  if (seed.step.method != "POST" || seed.unique.empty()) {
    return;
  }
  for (std::size_t other = 0; other < runner.seeds.size(); ++other) {
    const Seed& deleter = runner.seeds[other];
    if (deleter.step.method == "DELETE" && deleter.is_sound() && !seed.step.captures.empty() &&
        subject_of(deleter.step) == subject_of(seed.step)) {
      const Act act = runner.act_of(index);
      trials.push_back({{"the same request again, after " + deleter.route, "freed"},
                        {act, runner.act_of(other), without_captures(act)},
                        Reads::kNone});
    }
  }
  for (const std::string& identity : runner.identities()) {
    if (const Act act = runner.act_of(index); identity != seed.step.identity) {
      trials.push_back({{"the same request again, as " + ticked(identity), identity},
                        {act, sent_by(without_captures(act), identity)},
                        Reads::kNone});
    }
  }
}

void add_conditions(std::size_t index, Runner& runner, std::vector<Trial>& trials) {
  const Seed& seed = runner.seeds[index];
  for (std::size_t other = 0; other < runner.seeds.size(); ++other) {
    const Seed& reader = runner.seeds[other];
    if (reader.step.method != "GET" || reader.step.path != seed.step.path ||
        traffic::header_value(reader.answer_headers, "etag").empty()) {
      continue;
    }
    Act read = runner.act_of(other);
    read.step.captures.push_back({"seen_tag", "etag"});
    const auto guarded = [&](const char* tag) {
      return Act{with_header(runner.act_of(index).step, "if-match", tag), index};
    };
    const Act revalidation{
        with_header(without_captures(read).step, "if-none-match", "{{seen_tag}}"), other};
    trials.push_back(
        {{"a tag that is not the current one", "if-match"}, {guarded("\"probe-stale\"")}});
    trials.push_back({{"the current tag", "if-match"}, {read, guarded("{{seen_tag}}")}});
    trials.push_back({{"a revalidation after " + seed.route, "if-none-match"},
                      {read, other_row(index, 1, runner), revalidation},
                      Reads::kNone});
    return;
  }
}

/// The seed with a reference to a new thing, which is deleted after the write, and before it.
void add_deleted_references(std::size_t index, Runner& runner, std::vector<Trial>& trials) {
  const Seed& seed = runner.seeds[index];
  for (const Field& field : seed.fields) {
    for (std::size_t other = 0; other < runner.seeds.size() && !field.made.empty(); ++other) {
      const Seed& deleter = runner.seeds[other];
      if (deleter.step.method == "DELETE" && deleter.is_sound() &&
          subject_of(deleter.step) == field.made) {
        const auto referring = [&] {
          return Act{with(runner.act_of(index).step, field,
                          Value::string(traffic::variable_text(field.made))),
                     index};
        };
        trials.push_back({{"after " + seed.route, "after " + seed.route},
                          {referring(), runner.act_of(other)},
                          Reads::kAll});
        trials.push_back({{"after " + deleter.route, "after " + deleter.route},
                          {runner.act_of(other), referring()}});
      }
    }
  }
}

/// Where an answer says how to get its next page, and the parameter that takes it.
std::optional<std::pair<Capture, std::string>> find_cursor(const Value& value,
                                                           const std::string& pointer,
                                                           const std::string& parameter) {
  for (const Member& member : value.members()) {
    const std::string place = append_pointer(pointer, member.key);
    if (traffic::is_cursor_name(member.key) && !contains(to_lower_ascii(member.key), "prev") &&
        !member.value.is_object() && !member.value.is_boolean()) {
      const bool is_url = !traffic::url_in(member.value.as_string()).empty();
      return std::pair(
          Capture{.name = "next_page", .source = place, .parameter = is_url ? parameter : ""},
          parameter);
    }
    if (auto inner = find_cursor(member.value, place, parameter)) {
      return inner;
    }
  }
  return std::nullopt;
}

bool names_page_size(std::string_view name) {
  constexpr std::array<std::string_view, 9> kNames{
      "limit", "pagesize", "perpage", "size", "top", "first", "take", "count", "maxresults"};
  std::string letters = to_lower_ascii(name);
  std::erase_if(letters, [](char c) { return !is_word_character(c) || c == '_'; });
  return holds(kNames, letters);
}

void add_pages(std::size_t index, Runner& runner, std::vector<Trial>& trials) {
  const Seed& seed = runner.seeds[index];
  const auto query_field = [&](auto test) {
    return first_of(seed.fields, [&](const Field& each) {
      return each.place == Place::kQuery && test(each.name);
    });
  };
  const Field* size = query_field(names_page_size);
  const Field* cursor = query_field(traffic::is_cursor_name);
  const Field* offset = query_field(
      [](std::string_view name) { return name == "offset" || name == "page" || name == "skip"; });
  for (const std::int64_t rows : {1, 2}) {
    const Step base = without_captures(runner.act_of(index)).step;
    const Step first = size != nullptr ? with(base, *size, Value::integer(rows)) : base;
    for (const std::int64_t number :
         offset != nullptr ? std::vector<std::int64_t>{0, 1, 2} : std::vector<std::int64_t>()) {
      trials.push_back({{"a later page", offset->label()},
                        {{with(first, *offset, Value::integer(number)), index}}});
    }
    const std::string parameter = cursor != nullptr ? cursor->key : "cursor";
    std::vector<Capture> captures{{.name = "next_page", .source = "link", .parameter = parameter}};
    if (const auto in_body = find_cursor(seed.answer, "", parameter)) {
      captures = {in_body->first};
    } else if (cursor != nullptr) {
      // An answer that had room for every row may leave its cursor out.
      for (const char* source : {"/next_cursor", "/nextCursor", "/next", "/nextPageToken",
                                 "/next_page_token", "x-next-cursor"}) {
        captures.push_back({"next_page", source});
      }
    }
    for (const Capture& capture : cursor != nullptr || !captures.front().is_of_header()
                                      ? captures
                                      : std::vector<Capture>()) {
      Step asking = first;
      asking.captures = {capture};
      const Step next = with(asking, {Place::kQuery, parameter}, Value::string("{{next_page}}"));
      trials.push_back(
          {{"the next page", "cursor"}, {{asking, index}, {next, index}, {next, index}}});
    }
  }
}

}  // namespace

std::vector<Trial> vary_history(std::size_t index, Runner& runner) {
  const Seed& seed = runner.seeds[index];
  std::vector<Trial> trials{{{"the ordinary request"}, {runner.act_of(index)}, Reads::kAll}};
  add_repetitions(index, runner, trials);
  add_reuses(index, runner, trials);
  add_conditions(index, runner, trials);
  add_deleted_references(index, runner, trials);
  // A write that only refers to a thing may keep it from being deleted.
  std::vector<std::string> things = variables_in(seed.step);
  things.push_back(subject_of(seed.step));
  for (std::size_t other = 0; other < runner.seeds.size(); ++other) {
    const Seed& next = runner.seeds[other];
    const std::vector<std::string> used = variables_in(next.step);
    const bool is_on_subject = holds(used, subject_of(seed.step));
    const bool deletes_a_thing =
        next.step.method == "DELETE" && holds(things, subject_of(next.step));
    const bool is_repetition = other == index && seed.step.method == "DELETE";
    if (!next.is_sound() || is_repetition || !(is_on_subject || deletes_a_thing) ||
        (seed.step.method == "POST" && !seed.step.captures.empty() && is_on_subject)) {
      continue;
    }
    for (const auto& [label, first] : moves_of(index, runner)) {
      for (auto& [ignored, second] : moves_of(other, runner)) {
        Act fresh = first;
        runner.freshen(fresh.step, seed.unique);
        trials.push_back({{"after " + label, "after " + seed.route},
                          {std::move(fresh), std::move(second)},
                          deletes_a_thing && !is_on_subject ? Reads::kAll : Reads::kNear});
      }
    }
  }
  // What one identity makes, the others may be shown.
  for (const std::string& identity :
       seed.step.method == "POST" ? runner.identities() : std::vector<std::string>()) {
    if (identity != seed.step.identity) {
      trials.push_back({{"as " + ticked(identity), identity},
                        {sent_by(runner.act_of(index), identity)},
                        Reads::kAll,
                        identity});
      trials.push_back({{"as " + ticked(identity), identity},
                        {sent_by(runner.act_of(index), identity)},
                        Reads::kAll});
    }
  }
  return trials;
}

std::vector<Trial> follow_answer(std::size_t index, Runner& runner) {
  const Seed& seed = runner.seeds[index];
  std::vector<Trial> trials;
  for (const auto& [given, asked] :
       {std::pair{"etag", "if-none-match"}, {"last-modified", "if-modified-since"}}) {
    if (!traffic::header_value(seed.answer_headers, given).empty()) {
      Act first = runner.act_of(index);
      const Act second{with_header(without_captures(first).step, asked, "{{seen_tag}}"), index};
      first.step.captures.push_back({"seen_tag", given});
      trials.push_back({{"a revalidation", asked}, {first, second}});
    }
  }
  add_pages(index, runner, trials);
  return trials;
}

}  // namespace semproof::probing
