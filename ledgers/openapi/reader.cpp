#include <fmt/core.h>

#include <array>

#include "ledgers/openapi/api.h"
#include "ledgers/openapi/messages.h"
#include "ledgers/openapi/security.h"
#include "ledgers/openapi/swagger.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::openapi {
namespace {

/// Callbacks may have callbacks, even their own. Those below this depth are compared as text.
constexpr int kMaxCallbackDepth = 2;

struct Method {
  std::string_view field;
  std::string_view name;
};

constexpr auto kMethods = std::to_array<Method>({
    {"get", "GET"},
    {"put", "PUT"},
    {"post", "POST"},
    {"delete", "DELETE"},
    {"options", "OPTIONS"},
    {"head", "HEAD"},
    {"patch", "PATCH"},
    {"trace", "TRACE"},
    {"query", "QUERY"},
    {"x-amazon-apigateway-any-method", "ANY"},
});

/// `/a/{}` for `/a/{id}`; the variables' names are appended to `names`.
std::string shape_of(std::string_view path, std::vector<std::string>& names) {
  std::string shape;
  for (std::size_t open = path.find('{'); open != std::string_view::npos; open = path.find('{')) {
    const std::size_t close = std::min(path.find('}', open), path.size());
    shape.append(path.substr(0, open + 1));
    names.emplace_back(path.substr(open + 1, close - open - 1));
    path.remove_prefix(close);
  }
  return shape.append(path);
}

/// How a path item was reached.
struct Way {
  std::string key_prefix{};
  std::string name_prefix{};
  bool reversed = false;
  std::string parent{};
  std::string callback{};
  int depth = 0;

  [[nodiscard]] bool is_served() const { return !reversed && parent.empty(); }
};

/// A path item with those that its `$ref` leads through. Fields beside that `$ref` count.
struct PathItem {
  std::vector<Part> layers;
  std::string path;
  std::string shape{};
  std::vector<std::string> variables{};
  Unread unread{};

  /// The first layer that has the field.
  [[nodiscard]] const Part& holder(std::string_view field) const {
    const Part* found =
        first_of(layers, [&](const Part& layer) { return layer.get().find(field); });
    return found == nullptr ? layers.back() : *found;
  }
  [[nodiscard]] Part at(std::string_view field) const { return holder(field).at(field); }
};

class Reader {
 public:
  Reader(Api& api, Operations& operations, CommonResponses* common = nullptr)
      : api_(api), references_(*api.references), messages_(api, common), operations_(operations) {}

  void read_all() {
    bool is_empty = !api_.root.at("components");
    for (const std::string_view field : {"paths", "x-ms-paths", "webhooks", "x-webhooks"}) {
      const Part items = references_.object(api_.root.at(field));
      is_empty = is_empty && !items;
      if (!field.ends_with("webhooks")) {
        read_paths(items, {}, api_.unread);
        continue;
      }
      for (const Member& hook : items.get().members()) {
        read_path(items.at(hook), hook.key, {"webhook ", "webhook ", true}, api_.unread);
      }
    }
    if (is_empty) {
      throw InputError(api_.root.location(), "this API description has no `paths`");
    }
  }

  void read_component(std::string_view section, const Part& entry, const std::string& name) {
    const std::string title = fmt::format("components/{}/{}", section, name);
    Operation holder{.source = {entry.document, &kNoFields, entry.pointer},
                     .name = title,
                     .security = {Requirement()}};
    if (section == "securitySchemes") {
      holder.security = mapped(read_scheme(api_, name),
                               [](const Scheme& scheme) { return Requirement{{scheme, {}}}; });
    } else if (api_.is_swagger()) {
      read_messages(entry, {}, holder);  // The conversion has made an operation of it.
    } else if (section == "pathItems") {
      read_path(entry, title, {}, holder.unread);
    } else if (section == "callbacks") {
      read_paths(references_.object(entry), {"", title + " ", true}, holder.unread);
    } else if (section == "parameters") {
      messages_.add_parameter(entry, {}, holder.parameters);
    } else if (section == "requestBodies") {
      holder.body = messages_.message(entry, Object::kRequestBody);
    } else if (section == "mediaTypes") {
      holder.body.content.emplace("*/*", messages_.media(entry));
    } else if (section == "responses") {
      holder.responses.emplace("default", messages_.response(entry));
    } else if (section == "headers") {
      holder.responses.emplace("default", std::make_shared<const Message>(Message{
                                              .headers = {{name, messages_.header(entry, name)}}}));
    } else {
      holder.unread.emplace(name, entry);
    }
    operations_.emplace(title, std::move(holder));
  }

