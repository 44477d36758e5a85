#include "ledgers/codes/ledger.h"

#include "ledgers/script/constants.h"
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
  if (const Value& status = details.is_number() ? details : details["status"]; status.is_number()) {
    row.set("statuses", Value::array({status}));
  }
  for (const std::string_view key : {"statuses", "retired"}) {
    if (const Value* given = details.find(key)) {
      row.set(key, *given);
    }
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
  const bool is_schema =
      !rows.items().empty() || root.find("$schema") != nullptr || root["type"].is_string();
  for (const Member& member : is_schema ? std::span<const Member>() : root.members()) {
    const std::string_view text = member.value.as_string();
    Value code = !text.empty() && !contains(text, " ") ? member.value : Value::string(member.key);
    code.set_position(member.position);
    rows.push_back(
        row_of(member.value["code"].is_string() ? member.value["code"] : code,
               contains(text, " ") ? Value().set("description", member.value) : member.value));
  }
  return rows;
}

Value in_layout(const Value& root, const std::string& file) {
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
    throw InputError({file, root.position()}, "this holds no error codes",
                     "a ledger has `standard` and `owners`, or is a list or an enum of codes");
  }
  return layout;
}

void describe_rows(Value& rows, const script::Constants& constants) {
  for (Value& row : rows.mutable_items()) {
    const std::string_view comment = constants.comment_at(row.position());
    if (!comment.empty() && row.find("description") == nullptr) {
      row = row.is_string() ? row_of(row, {}) : row;
      row.set("description", text_value(comment));
    }
  }
}

}  // namespace

std::vector<std::string> Ledger::vocabulary() const {
  std::vector<std::string> codes =
      mapped(rows, [](const Code& row) { return row.retired ? "" : row.code; });
  std::erase(codes, "");
  sort_distinct(codes);
  return codes;
}

bool has_ledger_layout(const Value& root) {
  const Value& owners = root["owners"];
  const bool lists_codes = !root["codes"].items().empty() && root.members().size() <= 3 &&
                           all_of(root["codes"].items(), [](const Value& row) {
                             return row.is_string() || row["code"].is_string();
                           });
  return lists_codes ||
         (root["standard"].is_array() && (owners.is_object() || root.members().size() <= 3)) ||
         (!owners.members().empty() && root.members().size() <= 5 &&
          all_of(owners.members(), [](const Member& owner) { return owner.value.is_array(); }));
}

Ledger read_ledger(const Document& document) {
  const Value root = in_layout(document.root, document.name);
  require_conforms(root, document.name, "ledger.schema.json");
  Ledger ledger{document.name};
  const auto add_rows = [&](const Value& rows, const std::string& owner,
                            const std::string& pointer) {
    for (const Value& row : rows.items()) {
      Code& code = ledger.rows.emplace_back(Code{
          std::string((row.is_string() ? row : row["code"]).as_string()),
          owner,
          pointer == "/standard",
          std::string(row["description"].as_string()),
          {},
          row["retired"].as_boolean() || row["retired"].is_string(),
          {document.name, row.position(), append_pointer(pointer, &row - rows.items().data())}});
      for (const Value& status : row["statuses"].items()) {
        code.statuses.insert(status.as_integer());
      }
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
                              const std::string& fragment) {
  if (!script::is_script_name(file)) {
    const Document whole = read_document(std::move(bytes), file);
    const Value* part = resolve_pointer(whole.root, fragment);
    if (part == nullptr) {
      throw InputError({file}, "there is nothing at " + fragment);
    }
    return {file, in_layout(*part, file)};
  }
  const script::Constants constants(decode_text(std::move(bytes), file), file);
  if (fragment.empty()) {
    throw InputError(
        {file}, "name the constant that holds the codes, as in " + file + "#NAME",
        constants.names().empty() ? "" : "this file has " + list_in_words(constants.names()));
  }
  Value layout = in_layout(constants.read(fragment), file);
  for (Member& section : layout.mutable_members()) {
    if (section.key == "codes" || section.key == "standard") {
      describe_rows(section.value, constants);
    }
    for (Member& owner : section.value.mutable_members()) {
      describe_rows(owner.value, constants);
    }
  }
  return {file, std::move(layout)};
}

std::pair<std::string, std::string> split_ledger_name(std::string_view name) {
  const std::size_t mark = is_file(std::string(name)) ? std::string_view::npos : name.rfind('#');
  return {std::string(name.substr(0, mark)),
          mark == std::string_view::npos ? "" : std::string(name.substr(mark + 1))};
}

}  // namespace semproof::codes
