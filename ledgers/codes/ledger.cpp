#include "ledgers/codes/ledger.h"

#include <array>

#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/encoding.h"
#include "validator/document/pointer.h"
#include "validator/document/reader.h"
#include "validator/evaluate/conformance.h"

namespace semproof::codes {
namespace {

Value row_of(const Value& code, const Value& details) {
  Value row = Value::object();
  row.set_position(code.position());
  row.set("code", code);
  for (const std::string_view key : {"description", "title", "message"}) {
    if (details[key].is_string() && row.find("description") == nullptr) {
      row.set("description", details[key]);
    }
  }
  for (const std::string_view key : {"httpStatus", "statusCode", "status"}) {
    if (details[key].is_number() &&
        (key == "status" || is_http_status(details[key].as_integer()))) {
      row.set("statuses", Value::array({details[key]}));
    }
  }
  for (const std::string_view key : {"statuses", "retired", "number"}) {
    if (const Value* given = details.find(key)) {
      row.set(key, *given);
    }
  }
  return row;
}

/// The number that a map pairs with a code: `TORN: 1001`, or `1001: TORN`. Null if there is none.
Value number_of(const Member& entry) {
  const std::optional<std::int64_t> key = parse_integer(entry.key);
  if (entry.value.is_number()) {
    return entry.value;
  }
  return key ? Value::integer(*key) : Value();
}

/// What is sent for `TORN: {code: 1001}`, or `TORN: {errno: 1001}`. Null if the details do not say.
const Value& sent_for(const Value& details) {
  constexpr std::array kKeys{"errorCode", "errno"};
  const auto* key = first_of(kKeys, [&](const char* each) { return details[each].is_number(); });
  const bool is_plain = details.find("code") != nullptr || details.find("number") != nullptr;
  return details[is_plain || key == nullptr ? "code" : *key];
}

/// `{NOT_FOUND: 404, GONE: 410}` gives each code its HTTP status. With one number that can be no
/// status, as in `{TORN: 1001, FULL: 404}`, the numbers are the codes.
bool maps_to_statuses(const Value& map) {
  return all_of(map.members(), [](const Member& entry) {
    const Value number = number_of(entry);
    return number.is_null() || is_http_status(number.as_integer());
  });
}

Value row_of_entry(const Member& entry, bool numbers_are_statuses) {
  const std::string_view text = entry.value.as_string();
  const bool is_prose = contains(text, " ");
  Value code = !text.empty() && !is_prose ? entry.value : Value::string(entry.key);
  code.set_position(entry.position);
  const Value& inner = sent_for(entry.value);
  Value row = row_of(inner.is_string() ? inner : code,
                     is_prose ? Value().set("description", entry.value) : entry.value);
  const Value number = number_of(entry);
  if (inner.is_number()) {
    row.set("number", inner);
  } else if (number.is_number() && !numbers_are_statuses) {
    row.set("number", number);
  } else if (number.is_number() && !is_prose && row.find("statuses") == nullptr) {
    row.set("statuses", Value::array({number}));
  }
  return row;
}

/// The codes of a schema's `enum`, of its branches' `const`s, or of a map that is keyed by code.
Value rows_of(const Value& root) {
  Value rows = Value::array();
  const Value& branches = root[root.find("oneOf") != nullptr ? "oneOf" : "anyOf"];
  for (const Value& branch : branches.is_array() ? branches.items() : std::span(&root, 1)) {
    for (const Value& code : branch["enum"].items()) {
      rows.push_back(code);
    }
    if (const Value* code = branch.find("const")) {
      rows.push_back(row_of(*code, branch));
    }
  }
  if (!rows.items().empty() || root.find("$schema") != nullptr || root["type"].is_string()) {
    return rows;
  }
  const bool numbers_are_statuses = maps_to_statuses(root);
  for (const Member& entry : root.members()) {
    rows.push_back(row_of_entry(entry, numbers_are_statuses));
  }
  return rows;
}

Code code_of(const Value& row) {
  const Value& written = row.is_object() ? row["code"] : row;
  Code code{.code = std::string(written.as_string()),
            .description = std::string(row["description"].as_string()),
            .retired = row["retired"].as_boolean() || row["retired"].is_string()};
  if (const Value& number = written.is_number() ? written : row["number"]; number.is_number()) {
    code.number = number.as_integer();
  }
  if (written.is_number()) {
    code.code = code.as_sent();
  }
  for (const Value& status : row["statuses"].items()) {
    code.statuses.insert(status.as_integer());
  }
  return code;
}

/// Many documents have a `code` that is a number, so such a row must have no key but a ledger's.
bool looks_like_row(const Value& row) {
  constexpr std::array<std::string_view, 4> kKeys{"code", "description", "statuses", "retired"};
  return row.is_string() || row.is_number() || row["code"].is_string() ||
         (row["code"].is_number() &&
          all_of(row.members(), [&](const Member& member) { return holds(kKeys, member.key); }));
}

Value in_layout(const Value& root, const std::string& file, Position where) {
  const auto is_list = [](const Member& member) { return member.value.is_array(); };
  if (root.find("standard") != nullptr || root.find("owners") != nullptr ||
      root.find("codes") != nullptr) {
    return root;
  }
  Value layout = Value::object();
  layout.set_position(root.position());
  const bool by_owner = !root.members().empty() && all_of(root.members(), is_list) &&
                        root.find("enum") == nullptr && root.find("oneOf") == nullptr &&
                        root.find("anyOf") == nullptr;
  layout.set(by_owner ? "owners" : "codes", by_owner || root.is_array() ? root : rows_of(root));
  if (!by_owner && layout["codes"].items().empty()) {
    throw InputError({file, where}, "this holds no error codes",
                     "a ledger has `standard` and `owners`, or is a list or an enum of codes");
  }
  return layout;
}

void describe_rows(Value& rows, const script::Constants& constants) {
  for (Value& row : rows.mutable_items()) {
    const std::string_view comment = constants.comment_at(row.position());
    if (!comment.empty() && row.find("description") == nullptr) {
      row = row.is_object() ? row : row_of(row, {});
      row.set("description", text_value(comment));
    }
  }
}

}  // namespace

std::vector<std::string> Ledger::vocabulary() const {
  std::vector<std::string> codes =
      mapped(rows, [](const Code& row) { return row.retired ? "" : row.as_sent(); });
  std::erase(codes, "");
  sort_distinct(codes);
  return codes;
}

bool has_ledger_layout(const Value& root) {
  const Value& owners = root["owners"];
  const bool lists_codes = !root["codes"].items().empty() && root.members().size() <= 3 &&
                           all_of(root["codes"].items(), looks_like_row);
  return lists_codes ||
         (root["standard"].is_array() && (owners.is_object() || root.members().size() <= 3)) ||
         (!owners.members().empty() && root.members().size() <= 5 &&
          all_of(owners.members(), [](const Member& owner) { return owner.value.is_array(); }));
}

Ledger read_ledger(const Document& document) {
  const Value root = in_layout(document.root, document.name, document.root.position());
  require_conforms(root, document.name, "ledger.schema.json");
  Ledger ledger{document.name};
  const auto add_rows = [&](const Value& rows, const std::string& owner,
                            const std::string& pointer) {
    for (const Value& row : rows.items()) {
      Code& code = ledger.rows.emplace_back(code_of(row));
      code.owner = owner;
      code.standard = pointer == "/standard";
      code.location = {document.name, row.position(),
                       append_pointer(pointer, &row - rows.items().data())};
    }
  };
  add_rows(root["standard"], "", "/standard");
  add_rows(root["codes"], "", "/codes");
  for (const Member& owner : root["owners"].members()) {
    const std::string pointer = append_pointer("/owners", owner.key);
    ledger.owners.emplace(owner.key, Location{document.name, owner.position, pointer});
    add_rows(owner.value, owner.key, pointer);
  }
  for (const Member& entry : root["statusDefaults"].members()) {
    ledger.status_defaults.emplace(parse_integer(entry.key).value_or(0), entry.value.as_string());
  }
  const auto text = [](const Value& entry, std::string_view key) {
    return std::string(entry[key].as_string());
  };
  for (const Value& entry : root["synonymWaivers"].items()) {
    ledger.synonym_waivers.push_back({text(entry, "code"),
                                      text(entry, "shadows"),
                                      text(entry, "reason"),
                                      {document.name, entry.position()}});
  }
  for (const Value& entry : root["provenanceWaivers"].items()) {
    ledger.provenance_waivers.push_back({text(entry, "package"),
                                         text(entry, "code"),
                                         text(entry, "registeredUnder"),
                                         text(entry, "reason"),
                                         {document.name, entry.position()}});
  }
  return ledger;
}

Document read_ledger_document(std::string bytes, const std::string& file,
                              const std::string& fragment, script::ReadImport read_import) {
  if (!script::is_script_name(file)) {
    const Document whole = read_document(std::move(bytes), file);
    const Value* part = resolve_pointer(whole.root, fragment);
    if (part == nullptr) {
      throw InputError({file}, "there is nothing at " + fragment);
    }
    return {file, in_layout(*part, file, part->position())};
  }
  const script::Constants constants(decode_text(std::move(bytes), file), file,
                                    std::move(read_import));
  if (fragment.empty()) {
    throw InputError(
        {file}, "name the constant that holds the codes, as in " + file + "#NAME",
        constants.names().empty() ? "" : "this file has " + list_in_words(constants.names()));
  }
  const Value constant = constants.read(fragment);
  Value layout = in_layout(constant, file, constants.place_here(constant.position()));
  for (Member& section : layout.mutable_members()) {
    if (section.key == "codes" || section.key == "standard") {
      describe_rows(section.value, constants);
    }
    for (Member& owner : section.value.mutable_members()) {
      describe_rows(owner.value, constants);
    }
  }
  constants.place_here(layout);
  return {file, std::move(layout)};
}

std::pair<std::string, std::string> split_ledger_name(std::string_view name) {
  const std::size_t mark = is_file(std::string(name)) ? std::string_view::npos : name.rfind('#');
  return {std::string(name.substr(0, mark)),
          mark == std::string_view::npos ? "" : std::string(name.substr(mark + 1))};
}

}  // namespace semproof::codes
