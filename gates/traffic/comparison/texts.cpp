#include "gates/traffic/comparison/texts.h"

#include <fmt/core.h>

#include <unordered_map>

#include "gates/traffic/comparison/bodies.h"
#include "gates/traffic/comparison/rules.h"
#include "ledgers/traffic/har.h"
#include "ledgers/traffic/secrets.h"
#include "ledgers/traffic/tables.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/pointer.h"
#include "validator/document/writer.h"

namespace semproof::traffic {
namespace {

using State = Body::State;

/// As text, the records had no field names by which their secrets could be found.
Value redacted(Value records) {
  std::vector<Exchange> holder(1);
  holder[0].response = {State::kJson, std::move(records)};
  redact_all(holder);
  return std::move(holder[0].response.json);
}

std::vector<Difference> compare_records(Value before, Value after, const Answers& answers) {
  const Value old = redacted(std::move(before));
  const Value now = redacted(std::move(after));
  answers.noise.learn_identifiers(old, now);
  return compare_bodies(old, now, answers);
}

using Columns = std::unordered_map<std::string_view, std::size_t>;

Columns columns_of(const Table& table) {
  Columns columns;
  for (const std::string& name : table.columns) {
    columns.emplace(name, columns.size());
  }
  return columns;
}

/// An object for each row, with the columns that the other table has too.
Value objects_of(const Table& table, const Columns& others) {
  return Value::array(mapped(table.rows, [&](const std::vector<std::string>& cells) {
    Value object = Value::object();
    for (std::size_t at = 0; at < cells.size(); ++at) {
      if (others.contains(table.columns[at])) {
        object.append(table.columns[at], Value::string(cells[at]));
      }
    }
    return object;
  }));
}

Difference of_column(const Rule& rule, const std::string& name, std::string before,
                     std::string after) {
  const bool breaks = &rule != &kFieldAdded;
  return {.rule = &rule,
          .effect = breaks ? Effect::kNarrowing : Effect::kWidening,
          .level = breaks ? Level::kMajor : Level::kMinor,
          .pointer = append_pointer("/*", name),
          .what = name,
          .before = std::move(before),
          .after = std::move(after),
          .place = append_pointer("/0", name)};
}

std::vector<Difference> compare_tables(const Table& before, const Table& after,
                                       const Answers& answers) {
  const Columns old = columns_of(before);
  const Columns now = columns_of(after);
  const auto column = [](std::size_t index) { return fmt::format("column {}", index + 1); };
  std::vector<Difference> found;
  if (before.separator != after.separator) {
    found.push_back({&kValueFormat, Effect::kNarrowing, Level::kMajor, "", "the separator",
                     quote({&before.separator, 1}), quote({&after.separator, 1})});
  }
  for (const std::string& name : before.columns) {
    if (!now.contains(name)) {
      found.push_back(of_column(kFieldRemoved, name, column(old.at(name)), "no such column"));
    }
  }
  // Many readers of CSV count columns. One that is gone moves the rest, which needs no saying.
  const std::string* moved = first_of(before.columns, [&](const std::string& name) {
    return now.contains(name) && now.at(name) != old.at(name);
  });
  if (moved != nullptr && found.empty()) {
    found.push_back(of_column(kFieldMoved, *moved, column(old.at(*moved)), column(now.at(*moved))));
    found.back().what = fmt::format("{} to {}", ticked(*moved), found.back().after);
  }
  for (const std::string& name : after.columns) {
    if (!old.contains(name)) {
      found.push_back(of_column(kFieldAdded, name, "no such column", column(now.at(name))));
    }
  }
  append(found, compare_records(objects_of(before, now), objects_of(after, old), answers));
  return found;
}

std::string describe(const Body& body) {
  if (body.state == State::kEmpty) {
    return "no body";
  }
  if (body.state == State::kBinary) {
    return counted(body.bytes.size(), "byte") + " of binary data";
  }
  return body.is_json() ? "JSON " + abbreviate(body.json, 40)
                        : "text " + abbreviate(text_value(body.bytes), 40);
}

/// Shows the first line that differs, and says how far the difference reaches.
void describe_lines(std::string_view before, std::string_view after, Noise& noise,
                    Difference& difference) {
  const std::vector<std::string_view> old = split(before, '\n');
  const std::vector<std::string_view> now = split(after, '\n');
  const auto same = [&](std::string_view left, std::string_view right) {
    return noise.same_text(left, right, Pairing::kGuessed);
  };
  const auto [old_first, new_first] =
      std::mismatch(old.begin(), old.end(), now.begin(), now.end(), same);
  const auto [old_last, new_last] =
      std::mismatch(old.rbegin(), std::make_reverse_iterator(old_first), now.rbegin(),
                    std::make_reverse_iterator(new_first), same);
  const auto old_count = static_cast<std::size_t>(old_last.base() - old_first);
  const auto new_count = static_cast<std::size_t>(new_last.base() - new_first);
  std::string old_line(old_count == 0 ? "" : *old_first);
  std::string new_line(new_count == 0 ? "" : *new_first);
  // Without its ids a line shows what matters, and no token that nobody knew to be secret.
  Template old_masked = noise.identifiers(true).abstract(old_line);
  Template new_masked = noise.identifiers(false).abstract(new_line);
  if (old_masked.text != new_masked.text) {
    old_line = std::move(old_masked.text);
    new_line = std::move(new_masked.text);
  }
  const auto [old_shown, new_shown] = excerpts(old_line, new_line);
  difference.before = old_count == 0 ? "no such line" : old_shown;
  difference.after = new_count == 0 ? "no such line" : new_shown;
  difference.reason = fmt::format("line {}", old_first - old.begin() + 1);
  if (old_count > 1 || new_count > 1) {
    difference.reason +=
        fmt::format(", the first of {} that became {}", counted(old_count, "line"), new_count);
  }
}

}  // namespace

std::pair<std::string, std::string> excerpts(std::string_view before, std::string_view after) {
  constexpr std::size_t kWidth = 60;
  constexpr std::size_t kLead = 20;
  const auto same = static_cast<std::size_t>(
      std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first -
      before.begin());
  std::size_t start = same + kLead < kWidth ? 0 : same - kLead;
  // A cut must not fall inside a character.
  while (start > 0 && (static_cast<unsigned char>(before[start]) & 0xC0U) == 0x80U) {
    --start;
  }
  const auto excerpt = [start](std::string_view text) {
    const std::string_view part = utf8_prefix(text.substr(start), kWidth);
    return quote(fmt::format("{}{}{}", start > 0 ? "…" : "", part,
                             start + part.size() < text.size() ? "…" : ""));
  };
  return {excerpt(before), excerpt(after)};
}

std::optional<std::vector<Difference>> compare_series(const Answers& answers) {
  if (std::optional<Value> old = read_records(answers.before)) {
    if (std::optional<Value> now = read_records(answers.after)) {
      return compare_records(*std::move(old), *std::move(now), answers);
    }
  } else if (const std::optional<Table> old_table = read_table(answers.before)) {
    if (const std::optional<Table> new_table = read_table(answers.after)) {
      return compare_tables(*old_table, *new_table, answers);
    }
  } else {
    return std::nullopt;
  }
  if (answers.after.response.state != State::kText ||
      answers.before.media_type != answers.after.media_type) {
    return std::nullopt;
  }
  Difference difference{&kValueFormat, Effect::kNarrowing, Level::kMajor, "", "the body"};
  describe_lines(bytes_of(answers.before.response), answers.after.response.bytes, answers.noise,
                 difference);
  difference.reason =
      fmt::format("no longer well-formed {}; {}", answers.after.media_type, difference.reason);
  difference.topics = {{Topic::Kind::kFormat, "the body"}};
  return std::vector{difference};
}

std::vector<Difference> compare_texts(const Answers& answers) {
  const Body& old = answers.before.response;
  const Body& now = answers.after.response;
  Difference difference{&kAnswerValue, Effect::kSemantic, Level::kMinor, "",
                        "the body",    describe(old),     describe(now)};
  if (old.state != now.state) {
    const bool is_new = old.state == State::kEmpty;
    difference.rule = is_new ? &kFieldAdded : &kFieldRetyped;
    difference.effect = is_new ? Effect::kWidening : Effect::kNarrowing;
    difference.level = is_new ? Level::kMinor : Level::kMajor;
    return {difference};
  }
  const std::string before = without_boundary(old.bytes);
  const std::string after = without_boundary(now.bytes);
  if (old.state == State::kBinary ? before == after : answers.noise.same_text(before, after)) {
    return {};
  }
  if (old.state == State::kBinary) {
    difference.reason =
        fmt::format("from byte {} on",
                    std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first -
                        before.begin());
  } else {
    describe_lines(before, after, answers.noise, difference);
  }
  if (is_refusal(answers.before)) {
    difference.rule = &kMessageReworded;
    difference.effect = Effect::kCosmetic;
    difference.level = Level::kPatch;
  }
  difference.topics = {{Topic::Kind::kValue, "the body"}};
  return {difference};
}

}  // namespace semproof::traffic
