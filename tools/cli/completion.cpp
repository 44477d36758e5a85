#include "tools/cli/completion.h"

#include <fmt/core.h>

#include <map>
#include <set>

#include "tools/cli/parameters.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::cli {
namespace {

/// What may follow the words typed so far: for "" the gates, and for "seed" its commands.
std::map<std::string, std::set<std::string_view>> next_words() {
  std::map<std::string, std::set<std::string_view>> next;
  for (const Command* command : Command::all()) {
    next[""].insert(gate_of(*command));
    if (gate_of(*command) != command->name) {
      next[std::string(gate_of(*command))].insert(
          command->name.substr(command->name.find(' ') + 1));
    }
  }
  return next;
}

/// A `case` that bash and zsh both read. It sets `offer` from `line`, the words before the cursor.
std::string offers() {
  std::string text = "  local offer=\n  case \"$line\" in\n";
  for (const auto& [typed, names] : next_words()) {
    text += fmt::format("    \"{}\") offer=\"{}\" ;;\n", typed, join(names, " "));
  }
  for (const Command* command : Command::all()) {
    std::vector<std::string_view> options;
    for (const Parameter* parameter : parameters_of(*command)) {
      if (!parameter->choices.empty()) {
        text +=
            fmt::format("    \"{}\"{}) offer=\"{}\" ;;\n", command->name,
                        is_option(*parameter) ? fmt::format("*\" {}\"", long_name(*parameter)) : "",
                        join(parameter->choices, " "));
      }
      if (is_option(*parameter)) {
        options.push_back(long_name(*parameter));
      }
    }
    text += fmt::format("    \"{}\"*) [[ $word == -* ]] && offer=\"{}\" ;;\n", command->name,
                        join(options, " "));
  }
  return text + "  esac\n";
}

std::string fish_script() {
  std::string text;
  for (const auto& [typed, names] : next_words()) {
    const std::string all = join(names, " ");
    text += fmt::format(
        "complete -c semproof -f -n '{}' -a '{}'\n",
        typed.empty()
            ? "__fish_use_subcommand"
            : fmt::format("__fish_seen_subcommand_from {}; and not __fish_seen_subcommand_from {}",
                          typed, all),
        all);
  }
  for (const Command* command : Command::all()) {
    const std::string condition =
        "__fish_seen_subcommand_from " +
        replace_all(command->name, " ", "; and __fish_seen_subcommand_from ");
    for (const Parameter* parameter : parameters_of(*command)) {
      if (is_option(*parameter) || !parameter->choices.empty()) {
        text += fmt::format(
            "complete -c semproof -n '{}'{}{} -d '{}'\n", condition,
            is_option(*parameter) ? " -l " + std::string(long_name(*parameter).substr(2)) : "",
            parameter->choices.empty() ? (parameter->value.empty() ? "" : " -r")
                                       : " -x -a '" + join(parameter->choices, " ") + "'",
            replace_all(parameter->help, "'", "\\'"));
      }
    }
  }
  return text;
}

}  // namespace

std::string completion_script(std::string_view shell) {
  if (shell == "bash") {
    return "_semproof() {\n  local word=${COMP_WORDS[COMP_CWORD]} "
           "line=\"${COMP_WORDS[*]:1:COMP_CWORD-1}\"\n" +
           offers() +
           "  mapfile -t COMPREPLY < <(compgen -W \"$offer\" -- \"$word\")\n}\ncomplete -o default "
           "-F _semproof semproof\n";
  }
  if (shell == "zsh") {
    return "#compdef semproof\n_semproof() {\n  local word=${words[CURRENT]} "
           "line=\"${words[2,CURRENT-1]}\"\n" +
           offers() +
           "  if [[ -n $offer ]]; then compadd -- ${=offer}; else _files; fi\n}\n"
           "if [[ $funcstack[1] == _semproof ]]; then _semproof \"$@\"; else compdef _semproof "
           "semproof; fi\n";
  }
  return fish_script();
}

}  // namespace semproof::cli
