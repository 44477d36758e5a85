#include "tools/cli/help.h"

#include <fmt/core.h>

#include "tools/cli/parameters.h"
#include "validator/base/text.h"

namespace semproof::cli {
namespace {

constexpr std::size_t kLineWidth = 100;
constexpr std::size_t kTermWidth = 26;

/// A term and its description, wrapped beside it.
std::string entry(std::string_view term, std::string_view description) {
  const std::string margin = "\n" + std::string(kTermWidth, ' ');
  std::string text = fmt::format("  {:<{}}", term, kTermWidth - 2);
  text += term.size() + 3 > kTermWidth ? margin : "";
  constexpr std::size_t kRoom = kLineWidth - kTermWidth;
  while (description.size() > kRoom && description.rfind(' ', kRoom) != std::string_view::npos) {
    const std::size_t cut = description.rfind(' ', kRoom);
    text.append(description.substr(0, cut)).append(margin);
    description.remove_prefix(cut + 1);
  }
  return text.append(description).append("\n");
}

std::string parameter_list(std::string_view title, const std::vector<Parameter>& parameters) {
  std::string text = parameters.empty() ? "" : fmt::format("\n{}:\n", title);
  for (const Parameter& parameter : parameters) {
    text += entry(signature_of(parameter), description_of(parameter));
  }
  return text;
}

}  // namespace

std::string usage_of(const CommandText& command) {
  std::string usage = fmt::format("semproof {} [options]", command.name);
  for (const Parameter& parameter : command.parameters) {
    const char* more = is_repeatable(parameter) ? "..." : "";
    if (!is_option(parameter)) {
      usage += is_required(parameter) ? fmt::format(" {}{}", parameter.name, more)
                                      : fmt::format(" [{}{}]", parameter.name, more);
    } else if (is_required(parameter)) {
      usage += fmt::format(" {} {}{}", long_name(parameter), parameter.value, more);
    }
  }
  return usage;
}

std::string signature_of(const Parameter& parameter) {
  std::string signature(parameter.name);
  if (const std::size_t comma = signature.find(','); comma != std::string::npos) {
    signature.insert(comma + 1, " ");
  }
  return parameter.value.empty() ? signature : fmt::format("{} {}", signature, parameter.value);
}

std::string description_of(const Parameter& parameter) {
  std::string description(parameter.help);
  if (!parameter.choices.empty()) {
    description += fmt::format(" [{}]", join(parameter.choices, ", "));
  }
  return is_option(parameter) && is_repeatable(parameter) ? description + " (repeatable)"
                                                          : description;
}

std::string command_help(const CommandText& command) {
  return fmt::format(
      "{}\n\nUsage:\n  {}\n\nExample:\n  {}\n{}{}\nExit status: {}.\n", command.summary,
      usage_of(command), command.example, parameter_list("Arguments", command.parameters),
      parameter_list("Options of every command", shared_parameters()), kExitStatuses);
}

std::string overview_help(std::string_view gate) {
  std::string commands;
  std::string_view example;
  for (const Command* command : Command::all()) {
    if (gate.empty() || gate_of(*command) == gate) {
      commands += entry(command->name, command->summary);
      example = example.empty() || command->name == "check" ? command->example : example;
    }
  }
  return fmt::format(
      "semproof {}.\n\nUsage:\n  semproof COMMAND [options]\n  semproof --self-test | --version\n\n"
      "Example:\n  {}\n\nCommands:\n{}\n`semproof COMMAND --help` shows a command's options.\nExit "
      "status: {}.\n",
      kPurpose, example, commands, kExitStatuses);
}

}  // namespace semproof::cli
