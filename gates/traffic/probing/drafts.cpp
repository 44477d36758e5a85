#include "gates/traffic/probing/drafts.h"

#include <array>

#include "gates/traffic/probing/samples.h"
#include "gates/traffic/session/client.h"
#include "gates/workspace/files.h"
#include "gates/workspace/roots.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/reader.h"

namespace semproof::probing {
namespace {

using openapi::Operation;
using Place = Field::Place;

constexpr std::size_t kBranches = 3;
constexpr std::size_t kOtherVariants = 2;

/// A document with the graph of its schemas.
class Side {
 public:
  explicit Side(const Description& description)
      : api_(description.api),
        graph_(
            {.dialect = description.api.dialect, .lenient = true, .loader = description.api.load}) {
  }

  [[nodiscard]] const openapi::Api& api() const { return api_; }

  const schema::Node& node(const openapi::Part& part) {
    static const Value kAnything = Value::object();
    const schema::Node& found = part.get().is_null() ? graph_.root(kAnything, "")
                                                     : graph_.root(part.document, part.pointer);
    graph_.verify(found);
    return found;
  }

 private:
  const openapi::Api& api_;
  schema::Graph graph_;
};

/// JSON if the operation takes it, else its first media type. Null if it has no body.
const std::pair<const std::string, openapi::Media>* body_of(const Operation& operation) {
  const auto& content = operation.body.content;
  const auto* json = first_of(content, [](const auto& each) {
    return traffic::media_type_of(each.first).ends_with("json");
  });
  return json != nullptr || content.empty() ? json : &*content.begin();
}

std::vector<Value> examples_of(const Value& holder) {
  std::vector<Value> examples{holder["example"]};
  for (const Member& named : holder["examples"].members()) {
    examples.push_back(named.value["value"]);
  }
  std::erase(examples, Value());
  return examples;
}

Step with_body(Step step, const std::string& type, Value body) {
  const bool is_json = (type.ends_with("json") && !type.ends_with("ndjson")) || contains(type, "*");
  if (is_json || (body.is_object() && contains(type, "form"))) {
    step.json = std::move(body);
  } else if (body.is_array()) {
    step.raw = join(mapped(body.items(), traffic::text_of), "\n") + "\n";
  } else {
    step.raw = traffic::text_of(body);
  }
  return type == "application/json" || contains(type, "*")
             ? step
             : with_header(std::move(step), "content-type", type);
}

class Drafter {
 public:
  Drafter(Side& side, const Operation& operation, const std::string& base, Sampler& sampler,
          std::size_t variant)
      : side_(side),
        operation_(operation),
        path_(base + operation.path),
        sampler_(sampler),
        variant_(variant) {}

  /// `counterpart` is the same operation in the other document, or null.
  Draft draft(Side* other, const Operation* counterpart) {
    draft_ = {
        .route = operation_.name,
        .path = path_,
        .least = {
            .location = operation_.source.location(), .method = operation_.method, .path = path_}};
    for (const auto& [key, parameter] : operation_.parameters) {
      const openapi::Parameter* changed =
          counterpart != nullptr && counterpart->parameters.contains(key)
              ? &counterpart->parameters.at(key)
              : nullptr;
      add_parameter(parameter, changed != nullptr ? &other->node(changed->schema) : nullptr);
    }
    draft_.fullest = draft_.least;
    if (const auto* body = body_of(operation_)) {
      const auto* changed = counterpart != nullptr ? body_of(*counterpart) : nullptr;
      add_body(traffic::media_type_of(body->first), body->second,
               changed != nullptr ? &other->node(changed->second.schema) : nullptr);
    }
    return std::move(draft_);
  }

 private:
  std::vector<Value> witnesses_between(const schema::Node& schema, const schema::Node* changed) {
    std::vector<Value> witnesses;
    if (changed != nullptr) {
      for (const auto& witness :
           {sampler_.only_in(schema, *changed), sampler_.only_in(*changed, schema)}) {
        if (witness) {
          witnesses.push_back(*witness);
        }
      }
    }
    return witnesses;
  }

  void add_parameter(const openapi::Parameter& parameter, const schema::Node* changed) {
    constexpr std::array<std::string_view, 3> kIgnoredHeaders{"accept", "content-type",
                                                              "authorization"};
    if (parameter.place == "cookie" ||
        (parameter.place == "header" && (holds(kIgnoredHeaders, to_lower_ascii(parameter.name)) ||
                                         traffic::is_credential(parameter.name)))) {
      return;
    }
    const schema::Node& schema = side_.node(parameter.schema);
    Field field{.place = parameter.place == "query" ? Place::kQuery : Place::kHeader,
                .key = parameter.name,
                .name = parameter.name,
                .value = sampler_.sample(schema, parameter.name, {})};
    sampler_.describe(schema, "", field);
    if (const std::vector<Value> examples = examples_of(parameter.source.get());
        !examples.empty()) {
      field.value = examples.front();
      append(field.choices, examples);
    }
    append(field.edges, witnesses_between(schema, changed));
    if (!parameter.explode) {
      field.separator = parameter.style == "pipeDelimited"
                            ? "|"
                            : (parameter.style == "spaceDelimited" ? " " : ",");
    }
    if (parameter.place == "path") {
      add_path_variable(std::move(field));
      return;
    }
    if (parameter.required) {
      draft_.least = with(std::move(draft_.least), field, field.value);
    }
    draft_.fields.push_back(std::move(field));
  }

