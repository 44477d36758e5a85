#include "validator/compare/polish.h"

#include <optional>
#include <vector>

#include "validator/base/sequence.h"
#include "validator/evaluate/evaluate.h"
#include "validator/format/format.h"

namespace semproof::compare {
namespace {

using Nodes = std::vector<const schema::Node*>;

constexpr std::size_t kMaxSchemasPerValue = 64;
constexpr unsigned kMaxTrials = 64;
/// A longer example would bury what the witness is there to show.
constexpr std::size_t kMaxHintBytes = 60;

Nodes with_parts(Nodes nodes) {
  for (std::size_t next = 0; next < nodes.size() && nodes.size() < kMaxSchemasPerValue; ++next) {
    const schema::Keywords& keywords = nodes[next]->keywords();
    for (const auto parts :
         {keywords.references, keywords.all_of, keywords.any_of, keywords.one_of}) {
      append(nodes, parts);
    }
  }
  return nodes;
}

Nodes of_member(const Nodes& nodes, std::string_view name) {
  Nodes found;
  for (const schema::Node* node : nodes) {
    if (const schema::ObjectKeywords* object = node->keywords().object) {
      const schema::Node* declared = object->property(name);
      found.push_back(declared != nullptr ? declared : object->additional);
    }
  }
  std::erase(found, nullptr);
  return found;
}

Nodes of_item(const Nodes& nodes, std::size_t index) {
  Nodes found;
  for (const schema::Node* node : nodes) {
    if (const schema::ArrayKeywords* array = node->keywords().array) {
      found.push_back(index < array->prefix.size() ? array->prefix[index] : array->rest);
    }
  }
  std::erase(found, nullptr);
  return found;
}

/// The first suggestion of this kind that its own schema accepts, format included.
std::optional<Value> hint_for(const Nodes& nodes, Kind kind) {
  for (const schema::Node* node : nodes) {
    const Value& source = node->source();
    const auto fits = [&](const Value& hint) {
      return hint.kind() == kind && hint.as_string().size() <= kMaxHintBytes &&
             evaluate::validate(*node, hint, {.assert_formats = true}) ==
                 evaluate::Validity::kValid;
    };
    const std::span<const Value> examples = source["examples"].items();
    if (const Value* example = first_of(examples, fits)) {
      return *example;
    }
    for (const std::string_view keyword : {"example", "default"}) {
      if (fits(source[keyword])) {
        return source[keyword];
      }
    }
    for (const std::string_view sample : format::samples(node->keywords().format)) {
      if (Value hint = Value::string(std::string(sample)); fits(hint)) {
        return hint;
      }
    }
  }
  return std::nullopt;
}

class Polisher {
 public:
  Polisher(Constant witness, Literal goal, Constants& constants, Interpreter& interpreter)
      : witness_(witness), goal_(goal), constants_(constants), interpreter_(interpreter) {}

  Constant run(const schema::Node& model) {
    collect(witness_, {&model});
    std::vector<std::size_t> hinted;
    for (std::size_t leaf = 0; leaf < chosen_.size(); ++leaf) {
      if (hints_[leaf] != chosen_[leaf]) {
        hinted.push_back(leaf);
      }
    }
    adopt(hinted);
    return best_;
  }

 private:
  void collect(Constant value, const Nodes& schemas) {
    const Nodes nodes = with_parts(schemas);
    const Kind kind = constants_.kind(value);
    if (kind == Kind::kObject) {
      for (const Field field : constants_.fields(value)) {
        collect(field.value, of_member(nodes, constants_.text(field.name)));
      }
    } else if (kind == Kind::kArray) {
      std::size_t index = 0;
      for (const Constant item : constants_.items(value)) {
        collect(item, of_item(nodes, index++));
      }
    } else {
      const std::optional<Value> hint = kind == Kind::kNull ? std::nullopt : hint_for(nodes, kind);
      chosen_.push_back(value);
      hints_.push_back(hint ? constants_.of(*hint) : value);
    }
  }

  Constant rebuild(Constant value, std::size_t& leaf) {
    if (constants_.kind(value) == Kind::kObject) {
      return constants_.of_fields(mapped(constants_.fields(value), [&](Field field) {
        return Field{field.name, rebuild(field.value, leaf)};
      }));
    }
    if (constants_.kind(value) == Kind::kArray) {
      return constants_.of_items(
          mapped(constants_.items(value), [&](Constant item) { return rebuild(item, leaf); }));
    }
    return chosen_[leaf++];
  }

  /// Takes all these hints if the result is still a member, and otherwise tries each half.
  void adopt(std::span<const std::size_t> leaves) {
    if (leaves.empty() || ++trials_ > kMaxTrials) {
      return;
    }
    const auto swap_in = [&] {
      for (const std::size_t leaf : leaves) {
        std::swap(chosen_[leaf], hints_[leaf]);
      }
    };
    swap_in();
    std::size_t first = 0;
    if (const Constant trial = rebuild(witness_, first); interpreter_.holds(goal_, trial)) {
      best_ = trial;
      return;
    }
    swap_in();
    if (leaves.size() > 1) {
      adopt(leaves.first(leaves.size() / 2));
      adopt(leaves.subspan(leaves.size() / 2));
    }
  }

  Constant witness_;
  Constant best_ = witness_;
  Literal goal_;
  Constants& constants_;
  Interpreter& interpreter_;
  std::vector<Constant> chosen_;  ///< For each scalar, in order.
  std::vector<Constant> hints_;
  unsigned trials_ = 0;
};

}  // namespace

Constant polish(Constant witness, Literal goal, const schema::Node& model, Constants& constants,
                Interpreter& interpreter) {
  return Polisher(witness, goal, constants, interpreter).run(model);
}

}  // namespace semproof::compare
