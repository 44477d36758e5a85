#include "validator/causes/shape.h"

#include <unordered_set>
#include <utility>

#include "validator/base/sequence.h"
#include "validator/compare/lower/discriminator.h"
#include "validator/evaluate/outline.h"
#include "validator/regex/pattern.h"

namespace semproof::causes {
namespace {

/// Past this many, a union of unions is left closed.
constexpr std::size_t kMaxOpenedAlternatives = 5000;

bool has_structure(const schema::Node* node) {
  const schema::Keywords& keywords = node->keywords();
  return keywords.number != nullptr || keywords.string != nullptr || keywords.array != nullptr ||
         keywords.object != nullptr || keywords.condition != nullptr;
}

bool has_union(const schema::Node* node) {
  return !node->keywords().any_of.empty() || !node->keywords().one_of.empty();
}

bool has_substance(const schema::Node* node) {
  const schema::Keywords& keywords = node->keywords();
  return has_structure(node) || has_union(node) || keywords.types != schema::kAllTypes ||
         keywords.constant != nullptr || keywords.enumeration != nullptr ||
         keywords.negated != nullptr || !keywords.opaque.empty();
}

void open_unions(const Shape& shape, std::vector<Shape>& alternatives, unsigned depth) {
  for (const schema::Node* node : shape.nodes()) {
    for (const schema::Nodes branches : {node->keywords().any_of, node->keywords().one_of}) {
      for (const schema::Node* branch : branches) {
        Shape inner({branch});
        if (inner.is_bare_union() && depth < 8 && alternatives.size() < kMaxOpenedAlternatives) {
          open_unions(inner, alternatives, depth + 1);
        } else {
          alternatives.push_back(std::move(inner));
        }
      }
    }
  }
}

template <typename Collect>
std::vector<std::string_view> distinct_names(const NodeList& nodes, Collect collect) {
  std::vector<std::string_view> names;
  std::size_t sources = 0;
  for (const schema::Node* node : nodes) {
    if (const schema::ObjectKeywords* object = node->keywords().object) {
      append(names, collect(*object));
      ++sources;
    }
  }
  if (sources > 1) {
    std::unordered_set<std::string_view> seen;
    std::erase_if(names, [&](std::string_view name) { return !seen.insert(name).second; });
  }
  return names;
}

}  // namespace

Shape::Shape(NodeList heads) : heads_(std::move(heads)) {
  std::erase(heads_, nullptr);
  nodes_ = heads_;
  compare::add_parts(nodes_);
}

NodeList Shape::substance() const {
  NodeList found = nodes_;
  std::erase_if(found, [](const schema::Node* node) { return !has_substance(node); });
  return found;
}

const schema::Node& Shape::first_of_substance() const {
  const auto* found = first_of(nodes_, has_substance);
  return found == nullptr ? *heads_.front() : **found;
}

NodeList Shape::closure() const {
  NodeList found;
  NodeList pending = heads_;
  std::unordered_set<const schema::Node*> seen;
  for (std::size_t next = 0; next < pending.size(); ++next) {  // NOLINT(modernize-loop-convert)
    if (const schema::Node* node = pending[next]; seen.insert(node).second) {
      found.push_back(node);
      schema::append_in_place(node->keywords(), pending);
    }
  }
  return found;
}

NodeList Shape::declaring() const {
  NodeList found;
  NodeList pending = heads_;
  std::unordered_set<const schema::Node*> seen{nullptr};
  while (!pending.empty()) {
    const schema::Node* node = pending.back();
    pending.pop_back();
    if (seen.insert(node).second) {
      found.push_back(node);
      const schema::Keywords& keywords = node->keywords();
      for (const schema::Nodes parts :
           {keywords.references, keywords.all_of, keywords.any_of, keywords.one_of}) {
        pending.insert(pending.end(), parts.begin(), parts.end());
      }
      pending.insert(pending.end(), {keywords.then, keywords.otherwise});
    }
  }
  return found;
}

schema::Types Shape::types() const {
  schema::Types types = schema::kAllTypes;
  for (const schema::Node* head : heads_) {
    types &= evaluate::admitted_types(*head);
  }
  const auto refuses_all = [](const schema::Node* node) {
    const schema::Node* negated = node->keywords().negated;
    return negated != nullptr && Shape({negated}).substance().empty();
  };
  return any_of(nodes_, refuses_all) ? 0 : types;
}

std::vector<Shape> Shape::alternatives() const {
  std::vector<Shape> found;
  open_unions(*this, found, 0);
  return found;
}

bool Shape::is_bare_union() const {
  return count_of(nodes_, has_union) == 1 && !any_of(nodes_, has_structure);
}

std::vector<std::string_view> Shape::declared() const {
  return distinct_names(nodes_, [](const schema::ObjectKeywords& object) {
    return mapped(object.properties, [](const schema::Property& entry) { return entry.name; });
  });
}

std::vector<std::string_view> Shape::required() const {
  return distinct_names(nodes_,
                        [](const schema::ObjectKeywords& object) { return object.required; });
}

const schema::Node* Shape::declaration(std::string_view name) const {
  for (const schema::Node* node : nodes_) {
    const schema::ObjectKeywords* object = node->keywords().object;
    if (const schema::Node* found = object == nullptr ? nullptr : object->property(name)) {
      return found;
    }
  }
  return nullptr;
}

Shape Shape::member(std::string_view name) const {
  NodeList declared;
  NodeList others;
  for (const schema::Node* node : nodes_) {
    const schema::ObjectKeywords* object = node->keywords().object;
    if (object == nullptr) {
      continue;
    }
    declared.push_back(object->property(name));
    bool claimed = declared.back() != nullptr;
    for (const schema::PatternProperty& entry : object->pattern_properties) {
      if (entry.pattern->matches(name) == regex::Match::kYes) {
        others.push_back(entry.schema);
        claimed = true;
      }
    }
    if (!claimed) {
      others.push_back(object->additional);
    }
  }
  append(declared, others);
  return Shape(std::move(declared));
}

Shape Shape::other_members() const {
  NodeList found;
  for (const schema::Node* node : nodes_) {
    if (const schema::ObjectKeywords* object = node->keywords().object) {
      found.push_back(object->additional != nullptr ? object->additional : object->unevaluated);
    }
  }
  return Shape(std::move(found));
}

Shape Shape::item(std::size_t index) const {
  NodeList found;
  NodeList unevaluated;
  for (const schema::Node* node : nodes_) {
    if (const schema::ArrayKeywords* array = node->keywords().array) {
      found.push_back(index < array->prefix.size() ? array->prefix[index] : array->rest);
      unevaluated.push_back(array->unevaluated);
    }
  }
  std::erase(found, nullptr);
  return Shape(found.empty() ? unevaluated : found);
}

std::size_t Shape::prefix_length() const {
  std::size_t length = 0;
  for (const schema::Node* node : nodes_) {
    if (const schema::ArrayKeywords* array = node->keywords().array) {
      length = std::max(length, array->prefix.size());
    }
  }
  return length;
}

const schema::Node* Shape::holder(std::string_view key) const {
  const auto* found =
      first_of(nodes_, [key](const schema::Node* node) { return node->source().find(key); });
  return found == nullptr ? nullptr : *found;
}

std::string_view Shape::selector() const {
  for (const schema::Node* node : nodes_) {
    if (const std::string_view name = compare::selector_of(*node); !name.empty()) {
      return name;
    }
  }
  return {};
}

Value Shape::lifecycle() const {
  Value marks;
  for (const std::string_view key : {"deprecated", "x-sunset", "x-stability-level"}) {
    if (const schema::Node* node = holder(key)) {
      marks.set(key, node->source()[key]);
    }
  }
  return marks;
}

NodeList with_objects(NodeList nodes, const NodeList& more) {
  std::copy_if(more.begin(), more.end(), std::back_inserter(nodes),
               [](const schema::Node* node) { return node->keywords().object != nullptr; });
  return nodes;
}

std::string_view referenced_name(const schema::Node& node) {
  const std::string_view reference = node.source()["$ref"].as_string();
  return reference.substr(reference.find_last_of("/#") + 1);
}

}  // namespace semproof::causes
