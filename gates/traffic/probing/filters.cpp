// A made-up value mostly selects all rows or none, from both builds alike. Only a value that some
// row has shows whether `min_cost` includes its bound, or whether `q` still looks into the body.

#include "gates/traffic/probing/filters.h"

#include <fmt/core.h>

#include "gates/traffic/probing/traits.h"
#include "validator/base/date.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/writer.h"

namespace semproof::probing {
namespace {

constexpr std::size_t kValuesPerMember = 3;
constexpr std::size_t kValuesPerFilter = 12;

/// The scalars under each name in the rows, at any depth, sorted and distinct.
using Columns = std::map<std::string, std::vector<Value>>;

void add_cells(const Value& value, const std::string& name, Columns& columns) {
  if (value.is_number() || !value.as_string().empty()) {
    columns[name].push_back(value);
  }
  for (const Value& item : value.items()) {
    add_cells(item, name, columns);
  }
  for (const Member& member : value.members()) {
    add_cells(member.value, member.key, columns);
  }
}

Columns columns_of(const traffic::Exchange& exchange) {
  Columns columns;
  for (const Value& row : rows_of(exchange.response.json)) {
    add_cells(row, "", columns);
  }
  for (auto& [name, values] : columns) {
    std::sort(values.begin(), values.end(),
              [](const Value& left, const Value& right) { return to_json(left) < to_json(right); });
    values.erase(std::unique(values.begin(), values.end()), values.end());
  }
  return columns;
}

/// Only what the probe wrote itself. An id or a time of the server's would be another on replay.
Columns written_columns(const Answers& answers, const Runner& runner) {
  Columns columns = columns_of(answers.before);
  std::erase_if(columns, [&](const auto& column) {
    return !any_of(runner.seeds, [&](const Seed& seed) {
      return any_of(seed.fields, [&](const Field& field) {
        return field.place == Field::Place::kBody && field.name == column.first &&
               !field.is_reference && !wants_an_id(field);
      });
    });
  });
  return columns;
}

bool is_date(const Value& value) {
  return Date::parse(value.as_string().substr(0, 10)).has_value();
}

/// `label` filters by `labels` and `min_cost` by `cost`. A date may filter by any date.
bool filters_by(const Field& field, const std::string& member, const Value& cell) {
  if (is_date(field.value) || is_date(cell)) {
    return is_date(field.value) && is_date(cell);
  }
  const std::string noun = noun_of(member);
  return !noun.empty() && contains(noun_of(field.name) + "s", noun);
}

std::vector<Value> values_for(const Field& field, const Columns& columns) {
  std::vector<Value> values;
  for (const auto& [member, cells] : columns) {
    const std::size_t count = std::min(cells.size(), kValuesPerMember);
    for (std::size_t turn = 0; turn < count; ++turn) {
      const Value& cell = cells[turn * (cells.size() - 1) / std::max<std::size_t>(count - 1, 1)];
      const std::string_view text = cell.as_string();
      if (filters_by(field, member, cell)) {
        values.push_back(is_date(cell) ? text_value(text.substr(0, field.value.as_string().size()))
                                       : cell);
      } else if (is_search(field) && cell.is_string() && !is_date(cell) && turn + 1 == count) {
        values.push_back(text_value(text.substr(text.rfind(' ') + 1)));
      }
    }
  }
  values.resize(std::min(values.size(), kValuesPerFilter));
  return values;
}

bool is_descending(const Value& choice) {
  return to_lower_ascii(choice.as_string()).starts_with("desc");
}

}  // namespace

std::vector<Trial> vary_filters(std::size_t index, Runner& runner) {
  std::vector<Field> fields = runner.seeds[index].fields;
  std::erase_if(fields, [](const Field& each) { return each.place != Field::Place::kQuery; });
  const std::optional<Result> list =
      fields.empty() ? std::nullopt
                     : runner.run({{"the ordinary request"}, {runner.act_of(index)}});
  if (!list) {
    return {};
  }
  const Columns columns = written_columns(list->answers, runner);
  const Field* direction =
      first_of(fields, [](const Field& each) { return any_of(each.choices, is_descending); });
  const Step step = runner.act_of(index).step;
  std::vector<Trial> trials;
  for (const Field& field : fields) {
    const auto said = [](const Field& each, const Value& value) {
      return fmt::format("{} as {}", ticked(each.label()), abbreviate(value, 40));
    };
    for (const Value& value : values_for(field, columns)) {
      if (!holds(field.choices, value)) {
        trials.push_back(
            {{said(field, value), field.label()}, {{with(step, field, value), index}}});
      }
    }
    const std::string name = to_lower_ascii(field.name);
    if (direction == nullptr || direction == &field ||
        !(contains(name, "sort") || contains(name, "order"))) {
      continue;
    }
    for (const Value& key : field.choices) {
      for (const Value& way : direction->choices) {
        trials.push_back({{said(field, key) + " and " + said(*direction, way), direction->label()},
                          {{with(with(step, field, key), *direction, way), index}}});
      }
    }
  }
  return trials;
}

}  // namespace semproof::probing
