#pragma once

// The nodes of a Graph and the memory behind them. Internal.
//
// A dynamic reference leads to the outermost resource on the way to it that declares its anchor.
// All that matters of that way is which schema each anchor name is bound to, so a node is made per
// subschema and set of bindings, and a dynamic reference then has one target like any other.

#include <deque>
#include <map>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "validator/regex/pattern.h"
#include "validator/schema/catalog.h"
#include "validator/schema/node.h"

namespace semproof::schema {

/// Distinct sets of dynamic bindings in one Graph. Each may multiply its nodes.
inline constexpr std::size_t kMaxDynamicScopes = 1000;

/// The dynamic anchors in force. A node without a Scope has just those of its own resource.
struct Scope {
  std::map<std::string_view, Target> bindings;
};

class Store {
 public:
  explicit Store(Options options) : catalog_(*this, std::move(options)) {}

  /// Takes the lock; every other member needs it held.
  const Keywords& build(const Node& node);
  [[nodiscard]] std::unique_lock<std::mutex> lock() const { return std::unique_lock(mutex_); }

  Catalog& catalog() { return catalog_; }
  static Resource& resource_of(const Node& node) { return *node.resource_; }

  /// The node of a subschema that `parent` holds.
  const Node* child(const Node& parent, const Value& value);
  /// The node that a reference in `from` leads to. `from` is null for a root.
  const Node* referenced(const Node* from, const Resolution& resolution);
  /// What a dynamic anchor's name is bound to at `node`; null if it is unbound.
  const Target* binding(const Node& node, std::string_view name);

  const regex::Pattern* pattern(std::string_view source);
  std::string_view keep(std::string_view text);

  /// Default-initialised values that last as long as the Store.
  template <typename T>
  std::span<T> allocate(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<T>);
    T* first = std::pmr::polymorphic_allocator<T>(&arena_).allocate(count);
    std::uninitialized_value_construct_n(first, count);
    return {first, count};
  }

  /// For `Graph::verify`.
  static bool is_verified(const Node& node) { return node.verified_.load(); }
  static void set_verified(const Node& node) { node.verified_.store(true); }

 private:
  Node*& slot_of(const Value& value, const Scope* scope);
  Node* create(Node*& slot, Target target, const Scope* scope);
  const Scope* scope_on_entering(const Node& from, Resource& to);
  const std::map<std::string_view, Target>& dynamic_anchors(Resource& resource);

  mutable std::mutex mutex_;
  Catalog catalog_;
  std::pmr::monotonic_buffer_resource arena_;
  std::vector<Node*> slots_;  ///< An open-addressed table by source and scope.
  std::size_t node_count_ = 0;
  std::deque<Scope> scopes_;
  std::deque<regex::Pattern> patterns_;
  std::unordered_map<std::string_view, const regex::Pattern*> patterns_by_source_;
};

}  // namespace semproof::schema
