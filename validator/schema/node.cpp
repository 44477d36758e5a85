#include "validator/schema/node.h"

#include <unordered_set>

#include <algorithm>
#include <functional>

#include "validator/document/pointer.h"
#include "validator/schema/store.h"
#include "validator/schema/uri.h"

namespace semproof::schema {
namespace {

/// Puts the way from `from` to `target`, of at most `depth` steps, in front of `pointer`.
bool prepend_way(const Value& from, const Value& target, std::size_t depth, std::string& pointer) {
  if (&from == &target) {
    return true;
  }
  if (depth == 0) {
    return false;
  }
  std::span<const Member> members = from.members();
  if (depth == 1) {
    // Members lie in a row, so only the one at the target's address can be it.
    const auto at = std::partition_point(members.begin(), members.end(), [&](const Member& member) {
      return std::less()(&member.value, &target);
    });
    members = {at, at == members.end() ? at : at + 1};
  }
  for (const Member& member : members) {
    if (prepend_way(member.value, target, depth - 1, pointer)) {
      pointer.insert(0, append_pointer("", member.key));
      return true;
    }
  }
  const std::span<const Value> items = from.items();
  std::size_t first = 0;
  std::size_t end = items.size();
  if (depth == 1) {
    first = std::partition_point(items.begin(), items.end(),
                                 [&](const Value& item) { return std::less()(&item, &target); }) -
            items.begin();
    end = std::min(first + 1, end);
  }
  for (std::size_t i = first; i < end; ++i) {
    if (prepend_way(items[i], target, depth - 1, pointer)) {
      pointer.insert(0, append_pointer("", i));
      return true;
    }
  }
  return false;
}

constexpr std::size_t kAnyDepth = std::numeric_limits<std::size_t>::max();

void append(const Node* node, std::vector<const Node*>& out) {
  if (node != nullptr) {
    out.push_back(node);
  }
}

}  // namespace

const Keywords& Node::build() const { return resource_->store->build(*this); }

const Value& Node::document() const { return *resource_->source->root; }

Dialect Node::dialect() const { return resource_->language.dialect; }

const std::string& Node::file() const { return resource_->source->file; }

std::string Node::pointer() const {
  std::string pointer;
  const Node* node = this;
  for (; node->parent_ != nullptr; node = node->parent_) {
    prepend_way(node->parent_->source(), node->source(), 2, pointer);
  }
  if (node->pointer_.empty()) {
    prepend_way(document(), node->source(), kAnyDepth, pointer);
  }
  return pointer.insert(0, node->pointer_);
}

Location Node::location() const { return {file(), position(), pointer()}; }

Location Node::location(std::string_view keyword) const {
  for (const Member& member : source_->members()) {
    if (member.key == keyword) {
      return {file(), member.position, append_pointer(pointer(), keyword)};
    }
  }
  return location();
}

std::string Node::uri() const {
  std::string outside;
  prepend_way(document(), *resource_->home->root, kAnyDepth, outside);
  return resource_->uri + "#" + fragment_from_pointer(pointer().substr(outside.size()));
}

void append_in_place(const Keywords& keywords, std::vector<const Node*>& out) {
  for (const Nodes nodes :
       {keywords.references, keywords.all_of, keywords.any_of, keywords.one_of}) {
    for (const Node* node : nodes) {
      out.push_back(node);
    }
  }
  for (const Node* node :
       {keywords.negated, keywords.condition, keywords.then, keywords.otherwise}) {
    append(node, out);
  }
  if (keywords.object != nullptr) {
    for (const Dependency& dependency : keywords.object->dependencies) {
      append(dependency.schema, out);
    }
  }
}

void append_nested(const Keywords& keywords, std::vector<const Node*>& out) {
  if (const ArrayKeywords* array = keywords.array) {
    out.insert(out.end(), array->prefix.begin(), array->prefix.end());
    for (const Node* node : {array->rest, array->contains, array->unevaluated}) {
      append(node, out);
    }
  }
  if (const ObjectKeywords* object = keywords.object) {
    for (const Property& property : object->properties) {
      out.push_back(property.schema);
    }
    for (const PatternProperty& property : object->pattern_properties) {
      out.push_back(property.schema);
    }
    for (const Node* node : {object->additional, object->names, object->unevaluated}) {
      append(node, out);
    }
  }
}

std::vector<const Node*> reachable_from(const Node& root) {
  std::vector<const Node*> reached;
  std::unordered_set<const Node*> seen;
  for (std::vector<const Node*> pending{&root}; !pending.empty();) {
    const Node* node = pending.back();
    pending.pop_back();
    if (seen.insert(node).second) {
      reached.push_back(node);
      append_in_place(node->keywords(), pending);
      append_nested(node->keywords(), pending);
    }
  }
  return reached;
}

}  // namespace semproof::schema
