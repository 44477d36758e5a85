#include "ledgers/traffic/tables.h"

#include <algorithm>
#include <array>

#include "ledgers/traffic/har.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/reader.h"
#include "validator/unicode/ascii.h"

namespace semproof::traffic {
namespace {

using Row = std::vector<std::string>;

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

std::optional<Value> read_lines(std::string_view text) {
  Value records = Value::array();
  try {
    // RFC 7464 puts a record separator before each line.
    for (const std::string_view line : words(text, "\r\n\x1E")) {
      if (!trim(line).empty()) {
        records.push_back(parse_json(line));
      }
    }
  } catch (const InputError&) {
    return std::nullopt;
  }
  return records;
}

Value read_events(std::string_view text) {
  Value events = Value::array();
  std::string_view name = "message";
  std::vector<std::string_view> data;
  std::vector<std::string_view> lines = split_lines(text);
  lines.emplace_back();
  for (std::string_view line : lines) {
    if (line.empty()) {
      if (!data.empty()) {
        const Body body = Body::of(join(data, "\n"), "");
        events.push_back(Value()
                             .set("event", text_value(name))
                             .set("data", body.is_json() ? body.json : text_value(body.bytes)));
      }
      name = "message";
      data.clear();
    } else if (consume(line, "event:")) {
      name = trim(line);
    } else if (consume(line, "data:")) {
      data.push_back(trim(line));
    }
  }
  return events;
}

std::optional<std::vector<Row>> read_rows(std::string_view text, char separator) {
  std::vector<Row> rows;
  Row row(1);
  bool is_quoted = false;
  const auto end_row = [&] {
    if (row.size() > 1 || !row[0].empty()) {
      rows.push_back(std::move(row));
    }
    row = Row(1);
  };
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (is_quoted && text.substr(at, 2) == "\"\"") {
      row.back() += text[at++];
    } else if (c == '"' && (is_quoted || row.back().empty())) {
      is_quoted = !is_quoted;
    } else if (!is_quoted && c == separator) {
      row.emplace_back();
    } else if (!is_quoted && (c == '\n' || c == '\r')) {
      end_row();
    } else {
      row.back() += c;
    }
  }
  end_row();
  return is_quoted ? std::nullopt : std::optional(std::move(rows));
}

/// Names are distinct, and none starts with a digit, as amounts and dates do.
bool is_heading(Row row) {
  const std::size_t cells = row.size();
  sort_distinct(row);
  return row.size() == cells && !any_of(row, [](const std::string& cell) {
           return !cell.empty() && unicode::is_digit(cell[0]);
         });
}

}  // namespace

std::optional<Value> read_records(const Exchange& exchange) {
  constexpr std::array<std::string_view, 5> kOfLines{"ndjson", "jsonl", "jsonlines", "json-seq",
                                                     "stream+json"};
  const std::string& type = exchange.media_type;
  const bool has_lines = any_of(kOfLines, [&](auto ending) { return type.ends_with(ending); });
  if ((!has_lines && type != "text/event-stream") || exchange.response.is_unknown()) {
    return std::nullopt;
  }
  const std::string bytes = bytes_of(exchange.response);
  std::string_view text = bytes;
  consume(text, kByteOrderMark);
  return has_lines ? read_lines(text) : read_events(text);
}

std::optional<Table> read_table(const Exchange& exchange) {
  const std::string& type = exchange.media_type;
  if ((!type.ends_with("/csv") && type != "text/tab-separated-values") ||
      exchange.response.state != Body::State::kText) {
    return std::nullopt;
  }
  std::string_view text = exchange.response.bytes;
  consume(text, kByteOrderMark);
  const std::string_view first_line = text.substr(0, text.find('\n'));
  const auto count = [&](char c) { return std::count(first_line.begin(), first_line.end(), c); };
  Table table;
  for (const char other : {';', '\t', '|'}) {
    table.separator = count(other) > count(table.separator) ? other : table.separator;
  }
  std::optional<std::vector<Row>> rows = read_rows(text, table.separator);
  if (!rows || rows->empty() ||
      any_of(*rows, [&](const Row& row) { return row.size() != rows->front().size(); })) {
    return std::nullopt;
  }
  table.rows = *std::move(rows);
  if (is_heading(table.rows.front())) {
    table.columns = std::move(table.rows.front());
    table.rows.erase(table.rows.begin());
  } else {
    while (table.columns.size() < table.rows.front().size()) {
      table.columns.push_back(std::to_string(table.columns.size() + 1));
    }
  }
  return table;
}

}  // namespace semproof::traffic
