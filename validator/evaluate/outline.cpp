#include "validator/evaluate/outline.h"

#include <algorithm>

#include "validator/evaluate/evaluator.h"

namespace semproof::evaluate {
namespace {

using schema::Keywords;
using schema::Node;
using schema::Nodes;
using schema::Types;

constexpr int kNodeBudget = 200;

Types types_of_listed(std::span<const Value> values) {
  Types types = 0;
  for (const Value& value : values) {
    types |= value.is_number() ? schema::kNumberType : type_of(value, schema::Dialect::k2020);
  }
  return types;
}

Types types_within(const Node& node, int& budget) {
  if (--budget < 0) {
    return schema::kAllTypes;
  }
  const Keywords& keywords = node.keywords();
  Types types = keywords.types;
  if (keywords.constant != nullptr) {
    types &= types_of_listed({keywords.constant, 1});
  }
  if (keywords.enumeration != nullptr) {
    types &= types_of_listed(keywords.enumeration->items());
  }
  for (const Nodes parts : {keywords.references, keywords.all_of}) {
    for (const Node* part : parts) {
      types &= types_within(*part, budget);
    }
  }
  for (const Nodes branches : {keywords.any_of, keywords.one_of}) {
    Types either = branches.empty() ? schema::kAllTypes : 0;
    for (const Node* branch : branches) {
      either |= types_within(*branch, budget);
    }
    types &= either;
  }
  return types;
}

/// The shortest list that `own` finds on the node or on the schemas that it must also satisfy.
template <typename Own>
ValueList list_within(const Node& node, int& budget, const Own& own) {
  if (--budget < 0) {
    return std::nullopt;
  }
  const Keywords& keywords = node.keywords();
  ValueList best = own(keywords);
  const auto offer = [&best](ValueList other) {
    if (other && (!best || other->size() < best->size())) {
      best = std::move(other);
    }
  };
  for (const Nodes parts : {keywords.references, keywords.all_of}) {
    for (const Node* part : parts) {
      offer(list_within(*part, budget, own));
    }
  }
  for (const Nodes branches : {keywords.any_of, keywords.one_of}) {
    if (branches.empty() || best) {
      continue;
    }
    best.emplace();
    for (const Node* branch : branches) {
      const ValueList part = list_within(*branch, budget, own);
      if (!part) {
        best.reset();
        break;
      }
      best->insert(best->end(), part->begin(), part->end());
    }
  }
  return best;
}

ValueList own_values(const Keywords& keywords) {
  if (keywords.constant != nullptr) {
    return std::vector{keywords.constant};
  }
  if (keywords.enumeration == nullptr) {
    return std::nullopt;
  }
  std::vector<const Value*> values;
  for (const Value& value : keywords.enumeration->items()) {
    values.push_back(&value);
  }
  return values;
}

}  // namespace

Types admitted_types(const Node& node) {
  int budget = kNodeBudget;
  return types_within(node, budget);
}

ValueList admitted_values(const Node& node) {
  int budget = kNodeBudget;
  return list_within(node, budget, own_values);
}

ValueList admitted_member_values(const Node& node, std::string_view name) {
  int budget = kNodeBudget;
  return list_within(node, budget, [name](const Keywords& keywords) -> ValueList {
    const Node* member = keywords.object == nullptr ? nullptr : keywords.object->property(name);
    return member == nullptr ? std::nullopt : admitted_values(*member);
  });
}

std::vector<std::string_view> declared_names(const Node& node) {
  std::vector<std::string_view> names;
  std::vector<const Node*> queue = {&node};
  for (std::size_t i = 0; i < queue.size() && i < kNodeBudget; ++i) {
    Keywords keywords = queue[i]->keywords();
    if (keywords.object != nullptr) {
      for (const schema::Property& property : keywords.object->properties) {
        names.push_back(property.name);
      }
    }
    keywords.negated = nullptr;
    schema::append_in_place(keywords, queue);
  }
  return names;
}

}  // namespace semproof::evaluate
