#include "validator/schema/store.h"

#include <fmt/core.h>

#include <algorithm>
#include <new>
#include <utility>

#include "validator/base/error.h"
#include "validator/base/hash.h"
#include "validator/schema/keyword_reader.h"

namespace semproof::schema {
namespace {

using Bindings = std::map<std::string_view, Target>;

bool same_bindings(const Bindings& left, const Bindings& right) {
  return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                    [](const auto& a, const auto& b) { return a.second.value == b.second.value; });
}

}  // namespace

const Keywords& Store::build(const Node& node) {
  const auto held = lock();
  const Keywords* keywords = node.keywords_.load(std::memory_order_relaxed);
  if (keywords == nullptr) {
    keywords = &read_keywords(*this, node);
    node.keywords_.store(keywords, std::memory_order_release);
  }
  return *keywords;
}

const Node* Store::child(const Node& parent, const Value& value) {
  Resource& resource = catalog_.enter(*parent.resource_, value);
  const Scope* scope = scope_on_entering(parent, resource);
  Node*& slot = slot_of(value, scope);
  if (slot == nullptr) {
    create(slot, {&value, &resource}, scope)->parent_ = &parent;
  }
  return slot;
}

const Node* Store::referenced(const Node* from, const Resolution& resolution) {
  const Target target = resolution.target;
  const Scope* scope = from == nullptr ? nullptr : scope_on_entering(*from, *target.resource);
  Node*& slot = slot_of(*target.value, scope);
  if (slot == nullptr) {
    create(slot, target, scope)->pointer_ = keep(resolution.pointer);
  }
  return slot;
}

Node*& Store::slot_of(const Value& value, const Scope* scope) {
  const auto find = [this](const Value* source, const Scope* within) -> Node*& {
    const std::size_t mask = slots_.size() - 1;
    std::size_t index = hash_combine(0, std::hash<const Value*>()(source)) & mask;
    while (slots_[index] != nullptr &&
           (slots_[index]->source_ != source || slots_[index]->scope_ != within)) {
      index = (index + 1) & mask;
    }
    return slots_[index];
  };
  if (node_count_ * 2 >= slots_.size()) {
    const std::size_t size = std::max<std::size_t>(256, slots_.size() * 4);
    for (Node* node : std::exchange(slots_, std::vector<Node*>(size))) {
      if (node != nullptr) {
        find(node->source_, node->scope_) = node;
      }
    }
  }
  return find(&value, scope);
}

Node* Store::create(Node*& slot, Target target, const Scope* scope) {
  ++node_count_;
  return slot = new (arena_.allocate(sizeof(Node), alignof(Node)))
             Node(*target.value, *target.resource, scope);
}

const Bindings& Store::dynamic_anchors(Resource& resource) {
  if (resource.language.dialect >= Dialect::k2019) {
    catalog_.index(*resource.source);
  }
  return resource.home->dynamic_anchors;
}

const Scope* Store::scope_on_entering(const Node& from, Resource& to) {
  if (from.resource_->home == to.home) {
    return from.scope_;
  }
  Bindings bindings =
      from.scope_ != nullptr ? from.scope_->bindings : dynamic_anchors(*from.resource_);
  if (bindings.empty()) {
    return nullptr;
  }
  const Bindings& own = dynamic_anchors(to);
  bindings.insert(own.begin(), own.end());
  if (same_bindings(bindings, own)) {
    return nullptr;
  }
  for (const Scope& scope : scopes_) {
    if (same_bindings(scope.bindings, bindings)) {
      return &scope;
    }
  }
  if (scopes_.size() >= kMaxDynamicScopes) {
    throw InputError(
        from.location(),
        fmt::format("the dynamic anchors combine in more than {} ways", kMaxDynamicScopes),
        "use $anchor and $ref where no schema overrides the target");
  }
  return &scopes_.emplace_back(Scope{std::move(bindings)});
}

const Target* Store::binding(const Node& node, std::string_view name) {
  const Bindings& bindings =
      node.scope_ != nullptr ? node.scope_->bindings : dynamic_anchors(*node.resource_);
  const auto found = bindings.find(name);
  return found == bindings.end() ? nullptr : &found->second;
}

const regex::Pattern* Store::pattern(std::string_view source) {
  const regex::Pattern*& known = patterns_by_source_[source];
  if (known == nullptr) {
    known = &patterns_.emplace_back(std::string(source));
  }
  return known;
}

std::string_view Store::keep(std::string_view text) {
  if (text.empty()) {
    return {};
  }
  const std::span<char> copy = allocate<char>(text.size());
  text.copy(copy.data(), copy.size());
  return {copy.data(), copy.size()};
}

}  // namespace semproof::schema
