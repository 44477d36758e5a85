#pragma once

#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

#include "validator/document/parsers.h"
#include "validator/document/value.h"

// Private to this folder.

namespace semproof {

/// Assembles a document from a parser's events, and enforces the rules on nesting and repeated
/// keys. Children gather in a buffer for their depth, and move once into a vector of the right
/// size.
class ValueBuilder {
 public:
  explicit ValueBuilder(const ParseRequest& request) : request_(request) {}

  void null(Position position) { next_slot(position); }
  void boolean(bool flag, Position position) {
    Value& value = next_slot(position);
    value.kind_ = Kind::kBoolean;
    value.flag_ = flag;
  }
  /// `kind` is a number or a string.
  void text(Kind kind, std::string_view text, Position position) {
    Value& value = next_slot(position);
    std::construct_at(&value.text_, text);
    value.kind_ = kind;
  }
  void key(std::string_view key, Position position) {
    top_->members.emplace_back(KeyedMember{.key = key, .position = position});
  }
  /// `kind` is an array or an object.
  void open(Kind kind, Position position);
  void close();

  Document finish() { return std::move(document_); }

 private:
  // Converts to a `Member` in place, where a braced temporary would be built and then moved.
  struct KeyedMember {
    std::string_view key;
    Position position;

    explicit operator Member() const {
      return {.key = std::string(key), .value = {}, .position = position};
    }
  };

  struct Level {
    Kind kind = Kind::kArray;
    Position position;
    std::vector<Value> items;
    std::vector<Member> members;
  };

  Value& next_slot(Position position) {
    Value* slot = &document_.root;
    if (top_ != nullptr) {
      slot =
          top_->kind == Kind::kObject ? &top_->members.back().value : &top_->items.emplace_back();
    }
    slot->position_ = position;
    return *slot;
  }
  void check_keys(const std::vector<Member>& members);
  [[nodiscard]] std::string pointer_to_open_value() const;

  ParseRequest request_;
  Document document_;
  std::vector<Level> levels_;  ///< Those from `depth_` on are spare.
  std::size_t depth_ = 0;
  Level* top_ = nullptr;
};

}  // namespace semproof
