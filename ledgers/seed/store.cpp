#include "ledgers/seed/store.h"

#include "ledgers/seed/dataset.h"
#include "validator/evaluate/conformance.h"

namespace semproof::seed {

void Table::index(std::size_t row) {
  for (auto& [field, rows_by_text] : indexes_) {
    if (const Value& value = rows_[row][field]; !value.is_null()) {
      rows_by_text.emplace(loose_text(value), row);
    }
  }
}

std::size_t Table::insert(Value row) {
  while (row["id"].is_null()) {
    std::string id = name_ + "_new" + std::to_string(++serial_);
    if (!given_ids_.contains(id)) {
      row.set("id", Value::string(std::move(id)));
    }
  }
  if (const std::string id = loose_text(row["id"]);
      id.starts_with(name_ + "_new") && id != name_ + "_new" + std::to_string(serial_)) {
    given_ids_.insert(id);
  }
  rows_.push_back(std::move(row));
  index(rows_.size() - 1);
  return rows_.size() - 1;
}

void Table::update(std::size_t index, const Value& patch) {
  for (const Member& member : patch.members()) {
    if (member.key == "id") {
      continue;
    }
    if (const auto by_text = indexes_.find(member.key); by_text != indexes_.end()) {
      const auto old = by_text->second.find(loose_text(rows_[index][member.key]));
      if (old != by_text->second.end() && old->second == index) {
        by_text->second.erase(old);
      }
    }
    rows_[index].set(member.key, member.value);
  }
  this->index(index);
}

std::optional<std::size_t> Table::find(const std::string& field, const std::string& text) {
  const auto [by_text, is_new] = indexes_.try_emplace(field);
  for (std::size_t row = 0; is_new && row < rows_.size(); ++row) {
    index(row);
  }
  const auto found = by_text->second.find(text);
  return found == by_text->second.end() ? std::nullopt : std::optional(found->second);
}

Store::Store(Document snapshot) {
  require_conforms(snapshot, "seed.schema.json#/$defs/rows");
  for (Member& object : snapshot.root.mutable_members()) {
    Table& rows = table(object.key);
    for (Value& row : object.value.mutable_items()) {
      rows.insert(std::move(row));
    }
  }
}

Value Store::release_snapshot() {
  Value snapshot = Value::object();
  for (auto& [object, rows] : tables_) {
    snapshot.append(object, rows.release());
  }
  tables_.clear();
  return snapshot;
}

}  // namespace semproof::seed
