#include "ledgers/seed/dataset.h"

#include <fmt/core.h>

#include <array>
#include <map>

#include "ledgers/seed/rules.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/number.h"
#include "validator/document/pointer.h"
#include "validator/document/writer.h"
#include "validator/evaluate/conformance.h"
#include "validator/evaluate/explain.h"

namespace semproof::seed {
namespace {

constexpr std::array<std::string_view, 5> kModes{"upsert", "update", "ignore", "insert", "replace"};

std::string usual_meaning(std::string_view key) {
  static const std::map<std::string_view, std::string_view> kWrongNames{
      {"object", "objectname target"},
      {"records", "data rows values"},
      {"externalId", "key externalkey naturalkey"},
      {"mode", "strategy conflict"},
      {"env", "environment environments"},
      {"locale", "locales language languages"},
      {"columns", "applyon"}};
  const std::string letters = replace_all(to_lower_ascii(key), "_", "");
  const auto* entry =
      first_of(kWrongNames, [&](const auto& row) { return holds(words(row.second), letters); });
  return entry == nullptr ? "" : std::string(entry->first);
}

/// The codes are those that the loader's own validator gives.
Finding shape_finding(const Dataset& dataset, const evaluate::Violation& violation) {
  static const std::map<std::string_view, std::string_view> kCodes{
      {"enum", "invalid_value"}, {"pattern", "invalid_format"},
      {"minItems", "too_small"}, {"minLength", "too_small"},
      {"minimum", "too_small"},  {"additionalProperties", "unrecognized_keys"}};
  const std::string_view code =
      kCodes.contains(violation.keyword) ? kCodes.at(violation.keyword) : "invalid_type";
  std::string pointer = violation.pointer;
  std::string near = violation.suggestion;
  if (code == "unrecognized_keys") {
    const std::string key = split_pointer(pointer)->back();
    pointer.resize(pointer.rfind('/'));
    near = pointer.empty() && !usual_meaning(key).empty() ? usual_meaning(key) : near;
  } else if (const std::vector<std::string_view> parts = split(violation.message, '"');
             violation.keyword == "required" && parts.size() > 1) {
    pointer = append_pointer(pointer, parts[1]);
  }
  Finding finding = dataset.finding(kSeedShape, code, pointer, violation.message);
  finding.location.position = violation.position;
  finding.identity += violation.message;
  if (!near.empty()) {
    finding.hint = near == "columns"
                       ? "`applyOn` belongs to a column: columns: {FIELD: {applyOn: create}}"
                       : "did you mean " + quote(near) + "?";
  }
  return finding;
}

void fill(Dataset& dataset, Mode default_mode) {
  const Value& source = *dataset.source;
  dataset.records = source["records"].items();
  dataset.key = source.find("externalId") != nullptr ? strings_of(source["externalId"])
                                                     : std::vector<std::string>{"name"};
  dataset.mode = parse_mode(source["mode"].as_string()).value_or(default_mode);
  dataset.environments = source.find("env") != nullptr
                             ? strings_of(source["env"])
                             : std::vector<std::string>{"prod", "dev", "test"};
  sort_distinct(dataset.environments);
  dataset.locales = mapped(strings_of(source["locale"]), to_lower_ascii);
  sort_distinct(dataset.locales);
  dataset.depends_on = strings_of(source["dependsOn"]);
  for (const Member& column : source["columns"].members()) {
    if (column.value["applyOn"].as_string() == "create" && !holds(dataset.key, column.key)) {
      dataset.create_only.insert(column.key);
    }
  }
}

}  // namespace

std::string_view to_string(Mode mode) { return kModes.at(static_cast<std::size_t>(mode)); }

std::optional<Mode> parse_mode(std::string_view name) {
  const auto* at = std::find(kModes.begin(), kModes.end(), name);
  return at == kModes.end() ? std::nullopt : std::optional(static_cast<Mode>(at - kModes.begin()));
}

bool Dataset::is_in_scope(std::string_view environment, std::string_view locale) const {
  return (environment.empty() || holds(environments, environment)) &&
         (locale.empty() || locales.empty() || holds(locales, to_lower_ascii(locale)));
}

std::string Dataset::key_of(const Value& row) const {
  std::string text;
  for (const std::string& field : key) {
    const std::string part = row[field].is_null() ? "" : loose_text(row[field]);
    if (part.empty()) {
      return "";
    }
    text += (text.empty() ? "" : "\x1F") + part;
  }
  return text;
}

Finding Dataset::finding(const Rule& rule, std::string_view code, std::string_view pointer,
                         const std::string& message) const {
  const std::vector<std::string> tokens =
      split_pointer(pointer).value_or(std::vector<std::string>());
  const Value* nearest = source;
  for (auto token = tokens.begin();
       token != tokens.end() && resolve_token(*nearest, *token) != nullptr; ++token) {
    nearest = resolve_token(*nearest, *token);
  }
  const bool of_record = tokens.size() > 1 && tokens[0] == "records";
  const std::string name = object.empty() ? fmt::format("dataset {}", index) : object;
  Finding result(rule,
                 {location.file, nearest->position(), location.pointer + std::string(pointer)},
                 fmt::format("{}{}: {}", name, of_record ? ", record " + tokens[1] : "", message));
  result.subject = location.file;
  result.identity = fmt::format("{} {} {}", name, code, pointer);
  result.fields.set("code", text_value(code))
      .set("path", Value::string(join(tokens, ".")))
      .set("dataset", count_value(index));
  if (of_record) {
    result.fields.set("record", Value::integer(parse_integer(tokens[1]).value_or(0)));
  }
  return result;
}

bool looks_like_seeds(const Value& root) {
  const auto is_dataset = [](const Value& value) {
    return value["object"].is_string() && value["records"].is_array() &&
           value.find("total") == nullptr;
  };
  return is_dataset(root) || any_of((root.is_array() ? root : root["seeds"]).items(), is_dataset);
}

std::vector<Dataset> read_datasets(const Document& document, Mode default_mode,
                                   std::vector<Finding>& findings) {
  const bool is_request = document.root["seeds"].is_array();
  const Value& root = is_request ? document.root["seeds"] : document.root;
  const schema::Node& shape = own_schema("seed.schema.json#/$defs/dataset");
  std::vector<Dataset> datasets;
  std::size_t index = 0;
  for (const Value& source : root.is_array() ? root.items() : std::span(&root, 1)) {
    Dataset dataset{&source,
                    {document.name, source.position(),
                     root.is_array() ? append_pointer(is_request ? "/seeds" : "", index) : ""},
                    index,
                    std::string(source["object"].as_string())};
    ++index;
    if (evaluate::validate(shape, source) == evaluate::Validity::kValid) {
      fill(dataset, default_mode);
      datasets.push_back(std::move(dataset));
      continue;
    }
    for (const evaluate::Violation& violation : evaluate::explain(shape, source).violations) {
      findings.push_back(shape_finding(dataset, violation));
    }
  }
  return datasets;
}

std::string loose_text(const Value& value) {
  if (value.is_array()) {
    return join(mapped(value.items(),
                       [](const Value& item) { return item.is_null() ? "" : loose_text(item); }),
                ",");
  }
  if (value.is_number() || value.is_string()) {
    return value.is_number() ? value.as_number().to_string() : std::string(value.as_string());
  }
  return value.is_object() ? "[object Object]" : to_json(value);
}

}  // namespace semproof::seed
