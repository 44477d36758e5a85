#include "gates/init/workflows.h"

#include <fmt/core.h>

#include <array>
#include <optional>

#include "gates/workspace/process.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::init {
namespace {

/// The filters of the event that checks a change; nothing if the workflow is for something else.
std::optional<Value> trigger_of(const Value& on) {
  for (const char* event : {"pull_request", "push"}) {
    if ((on.find(event) != nullptr || holds(strings_of(on), event)) &&
        on[event].find("tags") == nullptr) {
      return on[event];
    }
  }
  return std::nullopt;
}

std::vector<std::string> paths_of(const Value& trigger) {
  std::vector<std::string> paths = strings_of(trigger["paths"]);
  append(paths, mapped(strings_of(trigger["paths-ignore"]),
                       [](const std::string& path) { return "!" + path; }));
  return paths;
}

/// Nothing for a step that depends on what only GitHub knows.
std::optional<std::string> command_of(const Value& workflow, const Value& job, const Value& step) {
  const auto setting = [&](std::string_view key) {
    const Value& inherited =
        (job["defaults"]["run"].find(key) != nullptr ? job : workflow)["defaults"]["run"];
    return std::string((step.find(key) != nullptr ? step : inherited)[key].as_string());
  };
  std::vector<std::string> words{"env"};
  for (const Value* level : {&workflow, &job, &step}) {
    append(words, mapped((*level)["env"].members(), [](const Member& entry) {
             return entry.key + "=" +
                    (entry.value.is_string() ? std::string(entry.value.as_string())
                                             : to_json(entry.value));
           }));
  }
  std::string command(trim(step["run"].as_string()));
  const std::string shell = setting("shell");
  if (words.size() > 1 || command.find_first_of(";|&[({\n") != std::string::npos) {
    words.resize(words.size() > 1 ? words.size() : 0);
    append(words, shell == "bash"
                      ? std::vector<std::string>{"bash", "-eo", "pipefail", "-c", command}
                      : std::vector<std::string>{shell.empty() ? "bash" : shell, "-ec", command});
    command = to_command_line(words);
  }
  const std::string folder = setting("working-directory");
  command = (folder.empty() ? "" : "cd " + to_command_line({folder}) + " && ") + command;
  const bool is_conditional = job.find("if") != nullptr || job.find("environment") != nullptr ||
                              step.find("if") != nullptr || step["continue-on-error"].as_boolean();
  return is_conditional || contains(command, "${{") || !holds(std::array{"", "bash", "sh"}, shell)
             ? std::nullopt
             : std::optional(command);
}

}  // namespace

void import_workflow(const Value& workflow, Value& gates, std::vector<std::string>& skipped) {
  const std::optional<Value> trigger = trigger_of(workflow["on"]);
  for (const Member& job : workflow["jobs"].members()) {
    for (const Value& step : job.value["steps"].items()) {
      if (trim(step["run"].as_string()).empty()) {
        continue;
      }
      const std::string stem(step["name"].is_string() ? step["name"].as_string() : job.key);
      const std::optional<std::string> command = command_of(workflow, job.value, step);
      if (!trigger || !command) {
        skipped.push_back(stem);
        continue;
      }
      std::string name = stem;
      const auto is_taken = [&](const Value& gate) { return gate["name"].as_string() == name; };
      for (int serial = 2; any_of(gates.items(), is_taken); ++serial) {
        name = fmt::format("{} {}", stem, serial);
      }
      Value gate;
      gate.set("name", Value::string(name)).set("run", Value::string(*command));
      const std::vector<std::string> paths = paths_of(*trigger);
      gates.push_back(paths.empty() ? gate : gate.set("paths", array_of(paths)));
    }
  }
}

}  // namespace semproof::init
