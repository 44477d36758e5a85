#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "validator/document/document.h"

namespace semproof::seed {

/// The rows of one object, in memory.
class Table {
 public:
  explicit Table(std::string name) : name_(std::move(name)) {}

  [[nodiscard]] const std::vector<Value>& rows() const { return rows_; }
  /// Gives the row an id unless it has one, and returns its index.
  std::size_t insert(Value row);
  void update(std::size_t index, const Value& patch);
  /// The first row whose field has this text.
  std::optional<std::size_t> find(const std::string& field, const std::string& text);
  /// Moves the rows out.
  Value release() { return Value::array(std::move(rows_)); }

 private:
  void index(std::size_t row);

  std::string name_;
  std::vector<Value> rows_;
  std::map<std::string, std::unordered_map<std::string, std::size_t>> indexes_;
  std::unordered_set<std::string> given_ids_;  ///< Those that look like the ones made here.
  std::size_t serial_ = 0;
};

class Store {
 public:
  Store() = default;
  /// Reads `{object: [rows]}`. Throws `InputError`.
  explicit Store(Document snapshot);

  Table& table(const std::string& object) {
    return tables_.try_emplace(object, object).first->second;
  }
  /// In the same form. The store is left empty.
  Value release_snapshot();

 private:
  std::map<std::string, Table> tables_;
};

}  // namespace semproof::seed