 private:
  static inline const Value kNoFields = Value::object();

  void read_paths(const Part& items, const Way& way, Unread& unread) {
    note_unread(items, Object::kMap, unread, way.callback + "/");
    for (const Member& entry : items.get().members()) {
      if (!entry.key.starts_with("x-")) {
        read_path(items.at(entry), entry.key, way, unread);
      }
    }
  }

  /// `outer` takes what is unread in a path item that has no operation to carry it.
  void read_path(const Part& source, const std::string& path, const Way& way, Unread& outer) {
    PathItem item{references_.chain(source), path};
    item.shape = way.is_served() ? shape_of(path, item.variables) : path;
    for (const Part& layer : item.layers) {
      note_unread(layer, Object::kPathItem, item.unread, "../");
      for (const Member& field : layer.get().members()) {
        // The specification leaves a field that stands on both sides of a `$ref` undefined.
        if (&item.holder(field.key) != &layer &&
            (field.value.is_object() || field.value.is_array())) {
          item.unread.emplace("$ref/" + field.key, layer.at(field));
        }
      }
    }
    const std::size_t known = operations_.size();
    for (const Method& method : kMethods) {
      if (const Part operation = item.at(method.field)) {
        read_operation(item, operation, std::string(method.name), way);
      }
    }
    const Part others = item.at("additionalOperations");
    for (const Member& entry : others.get().members()) {
      read_operation(item, others.at(entry), entry.key, way);
    }
    if (operations_.size() == known) {
      for (auto& [name, part] : item.unread) {
        outer.emplace(fmt::format("{}/{}", item.shape, trim_start(name, "./")), std::move(part));
      }
    }
  }

  void read_parameters(const Part& list, const std::vector<std::string>& variables,
                       Operation& operation) const {
    if (!list.get().is_array() && !list.get().is_null()) {
      throw InputError(list.location(), "expected an array at " + list.pointer);
    }
    std::map<std::string, std::size_t> listed_at;
    for (std::size_t index = 0; index < list.get().items().size(); ++index) {
      const std::string key =
          messages_.add_parameter(list.at(index), variables, operation.parameters);
      // Of two with one name in one list, readers may take either. Here the last counts.
      if (const auto [earlier, is_new] = listed_at.emplace(key, index); !is_new && !key.empty()) {
        operation.unread.emplace("parameters/" + key,
                                 list.at(std::exchange(earlier->second, index)));
      }
    }
  }

  void read_messages(const Part& source, const std::vector<std::string>& variables,
                     Operation& operation) {
    note_unread(source, Object::kOperation, operation.unread);
    read_parameters(source.at("parameters"), variables, operation);
    operation.body = messages_.message(source.at("requestBody"), Object::kRequestBody);
    const Part responses = references_.object(source.at("responses"));
    note_unread(responses, Object::kMap, operation.unread, "responses/");
    for (const Member& entry : responses.get().members()) {
      if (!entry.key.starts_with("x-")) {
        operation.responses.emplace(replace_all(entry.key, "x", "X"),
                                    messages_.response(responses.at(entry)));
      }
    }
  }

