#include "validator/document/value_builder.h"

#include <fmt/core.h>

#include <iterator>
#include <utility>

#include "validator/document/pointer.h"
#include "validator/document/repeated_keys.h"
#include "validator/document/writer.h"

namespace semproof {
namespace {

// A long buffer is handed over as it is, since a copy would double the peak of memory.
template <typename Child>
std::vector<Child> drain(std::vector<Child>& buffer) {
  constexpr std::size_t kLongBuffer = 65536;
  if (buffer.size() >= kLongBuffer) {
    return std::exchange(buffer, {});
  }
  std::vector<Child> children(std::make_move_iterator(buffer.begin()),
                              std::make_move_iterator(buffer.end()));
  buffer.clear();
  return children;
}

}  // namespace

void ValueBuilder::open(Kind kind, Position position) {
  constexpr std::size_t kUsualSize = 8;
  if (depth_ == kMaxNesting) {
    refuse_nesting(request_.name, position);
  }
  if (depth_ == levels_.size()) {
    levels_.resize(depth_ + kUsualSize);
  }
  top_ = &levels_[depth_++];
  top_->kind = kind;
  top_->position = position;
  if (kind == Kind::kObject) {
    top_->members.reserve(kUsualSize);
  } else {
    top_->items.reserve(kUsualSize);
  }
}

void ValueBuilder::close() {
  Level& level = *top_;
  if (level.members.size() > 1) {
    check_keys(level.members);
  }
  --depth_;
  top_ = depth_ == 0 ? nullptr : &levels_[depth_ - 1];
  Value& value = next_slot(level.position);
  if (level.kind == Kind::kObject) {
    std::construct_at(&value.members_, drain(level.members));
  } else {
    std::construct_at(&value.items_, drain(level.items));
  }
  value.kind_ = level.kind;
}

void ValueBuilder::check_keys(const std::vector<Member>& members) {
  const std::vector<KeyRepetition> repetitions = find_repetitions(members);
  if (repetitions.empty()) {
    return;
  }
  document_.has_repeated_keys = true;
  if (request_.repeated_keys == RepeatedKeys::kRefuse) {
    const Member& first = members[repetitions.front().first];
    const Member& second = members[repetitions.front().second];
    throw InputError({.file = std::string(request_.name),
                      .position = second.position,
                      .pointer = append_pointer(pointer_to_open_value(), second.key)},
                     fmt::format("the key {} is repeated; it first appears at line {}, column {}",
                                 abbreviate(Value::string(second.key)), first.position.line,
                                 first.position.column),
                     "remove or rename one of the two");
  }
}

std::string ValueBuilder::pointer_to_open_value() const {
  std::string pointer;
  for (std::size_t depth = 0; depth + 1 < depth_; ++depth) {
    const Level& level = levels_[depth];
    pointer = level.kind == Kind::kObject ? append_pointer(pointer, level.members.back().key)
                                          : append_pointer(pointer, level.items.size());
  }
  return pointer;
}

}  // namespace semproof