  void add_path_variable(Field field) {
    const std::string variable = "{" + field.name + "}";
    const std::vector<std::string_view> segments = split(path_, '/');
    const auto whole = std::find(segments.begin(), segments.end(), variable);
    draft_.least.path =
        replace_all(draft_.least.path, variable, percent_encode(traffic::text_of(field.value)));
    if (whole != segments.end()) {
      field.place = Place::kPath;
      field.key = std::to_string(whole - segments.begin());
      draft_.fields.push_back(std::move(field));
    }
  }

  void add_body(const std::string& type, const openapi::Media& media, const schema::Node* changed) {
    const schema::Node& schema = side_.node(media.schema);
    const Step bare = draft_.least;
    const auto request_for = [&](Sampler::Wish wish) {
      return with_body(bare, type, sampler_.sample(schema, "", wish));
    };
    draft_.least = request_for({.variant = variant_});
    draft_.fullest = request_for({.is_full = true, .variant = variant_});
    for (Value& example : examples_of(media.source.get())) {
      draft_.examples.push_back(with_body(bare, type, std::move(example)));
    }
    for (std::size_t more = 1; more <= kOtherVariants; ++more) {
      draft_.examples.push_back(request_for({.is_full = true, .variant = variant_ + more}));
    }
    for (std::size_t branch = 1; branch < kBranches; ++branch) {
      if (Step other = request_for({true, variant_, branch}); other.json != draft_.fullest.json) {
        draft_.examples.push_back(std::move(other));
      }
    }
    for (Value& witness : witnesses_between(schema, changed)) {
      draft_.alternatives.push_back(with_body(bare, type, std::move(witness)));
    }
    for (Field& field : fields_of({.json = draft_.fullest.json})) {
      sampler_.describe(schema, field.key, field);
      draft_.fields.push_back(std::move(field));
    }
  }

  Side& side_;
  const Operation& operation_;
  std::string path_;
  Sampler& sampler_;
  std::size_t variant_;
  Draft draft_;
};

}  // namespace

Description Description::read(const std::string& path, const std::string& root) {
  Roots roots;
  if (!root.empty()) {
    roots.add(root);
  }
  roots.add_with_repository(parent_path(path));
  const schema::Loader load =
      [roots](const schema::Request& request) -> std::shared_ptr<const Document> {
    if (!is_file(request.path)) {
      return nullptr;
    }
    roots.require(request.path, request.referrer);
    return std::make_shared<const Document>(load_document(request.path));
  };
  return {openapi::read_api(std::make_shared<const Document>(load_document(path)), load), load};
}

std::string base_path_of(const std::vector<Step>& steps, const openapi::Api& api) {
  std::optional<std::string> shortest;
  for (const Step& step : steps) {
    for (std::size_t at = 0; at < step.path.size(); at = step.path.find('/', at + 1)) {
      const bool fits = any_of(api.operations, [&](const auto& entry) {
        const Operation& operation = entry.second;
        return operation.method == step.method && !operation.path.starts_with("/{") &&
               openapi::fits_template(operation.path, step.path.substr(at));
      });
      if (fits && (!shortest || at < shortest->size())) {
        shortest = step.path.substr(0, at);
      }
    }
  }
  const bool is_shared =
      shortest && all_of(steps, [&](const Step& each) { return is_below(each.path, *shortest); });
  return is_shared ? *shortest : "";
}

std::vector<Draft> draft_requests(const Description* before, const Description* after,
                                  const std::string& base, std::uint64_t seed) {
  std::vector<Side> sides;
  sides.reserve(2);
  for (const Description* description : {before, after}) {
    if (description != nullptr) {
      sides.emplace_back(*description);
    }
  }
  Sampler sampler;
  std::vector<Draft> drafts;
  for (Side& side : sides) {
    const bool is_first = &side == &sides.front();
    Side& other = is_first ? sides.back() : sides.front();
    for (const auto& [key, operation] : side.api().operations) {
      const auto shared = other.api().operations.find(key);
      const Operation* counterpart =
          &other != &side && shared != other.api().operations.end() ? &shared->second : nullptr;
      if (operation.is_served() && (is_first || counterpart == nullptr)) {
        // The first variant has the document's examples and each enum's first value.
        drafts.push_back(
            Drafter(side, operation, base, sampler, (seed + 59) % 60).draft(&other, counterpart));
      }
    }
  }
  return drafts;
}

}  // namespace semproof::probing
