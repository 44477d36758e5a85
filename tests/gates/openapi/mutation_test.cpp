// Changes each position of an API description in turn, and demands that the change is noticed.
// It may pass as cosmetic only if it is on the closed list below, or if a search of its own proves
// every schema equal.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>

#include "gates/contracts/openapi/openapi.h"
#include "tests/support/places.h"
#include "tests/support/sandbox.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/compare/session.h"
#include "validator/document/pointer.h"
#include "validator/document/reader.h"
#include "validator/document/writer.h"
#include "validator/schema/vocabulary.h"

namespace semproof::testing {
namespace {

using Path = std::vector<std::string>;

bool is_in(std::string_view list, std::string_view word) { return holds(words(list), word); }

struct Mutation {
  enum class Action : std::uint8_t { kAlter, kRemove, kAddField };
  Path path;
  Action action;
};

/// What a position is, by the specification's grammar.
struct Place {
  std::vector<std::string> fields;  ///< The keys on the way to it, without the user's own names.
  bool is_annotation = false;
  bool is_in_schema = false;
  bool is_name = false;  ///< Whether its own key is one of the user's.

  [[nodiscard]] std::string_view field() const {
    return fields.empty() ? "" : std::string_view(fields.back());
  }
};

Place place_of(const Value& root, const Path& path) {
  Place place;
  const Value* at = &root;
  bool holds_names = false;
  for (const std::string& key : path) {
    place.is_name = holds_names || at->is_array();
    const bool is_data = is_in("enum const default", place.field()) && place.is_in_schema;
    const bool is_extension = key.starts_with("x-") &&
                              !is_in("x-ms-paths x-nullable x-webhooks", key) &&
                              (!place.is_name || is_in("paths responses", place.field()));
    if (!place.is_name && !is_data) {
      place.fields.push_back(key);
      place.is_annotation |= is_in(
          "info tags title summary description example examples externalDocs $comment bearerFormat",
          key);
      place.is_in_schema |= is_in("schema itemSchema schemas definitions", key);
    }
    place.is_annotation |= is_extension;
    holds_names =
        !place.is_name && !is_data &&
        is_in(
            "paths x-ms-paths webhooks x-webhooks responses content headers encoding links "
            "callbacks variables scopes mapping flows properties patternProperties "
            "schemas definitions parameters requestBodies securitySchemes pathItems "
            "mediaTypes securityDefinitions additionalOperations",
            key);
    at = resolve_token(*at, key);
    holds_names = holds_names && at->is_object();
  }
  return place;
}

void list_mutations(const Value& value, Path& path, std::vector<Mutation>& found) {
  if (!path.empty()) {
    found.push_back({path, Mutation::Action::kRemove});
  }
  if (!value.is_array()) {
    found.push_back(
        {path, value.is_object() ? Mutation::Action::kAddField : Mutation::Action::kAlter});
  }
  for (std::size_t index = 0; index < value.items().size(); ++index) {
    path.push_back(std::to_string(index));
    list_mutations(value.items()[index], path, found);
    path.pop_back();
  }
  for (const Member& member : value.members()) {
    path.push_back(member.key);
    list_mutations(member.value, path, found);
    path.pop_back();
  }
}

Value altered(const Value& value, std::mt19937& random) {
  if (value.is_boolean()) {
    return Value::boolean(!value.as_boolean());
  }
  if (value.is_number()) {
    return Value::integer(value.as_integer() % 1'000'000 + 2 + static_cast<int>(random() % 5));
  }
  // Another word of the same family where there is one, since nonsense is easy to notice.
  for (const char* family : {"string integer boolean array object", "query header cookie",
                             "form spaceDelimited pipeDelimited", "http https"}) {
    std::vector<std::string_view> others = words(family);
    if (std::erase(others, value.as_string()) > 0) {
      return text_value(others[random() % others.size()]);
    }
  }
  return text_value(fmt::format("{}{}", value.as_string(), static_cast<char>('q' + random() % 5)));
}

Value mutated(Value root, const Mutation& mutation, std::mt19937& random) {
  const auto step = [](Value& parent, const std::string& key) -> Value& {
    return parent.is_array() ? parent.mutable_items()[std::stoul(key)] : *parent.find(key);
  };
  Value* parent = nullptr;
  Value* at = &root;
  for (const std::string& key : mutation.path) {
    parent = std::exchange(at, &step(*at, key));
  }
  if (mutation.action == Mutation::Action::kAddField) {
    at->set("unheardOf", Value::boolean(true));
  } else if (mutation.action == Mutation::Action::kAlter) {
    *at = altered(*at, random);
  } else if (parent->is_object()) {
    parent->erase(mutation.path.back());
  } else {
    std::vector<Value> items(parent->items().begin(), parent->items().end());
    items.erase(items.begin() + std::stol(mutation.path.back()));
    *parent = Value::array(std::move(items));
  }
  return root;
}

using DocumentPtr = std::shared_ptr<const Document>;

bool is_noticed(const DocumentPtr& before, const DocumentPtr& after) {
  try {
    return any_of(contracts::compare_descriptions("api", {before}, {after}, {}).findings,
                  [](const Finding& finding) {
                    // That one is a patch, but a rule of its own names it.
                    return finding.effect && (finding.effect != Effect::kCosmetic ||
                                              finding.rule->id == "operation-id-changed");
                  });
  } catch (const InputError&) {
    return true;
  }
}

/// Asks the solver itself about each payload, without the walk that looks for causes.
bool are_payloads_equal(const DocumentPtr& before, const DocumentPtr& after) {
  compare::Session session;
  std::array<std::optional<schema::Graph>, 2> graphs;
  std::array<std::map<std::string, compare::Term>, 2> payloads;
  for (const std::size_t side : {0, 1}) {
    const openapi::Api api = openapi::read_api(side == 0 ? before : after, nullptr);
    schema::Graph& graph =
        graphs.at(side).emplace(schema::Options{.dialect = api.dialect, .lenient = true});
    const auto add = [&](const std::string& name, const openapi::Part& part, bool is_input) {
      const compare::View view =
          session.view(is_input ? compare::Access::kRequest : compare::Access::kResponse,
                       compare::Unions::kDiscriminated);
      if (!part.get().is_null()) {
        payloads.at(side)[name] = session.of(graph.root(part.document, part.pointer), view);
      }
    };
    for (const auto& [key, operation] : api.operations) {
      std::map<std::string, openapi::Message> messages;
      for (const auto& [status, response] : operation.responses) {
        messages[status] = *response;
      }
      messages[""] = operation.body;
      messages[""].headers = operation.parameters;
      for (const auto& [status, message] : messages) {
        const bool is_input = status.empty() != operation.reversed;
        for (const auto& [name, parameter] : message.headers) {
          add(key + status + name, parameter.schema, is_input);
        }
        for (const auto& [type, media] : message.content) {
          add(key + status + type, media.schema, is_input);
          add(key + status + type + " item", media.item_schema, is_input);
        }
      }
    }
  }
  const auto is_within = [&](std::size_t side) {
    return all_of(payloads.at(side), [&](const auto& entry) {
      const auto other = payloads.at(1 - side).find(entry.first);
      const compare::Term outer =
          other == payloads.at(1 - side).end() ? compare::Term() : other->second;
      return session.solve(session.minus(entry.second, outer)).empty() &&
             session.solve(session.minus(outer, entry.second)).empty();
    });
  };
  return is_within(0) && is_within(1);
}

/// Whether nothing but annotations is in it.
bool says_nothing(const Value& value) {
  return (value.is_object() || value.is_array() || value.is_null()) && value.items().empty() &&
         all_of(value.members(), [](const Member& member) {
           return is_in("description title example examples", member.key) ||
                  member.key.starts_with("x-");
         });
}

/// What the specification gives no meaning, or the meaning that it has without it.
bool is_without_effect(const Value& root, const Mutation& mutation, const Place& place) {
  std::string pointer;
  std::string parent_pointer;
  for (const std::string& key : mutation.path) {
    parent_pointer = std::exchange(pointer, append_pointer(pointer, key));
  }
  const Value& value = *resolve_pointer(root, pointer);
  const Value& parent = *resolve_pointer(root, parent_pointer);
  const std::string_view field = place.is_name ? "" : place.field();
  const bool is_removal = mutation.action == Mutation::Action::kRemove;
  const bool is_beside_reference = mutation.action == Mutation::Action::kAddField
                                       ? value.find("$ref") != nullptr
                                       : parent.find("$ref") != nullptr && field != "$ref";
  const bool is_scalar =
      is_in("string integer number boolean", parent["schema"]["type"].as_string());
  const Value* target =
      field == "$ref" ? resolve_pointer(root, value.as_string().substr(1)) : nullptr;
  return is_beside_reference || (is_removal && target != nullptr && says_nothing(*target)) ||
         (is_removal && (says_nothing(value) || value == Value::boolean(false))) ||
         // These identify the description, a server or a part that is never sent by name.
         is_in("openapi swagger $self jsonSchemaDialect", field) ||
         (field == "name" &&
          (parent.find("url") || is_in("body querystring", parent["in"].as_string()))) ||
         (place.field() == "scopes" && place.is_name && !is_removal) ||
         // Defaults.
         (field == "required" && parent["in"].as_string() == "path") ||
         (field == "explode" && (is_scalar || is_removal)) ||
         (is_removal && field == "style" && is_in("form simple", value.as_string())) ||
         (is_removal && place.field() == "consumes" &&
          strings_of(value) == Path{"application/json"});
}

bool is_read_by_the_solver(const Value& root, const Place& place) {
  const bool is_swagger_parameter = root.find("swagger") && holds(place.fields, "parameters");
  return (place.is_in_schema || is_swagger_parameter) && place.field() != "format" &&
         (schema::find_keyword(place.field(), {schema::Dialect::k2020}) != nullptr ||
          is_in("schema nullable readOnly writeOnly", place.field()));
}

struct Tally {
  std::size_t mutations = 0;
  std::size_t noticed = 0;
  std::size_t listed = 0;
  std::size_t proven_equal = 0;
};

void mutate_everywhere(const std::string& name, const Value& root, Tally& tally) {
  std::mt19937 random(19);
  const auto before = std::make_shared<const Document>(Document{"a.json", root});
  ASSERT_FALSE(is_noticed(before, std::make_shared<const Document>(Document{"b.json", root})))
      << name;
  std::vector<Mutation> mutations;
  Path path;
  list_mutations(root, path, mutations);
  for (const Mutation& mutation : mutations) {
    ++tally.mutations;
    const Place place = place_of(root, mutation.path);
    if (place.is_annotation) {
      ++tally.listed;
      continue;
    }
    const auto after =
        std::make_shared<const Document>(Document{"b.json", mutated(root, mutation, random)});
    if (is_noticed(before, after)) {
      ++tally.noticed;
    } else if (is_without_effect(root, mutation, place)) {
      ++tally.listed;
    } else if (is_read_by_the_solver(root, place) && are_payloads_equal(before, after)) {
      ++tally.proven_equal;
    } else {
      const std::array actions{"altering", "removing", "adding a field to"};
      ADD_FAILURE() << name << ": " << actions.at(static_cast<std::size_t>(mutation.action)) << " "
                    << join(mutation.path, " > ") << " is taken for cosmetic";
    }
  }
}

void report(const Tally& tally) {
  fmt::print("{} mutations: {} noticed, {} on the closed list, {} proven equal\n", tally.mutations,
             tally.noticed, tally.listed, tally.proven_equal);
  EXPECT_GT(tally.noticed, tally.mutations / 3);
}

void copy_referenced(const Value& root, const Value& value, Value& slice) {
  for (const Value& item : value.items()) {
    copy_referenced(root, item, slice);
  }
  for (const Member& member : value.members()) {
    copy_referenced(root, member.value, slice);
    const std::vector<std::string_view> steps = split(member.value.as_string(), '/');
    if (steps.size() < 4 || steps[0] != "#" || steps[1] != "components" ||
        slice["components"][steps[2]].find(steps[3]) != nullptr) {
      continue;
    }
    const Value& target = root["components"][steps[2]][steps[3]];
    Value section = slice["components"][steps[2]];
    slice.find("components")->set(steps[2], section.set(steps[3], target));
    copy_referenced(root, target, slice);
  }
}

/// One path of a large description, with the components that it needs.
Value slice_of(const Value& root, const Member& path) {
  Value slice;
  for (const char* field : {"openapi", "servers", "security"}) {
    if (root.find(field) != nullptr) {
      slice.set(field, root[field]);
    }
  }
  slice.set("paths", Value().set(path.key, path.value)).set("components", Value::object());
  copy_referenced(root, path.value, slice);
  return slice;
}

TEST(Mutations, OfEveryObjectOfTheSpecificationAreNoticed) {
  Tally tally;
  for (const std::string name : {"depot-3.2.yaml", "depot-2.0.yaml"}) {
    mutate_everywhere(name, load_document(source_path("tests/examples/openapi/" + name)).root,
                      tally);
  }
  report(tally);
}

TEST(Mutations, OfRealDescriptionsAreNoticed) {
  SEMPROOF_NEEDS_CORPORA();
  constexpr std::size_t kPathsOfEach = 40;
  constexpr std::size_t kMaxSliceBytes = 9000;
  std::mt19937 random(19);
  Tally tally;
  for (const std::string name : {"objectstack-17.4.0.json", "github-23.0.0.json.gz"}) {
    const Value root = json(Sandbox().run({"gzip", "-dcf", corpus_path("openapi/" + name)}).out);
    const std::span<const Member> paths = root["paths"].members();
    for (std::set<std::size_t> taken; taken.size() < kPathsOfEach;) {
      const std::size_t index = random() % paths.size();
      const Value slice = slice_of(root, paths[index]);
      if (to_json(slice).size() <= kMaxSliceBytes && taken.insert(index).second) {
        mutate_everywhere(name, slice, tally);
      }
    }
  }
  report(tally);
}

}  // namespace
}  // namespace semproof::testing
