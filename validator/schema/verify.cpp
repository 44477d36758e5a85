#include "validator/schema/verify.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory_resource>
#include <unordered_map>

#include "validator/base/error.h"
#include "validator/document/writer.h"
#include "validator/schema/store.h"

namespace semproof::schema {
namespace {

/// Most schemas lead nowhere and have no pattern, so there is nothing to remember of them.
bool is_plain_leaf(const Keywords& keywords) {
  return keywords.object == nullptr && keywords.array == nullptr && keywords.references.empty() &&
         keywords.all_of.empty() && keywords.any_of.empty() && keywords.one_of.empty() &&
         keywords.negated == nullptr && keywords.condition == nullptr &&
         (keywords.string == nullptr || keywords.string->pattern == nullptr);
}

/// Searches depth first along the edges that stay on the same value, where a cycle never ends.
/// Each subschema for a part of the value starts a search of its own.
class Verifier {
 public:
  std::vector<Warning> run(const Node& root, std::optional<InputError>* endless) {
    search(root);
    endless_ = endless;
    while (!starts_.empty()) {
      const Node* start = starts_.back();
      starts_.pop_back();
      search(*start);
    }
    for (const auto& [node, open] : is_open_) {
      Store::set_verified(*node);
    }
    return std::move(warnings_);
  }

 private:
  struct Frame {
    const Node* node;
    bool* is_open;
    std::size_t edges_below;
  };

  void search(const Node& start) {
    enter(start);
    while (!path_.empty()) {
      if (edges_.size() == path_.back().edges_below) {
        *path_.back().is_open = false;
        path_.pop_back();
      } else {
        const Node* next = edges_.back();
        edges_.pop_back();
        enter(*next);
      }
    }
  }

  void enter(const Node& node) {
    if (Store::is_verified(node)) {
      return;
    }
    const Keywords& keywords = node.keywords();
    if (is_plain_leaf(keywords)) {
      return;
    }
    const auto [entry, is_new] = is_open_.emplace(&node, true);
    if (!is_new) {
      if (entry->second) {
        refuse_cycle(node);
      }
      return;
    }
    path_.push_back({&node, &entry->second, edges_.size()});
    append_in_place(keywords, edges_);
    append_nested(keywords, starts_);
    if (keywords.string != nullptr && keywords.string->pattern != nullptr) {
      check(*keywords.string->pattern, node, "pattern");
    }
    if (keywords.object != nullptr) {
      for (const PatternProperty& property : keywords.object->pattern_properties) {
        check(*property.pattern, node, "patternProperties");
      }
    }
  }

  void check(const regex::Pattern& pattern, const Node& node, std::string_view keyword) {
    if (!pattern.valid()) {
      warnings_.push_back({Warning::Cause::kInvalidPattern, node.location(keyword),
                           fmt::format("the pattern {} is not a regular expression: {}",
                                       quote(pattern.source()), pattern.problem())});
    }
  }

  void refuse_cycle(const Node& start) {
    constexpr std::size_t kShownSteps = 6;
    const auto first = std::find_if(path_.begin(), path_.end(),
                                    [&](const Frame& frame) { return frame.node == &start; });
    const auto name = [&](const Node& node) {
      return (node.file() == start.file() ? "" : node.file()) + "#" + node.pointer();
    };
    std::string steps;
    const Node* last_reference = &start;
    for (auto frame = first; frame != path_.end(); ++frame) {
      if (const auto shown = static_cast<std::size_t>(frame - first); shown <= kShownSteps) {
        steps += (shown < kShownSteps ? name(*frame->node) : "...") + " -> ";
      }
      last_reference = frame->node->keywords().references.empty() ? last_reference : frame->node;
    }
    const InputError error(
        last_reference->location("$ref"),
        fmt::format("endless $ref: {}{} never reaches a part of the value", steps, name(start)),
        "a schema may refer to itself only under a keyword such as properties or items");
    const bool only_references = std::all_of(first, path_.end(), [](const Frame& frame) {
      return !frame.node->keywords().references.empty();
    });
    if (endless_ == nullptr || only_references) {
      throw InputError(error);
    }
    warnings_.push_back({Warning::Cause::kMalformed, error.location(), error.cause()});
    *endless_ = error;
  }

  std::pmr::monotonic_buffer_resource arena_;
  std::pmr::unordered_map<const Node*, bool> is_open_{&arena_};
  std::vector<const Node*> starts_;
  std::vector<const Node*> edges_;
  std::vector<Frame> path_;
  std::vector<Warning> warnings_;
  std::optional<InputError>* endless_ = nullptr;
};

}  // namespace

std::vector<Warning> verify_reachable(const Node& root, std::optional<InputError>* endless) {
  return Verifier().run(root, endless);
}

}  // namespace semproof::schema
