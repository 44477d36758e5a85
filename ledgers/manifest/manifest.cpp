#include "ledgers/manifest/manifest.h"

#include <array>
#include <utility>

#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::manifest {
namespace {

/// "lib/a.js" for "./lib//a.js", and "" for ".".
std::string plain_path(std::string_view path) {
  std::vector<std::string_view> segments = words(path, "/\\");
  std::erase(segments, ".");
  return join(segments, "/");
}

Value target_at(const std::string& path, Position position) {
  Value target = Value::string("./" + path);
  target.set_position(position);
  return target;
}

/// npm drops a scope or a folder from the name of a command.
std::string command_name(std::string_view name) {
  return std::string(name.substr(name.find_last_of("/\\:") + 1));
}

}  // namespace

bool is_replaced_on_publishing(std::string_view field) {
  constexpr std::array<std::string_view, 18> kFields{
      "bin",     "browser", "cpu",           "engines", "es2015",   "esnext",
      "exports", "imports", "libc",          "main",    "module",   "os",
      "type",    "types",   "typesVersions", "typings", "umd:main", "unpkg"};
  return holds(kFields, field);
}

Value as_published(const Value& package) {
  Value published = package;
  for (const Member& member : package["publishConfig"].members()) {
    if (is_replaced_on_publishing(member.key)) {
      published.set(member.key, member.value);
      published.find("publishConfig")->erase(member.key);
    }
  }
  return published;
}

bool exposes_every_file(const Value& package) { return package["exports"].is_null(); }

ExportMap entry_points(const Value& package) {
  if (!exposes_every_file(package)) {
    return ExportMap(package["exports"]);
  }
  Value root = Value::object();
  for (const auto& [field, condition] : {std::pair{"types", "types"},
                                         {"typings", "types"},
                                         {"browser", "browser"},
                                         {"module", "module"},
                                         {"main", "default"}}) {
    const std::string path = plain_path(package[field].as_string());
    if (!path.empty()) {
      root.set(condition, target_at(path, package[field].position()));
    }
  }
  if (root.find("default") == nullptr) {
    root.set("default", target_at("index.js", package.position()));
  }
  return ExportMap(
      Value::object().set(".", std::move(root)).set("./*", target_at("*", package.position())));
}

std::map<std::string, Command> commands_of(const Value& package) {
  std::map<std::string, Command> commands;
  const Value& bin = package["bin"];
  if (bin.is_string()) {
    commands[command_name(package["name"].as_string())] = {plain_path(bin.as_string()),
                                                           bin.position()};
  }
  for (const Value& file : bin.items()) {
    commands[command_name(file.as_string())] = {plain_path(file.as_string()), file.position()};
  }
  for (const Member& member : bin.members()) {
    if (!member.value.as_string().empty()) {
      commands[command_name(member.key)] = {plain_path(member.value.as_string()), member.position};
    }
  }
  return commands;
}

}  // namespace semproof::manifest
