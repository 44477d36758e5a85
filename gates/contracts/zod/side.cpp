#include "gates/contracts/zod/side.h"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "gates/config/config.h"
#include "gates/config/sections/zod.h"
#include "gates/workspace/cache.h"
#include "gates/workspace/files.h"
#include "ledgers/manifest/package_folder.h"
#include "validator/base/sequence.h"
#include "validator/document/reader.h"
#include "validator/document/writer.h"

namespace semproof::contracts::zod {
namespace {

constexpr std::string_view kChild = "zod";

Value entry_value(const Entry& entry) {
  Value value = Value::object();
  value.set("name", text_value(entry.name)).set("file", text_value(entry.file));
  if (entry.folder) {
    value.set("folder", text_value(*entry.folder));
  }
  return value;
}

std::vector<std::string> loadable(std::vector<std::string> paths) {
  std::erase_if(paths, [](const std::string& path) { return !may_be_loaded(path); });
  return paths;
}

/// By entry and name, the digests of the schemas that pass the test.
template <typename Test>
Value digests_in(const Survey& survey, Test test) {
  Value entries = Value::object();
  for (const auto& [entry, module] : survey.modules) {
    Value digests = Value::object();
    for (const auto& [name, schema] : module.schemas) {
      if (test(schema)) {
        digests.append(name, text_value(schema.digest));
      }
    }
    if (!digests.members().empty()) {
      entries.append(entry, std::move(digests));
    }
  }
  return entries;
}

Value packages_of(const Source& source) {
  const auto route_value = [](const Route& route) {
    return Value().set("key", text_value(route.key)).set("target", text_value(route.target));
  };
  Value packages = Value::array();
  for (const auto& [name, folder] : source.packages()) {
    packages.push_back(
        Value()
            .set("name", text_value(name))
            .set("folder", text_value(folder))
            .set("entries", Value::array(mapped(routes_of(source.tree(), folder), route_value))));
  }
  return packages;
}

}  // namespace

bool may_be_loaded(std::string_view path) {
  constexpr auto kData =
      std::to_array<std::string_view>({".json", ".jsonc", ".yaml", ".yml", ".txt", ".csv"});
  return is_script(path) || holds(kData, manifest::extension_of(path));
}

std::vector<Role> views_for(Role role) {
  return role == Role::kBoth ? std::vector{Role::kInput, Role::kOutput} : std::vector{role};
}

Side::Side(Source& source, const Options& options, std::vector<Entry> entries)
    : source_(source), options_(options), entries_(std::move(entries)) {
  for (Entry& entry : entries_) {
    entry.file = normalise_path(entry.file);
    if (!entry.folder && (entry.file.starts_with('/') || entry.file.starts_with("../"))) {
      const std::string file = real_path(entry.file);
      outer_folder_ =
          nearest_folder_with("package.json", parent_path(file)).value_or(parent_path(file));
      entry.file = relative_path(file, outer_folder_);
    }
  }
}

std::string Side::copy_outer_folder() {
  outer_copy_.emplace();
  for (const std::string& path : loadable(list_files(outer_folder_))) {
    outer_copy_->write(path, read_file(join_path(outer_folder_, path)));
  }
  return outer_copy_->path();
}

Value Side::common_request() {
  const bool is_outer = !outer_folder_.empty();
  const std::string root = real_path(
      is_outer ? copy_outer_folder() : source_.folder_with(loadable(source_.tree().list())));
  const std::string& installed = is_outer ? outer_folder_ : source_.installed_folder();
  const ZodSettings settings =
      options_.config != nullptr ? options_.config->get<ZodSettings>() : ZodSettings{};
  const std::string cache = join_path(cache_folder("zod-1"), node::child_digest(kChild));
  return Value()
      .set("root", text_value(root))
      .set("installed", text_value(installed.empty() ? root : absolute_path(installed)))
      .set("cache", text_value(absolute_path(cache)))
      .set("seconds", Value::number_from_text(fmt::format("{}", settings.seconds)))
      .set("packages", packages_of(source_))
      .set("entries", Value::array(mapped(entries_, entry_value)))
      .set("views", Value::array(mapped(views_for(options_.role),
                                        [](Role view) { return text_value(to_string(view)); })));
}

Value Side::ask(std::string_view scope, Value known, Value trials) {
  // Under --no-exec the runner refuses, and nothing need be copied for that.
  if (request_.is_null() && options_.runner.may_run_users_code) {
    request_ = common_request();
  }
  const TemporaryFolder folder;
  const std::string answer = absolute_path(join_path(folder.path(), "answer.json"));
  Value request = request_;
  request.set("answer", text_value(answer))
      .set("scope", text_value(scope))
      .set("known", std::move(known))
      .set("trials", std::move(trials));
  (void)options_.runner.run_users_code(kChild, to_json(request));
  try {
    return parse_json(read_file(answer));
  } catch (const InputError& error) {
    throw NotMeasured({}, "loading the schemas gave no answer that can be read: " + error.cause(),
                      "move the schemas to a module that only defines them");
  }
}

Survey Side::survey(const Survey* other) {
  if (entries_.empty()) {
    return {};
  }
  Value known = other != nullptr ? digests_in(*other, [](const ExportedSchema&) { return true; })
                                 : Value::object();
  return read_survey(ask("all", std::move(known), Value::array()), outer_folder_);
}

void Side::describe(Survey& own, const Survey& other) {
  Value known =
      digests_in(other, [](const ExportedSchema& schema) { return !schema.descriptions.empty(); });
  if (known.members().empty()) {
    return;
  }
  Survey described = read_survey(ask("known", std::move(known), Value::array()), outer_folder_);
  own.outlines = std::move(described.outlines);
  for (auto& [entry, module] : described.modules) {
    own.modules[entry].fault = std::move(module.fault);
    for (auto& [name, schema] : module.schemas) {
      own.modules[entry].schemas[name] = std::move(schema);
    }
  }
}

std::vector<TrialResult> Side::run(const std::vector<Trial>& trials) {
  if (trials.empty()) {
    return {};
  }
  const Value answer =
      ask("known", Value::object(), Value::array(mapped(trials, [](const Trial& trial) {
            return Value()
                .set("entry", text_value(trial.entry))
                .set("name", text_value(trial.name))
                .set("view", text_value(to_string(trial.view)))
                .set("document", trial.document)
                .set("mend", Value::boolean(trial.may_mend));
          })));
  return mapped(answer["trials"].items(), [](const Value& result) {
    const Value& allowed = result["allowed"];
    return TrialResult{allowed.is_boolean() ? std::optional(allowed.as_boolean()) : std::nullopt,
                       result["document"]};
  });
}

}  // namespace semproof::contracts::zod