  void read_operation(const PathItem& item, const Part& source, const std::string& method,
                      const Way& way) {
    Operation operation{.source = references_.object(source),
                        .name = way.name_prefix + method + " " + item.path,
                        .method = method,
                        .path = item.path,
                        .reversed = way.reversed,
                        .addresses = api_.addresses,
                        .shape = item.shape,
                        .parent = way.parent,
                        .callback = way.callback,
                        .unread = item.unread};
    if (!way.callback.empty() && !callback_names_.insert(operation.name).second) {
      operation.name += " (" + way.callback + ")";
    }
    read_parameters(item.at("parameters"), item.variables, operation);
    read_messages(operation.source, item.variables, operation);
    const Part& server_holder =
        operation.source["servers"].items().empty() ? item.holder("servers") : operation.source;
    operation.servers = server_urls(server_holder);
    if (!operation.servers.empty()) {
      operation.addresses = std::make_shared<const std::vector<Address>>(
          read_addresses(server_holder, operation.unread));
    }
    const bool has_own = operation.source.at("security") || way.reversed;
    operation.security =
        read_security(api_, (has_own ? operation.source : api_.root).at("security"),
                      has_own ? operation.unread : api_.unread);
    std::string key = way.key_prefix + method + " " + item.shape;
    while (operations_.contains(key)) {
      key += " " + item.path;
    }
    read_callbacks(operation, key, way.depth);
    operations_.emplace(key, std::move(operation));
  }

  void read_callbacks(Operation& operation, const std::string& key, int depth) {
    const Part callbacks = references_.object(operation.source.at("callbacks"));
    if (callbacks && depth == kMaxCallbackDepth) {
      operation.unread.emplace("callbacks", callbacks);
      return;
    }
    for (const Member& named : callbacks.get().members()) {
      read_paths(references_.object(callbacks.at(named)),
                 {fmt::format("{} callback {} ", key, named.key), operation.name + " callback ",
                  !operation.reversed, key, named.key, depth + 1},
                 operation.unread);
    }
  }

  Api& api_;
  References& references_;
  MessageReader messages_;
  Operations& operations_;
  std::set<std::string> callback_names_;
};

void read_dialect(Api& api) {
  const Part stated = api.root.at("jsonSchemaDialect");
  const std::optional<schema::Dialect> known = schema::dialect_from_uri(stated.get().as_string());
  api.dialect = known.value_or(schema::Dialect::k2020);
  if (stated.get().is_string() && !known) {
    api.unknown_dialect = stated;
    api.unread.emplace("jsonSchemaDialect", stated);
  }
}

}  // namespace

Api read_api(std::shared_ptr<const Document> document, const schema::Loader& load,
             CommonResponses* common) {
  const bool is_swagger = document->root.find("openapi") == nullptr;
  const std::string edition = text_of(document->root[is_swagger ? "swagger" : "openapi"]);
  const auto is = [&](const std::string& minor) {
    return edition == minor || edition.starts_with(minor + ".");
  };
  if (is_swagger ? !edition.starts_with('2')
                 : edition != "3" && !is("3.0") && !is("3.1") && !is("3.2")) {
    throw InputError(
        document->locate(is_swagger ? "/swagger" : "/openapi"),
        fmt::format("semproof reads OpenAPI 3.0 to 3.2 and Swagger 2.0, not {}", quote(edition)));
  }
  schema::Loader loader = is_swagger ? swagger_loader(load) : load;
  if (is_swagger) {
    document = std::make_shared<const Document>(convert_swagger(*document, loader));
  }
  const Value& root = document->root;
  Api api{.root = {std::move(document), &root},
          .version = text_of(root["info"]["version"]),
          .load = loader,
          .references = std::make_shared<References>(loader)};
  if (is("3.1") || is("3.2")) {
    read_dialect(api);
  }
  note_unread(api.root, Object::kRoot, api.unread);
  note_unread(api.root.at("components"), Object::kComponents, api.unread, "components/");
  api.servers = server_urls(api.root);
  if (!api.servers.empty()) {
    api.addresses =
        std::make_shared<const std::vector<Address>>(read_addresses(api.root, api.unread));
  }
  Reader(api, api.operations, common).read_all();
  return api;
}

Operations read_component(Api& api, std::string_view section, const Part& entry,
                          const std::string& name) {
  Operations operations;
  Reader(api, operations).read_component(section, entry, name);
  return operations;
}

}  // namespace semproof::openapi
