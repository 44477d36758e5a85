#include "gates/traffic/comparison/body_path.h"

#include "validator/document/pointer.h"

namespace semproof::traffic {
namespace {

BodyPath below(const BodyPath& parent, BodyPath::Step step) {
  BodyPath path = parent;
  path.parent = &parent;
  path.step = step;
  path.thing = {};
  path.sums_up_batch = false;
  path.starts_guess = false;
  return path;
}

std::string place_of(const BodyPath& path) {
  if (path.parent == nullptr) {
    return "";
  }
  const std::string above = place_of(*path.parent);
  return path.step == BodyPath::Step::kItem ? append_pointer(above, path.index)
                                            : append_pointer(above, path.key);
}

}  // namespace

BodyPath BodyPath::member(std::string_view member_key) const {
  BodyPath path = below(*this, Step::kMember);
  path.key = path.name = member_key;
  path.collection = in_thing ? member_key : collection;
  path.in_error = in_error || member_key == "error" || member_key == "errors";
  path.sums_up_batch = sums_up_batch && member_key == "success";
  return path;
}

BodyPath BodyPath::item(std::size_t item_index) const {
  BodyPath path = below(*this, Step::kItem);
  path.index = item_index;
  return path;
}

BodyPath BodyPath::entry(std::string_view entry_key) const {
  BodyPath path = below(*this, Step::kEntry);
  path.key = entry_key;
  return path;
}

std::string BodyPath::pointer() const {
  if (parent == nullptr) {
    return "";
  }
  return step == Step::kMember ? append_pointer(parent->pointer(), key) : parent->pointer() + "/*";
}

Difference BodyPath::here() const {
  Difference difference{.pointer = pointer(), .what = std::string(name), .place = place_of(*this)};
  for (const BodyPath* path = this; path->parent != nullptr; path = path->parent) {
    if (path->starts_guess) {
      difference.topics.push_back({Topic::Kind::kOrder, path->parent->pointer()});
    }
  }
  return difference;
}

}  // namespace semproof::traffic
