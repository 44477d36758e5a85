// What ten times the input costs, for the shapes of contract on which a comparer can go quadratic.

#include <fmt/core.h>

#include <array>

#include "gates/workspace/files.h"
#include "tools/benchmarks/bench.h"
#include "validator/base/text.h"

namespace semproof::bench {
namespace {

/// The pattern for each number below `count`. `%` stands for the number, and `<` and `>` for two
/// others that lie far from it.
std::string each(int count, std::string_view pattern) {
  std::string text;
  for (int index = 0; index < count; ++index) {
    std::string entry = replace_all(pattern, "%", std::to_string(index));
    entry = replace_all(entry, "<", std::to_string(((index * 7) + 1) % count));
    text.append(index == 0 ? "" : ",")
        .append(replace_all(entry, ">", std::to_string(((index * 3) + 2) % count)));
  }
  return text;
}

/// Writes the text twice: with `before` for each `@`, and with `after`.
Command diff_of(const std::string& folder, const std::string& text, const char* before = "9",
                const char* after = "8") {
  write_file_atomically(folder + "/a.json", replace_all(text, "@", before));
  write_file_atomically(folder + "/b.json", replace_all(text, "@", after));
  return {"diff", folder + "/a.json", folder + "/b.json"};
}

/// `count` operations, each of which takes and returns the component `name`.
std::string api(int count, const std::string& name, const std::string& schemas) {
  const std::string message =
      R"({"content": {"application/json": {"schema": {"$ref": "#/components/schemas/)" + name +
      "\"}}}}";
  return R"({"openapi": "3.1.0", "info": {}, "paths": {)" +
         each(count, R"("/r%": {"post": {"requestBody": )" + message +
                         R"(, "responses": {"200": )" + message + "}}}") +
         R"(}, "components": {"schemas": {)" + schemas + "}}}";
}

std::string web(int count) {
  return replace_all(each(count, R"("d%": {"type": "object", "properties": {"s%": {"maxLength": 9},
      "a": {"$ref": "#/components/schemas/d<"}, "b": {"$ref": "#/components/schemas/d>"}}})"),
                     R"("s1": {"maxLength": 9)", R"("s1": {"maxLength": @)");
}

Command linked_components(const std::string& folder, int count) {
  return diff_of(folder, api(count, "d%", web(count)));
}

Command linked_definitions(const std::string& folder, int count) {
  return diff_of(folder,
                 R"({"$defs": {)" + replace_all(web(count), "components/schemas", "$defs") + "}}");
}

Command subtypes(const std::string& folder, int count) {
  return diff_of(
      folder,
      api(count, "base",
          R"("base": {"type": "object", "properties": {"z": {"maxLength": @}}, "discriminator": {"propertyName": "t"}},)" +
              each(
                  count,
                  R"("d%": {"allOf": [{"$ref": "#/components/schemas/base"}, {"properties": {"s%": {"type": "string"}}}]})")));
}

Command shared_definitions(const std::string& folder, int count) {
  for (const std::string side : {"9", "8"}) {
    write_file_atomically(fmt::format("{}/{}/common.json", folder, side),
                          R"({"$defs": {"first": {"maxLength": )" + side + "}," +
                              each(count, R"("d%": {"maxLength": 9})") + "}}");
    for (int index = 0; index < count; ++index) {
      write_file_atomically(
          fmt::format("{}/{}/s{}.json", folder, side, index),
          fmt::format(
              R"({{"type": "object", "properties": {{"x": {{"$ref": "common.json#/$defs/d{}"}}}}}})",
              index));
    }
  }
  return {"diff", folder + "/9", folder + "/8"};
}

Command renamed(const std::string& folder, int count) {
  return diff_of(
      folder,
      R"({"type": "object", "properties": {)" + each(count, R"("@%": {"type": "string"})") + "}}",
      "old", "new");
}

Command required(const std::string& folder, int count) {
  return diff_of(folder,
                 R"({"type": "object", "required": [@], "properties": {)" +
                     each(count, R"("p%": {"type": "string"})") + "}}",
                 "", each(count, R"("p%")").c_str());
}

Command conditions(const std::string& folder, int count) {
  return diff_of(folder,
                 R"({"type": "object", "allOf": [)" +
                     each(count, R"({"if": {"required": ["k"], "properties": {"k": {"const": %}}},
      "then": {"properties": {"v%": {"maxLength": @}}}})") +
                     "]}");
}

Command branches(const std::string& folder, int count) {
  return diff_of(folder, R"({"type": "object", "oneOf": [)" +
                             each(count, R"({"type": "object", "required": ["k"],
      "properties": {"k": {"const": %}, "v%": {"maxLength": @}}})") +
                             "]}");
}

/// Each entry names one file, and every file changes.
Command entries(const std::string& folder, int count) {
  const auto write_schemas = [&](int limit) {
    for (int index = 0; index < count; ++index) {
      write_file_atomically(
          fmt::format("{}/s{}.json", folder, index),
          fmt::format(R"({{"type": "object", "properties": {{"p{}": {{"maxLength": {}}}}}}})",
                      index, limit));
    }
  };
  write_schemas(9);
  write_file_atomically(folder + "/semproof.yaml", "version: 1\npreset: service\ncontracts: [" +
                                                       each(count, "{path: s%.json}") + "]");
  const std::string commit =
      "git add -A && git -c user.name=bench -c user.email=bench@example.test commit -qm change";
  shell(fmt::format("cd {} && git init -qb main && {} && git checkout -qb work", folder, commit));
  write_schemas(8);
  shell(fmt::format("cd {} && {}", folder, commit));
  return {"check", "--base=main"};
}

struct Shape {
  const char* what;
  int count;
  Command (*prepare)(const std::string& folder, int count);
};

constexpr auto kShapes = std::to_array<Shape>({
    {"components that refer to one another", 100, &linked_components},
    {"definitions that refer to one another", 100, &linked_definitions},
    {"subtypes of a discriminator", 100, &subtypes},
    {"files that share one `$defs` file", 500, &shared_definitions},
    {"renamed properties", 500, &renamed},
    {"newly required properties", 500, &required},
    {"changed `if`/`then`", 500, &conditions},
    {"changed union branches", 500, &branches},
    {"entries of `contracts`", 100, &entries},
});

}  // namespace

Rows measure_growth(const Places& places) {
  Rows rows;
  for (const Shape& shape : kShapes) {
    const auto command_for = [&](int count) {
      const std::string folder = fmt::format("growth-{}-{}", rows.size(), count);
      Command command = shape.prepare(folder, count);
      command.insert(command.begin(),
                     {"env", "-C", command.front() == "check" ? folder : ".", places.semproof()});
      command.emplace_back("--jobs=1");
      return command;
    };
    const Command small = command_for(shape.count);
    const Command large = command_for(shape.count * 10);
    rows.push_back(
        {fmt::format("{} {} over {}: CPU time", shape.count * 10, shape.what, shape.count),
         alternate(
             5, [&] { return cpu_seconds_of(large, 1); }, [&] { return cpu_seconds_of(small, 1); }),
         12, true,
         fmt::format("memory {:.1f} times", peak_megabytes_of(large) / peak_megabytes_of(small))});
  }
  return rows;
}

}  // namespace semproof::bench
