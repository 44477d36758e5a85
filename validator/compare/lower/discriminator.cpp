#include "validator/compare/lower/discriminator.h"

#include <unordered_set>

#include "validator/base/sequence.h"

namespace semproof::compare {
namespace {

/// Up to this many nodes, searching the list is quicker than keeping a set.
constexpr std::size_t kFewNodes = 32;

std::string_view own_selector(const schema::Node& schema) {
  return schema.source()["discriminator"]["propertyName"].as_string();
}

std::string_view inherited_selector(const schema::Node& schema) {
  std::vector<const schema::Node*> parts{&schema};
  add_parts(parts);
  for (const schema::Node* part : parts) {
    if (!own_selector(*part).empty()) {
      return own_selector(*part);
    }
  }
  return {};
}

}  // namespace

void add_parts(std::vector<const schema::Node*>& nodes) {
  std::unordered_set<const schema::Node*> seen;
  for (std::size_t next = 0; next < nodes.size(); ++next) {
    const schema::Keywords& keywords = nodes[next]->keywords();
    for (const schema::Nodes parts : {keywords.references, keywords.all_of}) {
      for (const schema::Node* part : parts) {
        if (nodes.size() > kFewNodes && seen.empty()) {
          seen.insert(nodes.begin(), nodes.end());
        }
        if (seen.empty() ? !holds(nodes, part) : seen.insert(part).second) {
          nodes.push_back(part);
        }
      }
    }
  }
}

std::string_view selector_of(const schema::Node& schema) {
  const schema::Keywords& keywords = schema.keywords();
  const schema::Nodes branches = keywords.one_of.empty() ? keywords.any_of : keywords.one_of;
  if (const std::string_view own = own_selector(schema); !own.empty() || branches.empty()) {
    return own;
  }
  const std::string_view first = inherited_selector(*branches.front());
  const auto agrees = [first](const schema::Node* branch) {
    return inherited_selector(*branch) == first;
  };
  return !first.empty() && all_of(branches, agrees) ? first : std::string_view();
}

}  // namespace semproof::compare
