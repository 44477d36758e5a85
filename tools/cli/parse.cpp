#include "tools/cli/parse.h"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "tools/cli/parameters.h"
#include "validator/base/error.h"
#include "validator/base/spelling.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::cli {
namespace {

class Parser {
 public:
  explicit Parser(const CommandText& command)
      : command_(command), parameters_(parameters_of(command)) {}

  Arguments parse(std::span<const std::string> words) {
    std::vector<std::string> operands = read_options(words);
    if (!given_.contains("--help") && !given_.contains("--self-test")) {
      assign_operands(operands);
      for (const Parameter* parameter : parameters_) {
        check(*parameter);
      }
    }
    return Arguments(std::move(given_));
  }

 private:
  std::string see_help() const {
    return fmt::format("see `semproof {}{}--help`", command_.name,
                       command_.name.empty() ? "" : " ");
  }

  bool takes_value(std::string_view word) const {
    return std::any_of(parameters_.begin(), parameters_.end(), [word](const Parameter* parameter) {
      return !parameter->value.empty() && long_name(*parameter) == word;
    });
  }

  /// Splits at the `--` that is no option's value. CLI11 reads the first part backwards.
  std::pair<std::vector<std::string>, std::span<const std::string>> split(
      std::span<const std::string> words) const {
    std::vector<std::string> head;
    std::size_t index = 0;
    for (; index < words.size() && words[index] != "--"; ++index) {
      const std::string& word = words[index];
      const std::string bare = word.ends_with('=') ? word.substr(0, word.size() - 1) : "";
      if (takes_value(bare)) {  // CLI11 would give `--name=` the next word.
        head.insert(head.end(), {bare, ""});
        continue;
      }
      head.push_back(word);
      if (takes_value(word) && index + 1 < words.size()) {
        head.push_back(words[++index]);
      }
    }
    std::reverse(head.begin(), head.end());
    return {head, words.subspan(std::min(index + 1, words.size()))};
  }

  /// Fills `given_` with the options, and returns the operands.
  std::vector<std::string> read_options(std::span<const std::string> words) {
    CLI::App app;
    app.set_help_flag();
    app.allow_extras();
    std::vector<std::pair<const Parameter*, CLI::Option*>> options;
    for (const Parameter* parameter : parameters_) {
      if (is_option(*parameter)) {
        const std::string name(parameter->name);
        CLI::Option* option = parameter->value.empty() ? app.add_flag(name) : app.add_option(name);
        options.emplace_back(parameter, option->take_all());
      }
    }
    auto [head, tail] = split(words);
    try {
      app.parse(head);
    } catch (const CLI::ParseError& error) {
      const std::string_view text = error.what();
      throw InputError({}, fmt::format("{} needs a value", text.substr(0, text.find(':'))),
                       see_help());
    }
    for (const auto& [parameter, option] : options) {
      if (option->count() > 0) {
        given_[std::string(long_name(*parameter))] = option->results();
      }
    }
    std::vector<std::string> operands = app.remaining();
    for (const std::string& word : operands) {
      refuse_if_option(word);
    }
    operands.insert(operands.end(), tail.begin(), tail.end());
    return operands;
  }

  void refuse_if_option(std::string_view word) const {
    if (word.size() < 2 || !word.starts_with('-')) {
      return;
    }
    std::vector<std::string_view> names;
    for (const Parameter* parameter : parameters_) {
      if (is_option(*parameter)) {
        names.push_back(long_name(*parameter));
      }
    }
    const std::string_view name = word.substr(0, word.find('='));
    throw InputError({}, fmt::format("unknown option {}", name), suggest(name, names, see_help()));
  }

  void assign_operands(const std::vector<std::string>& operands) {
    auto next = operands.begin();
    for (const Parameter* parameter : parameters_) {
      if (!is_option(*parameter) && next != operands.end()) {
        const auto end = is_repeatable(*parameter) ? operands.end() : next + 1;
        given_[std::string(parameter->name)].assign(next, end);
        next = end;
      }
    }
    if (next != operands.end()) {
      throw InputError({}, fmt::format("unexpected argument {}", quote(*next)), see_help());
    }
  }

  void check(const Parameter& parameter) const {
    const std::string_view name = long_name(parameter);
    const auto entry = given_.find(name);
    if (entry == given_.end()) {
      if (is_required(parameter)) {
        throw InputError({}, fmt::format("{} is missing", name),
                         fmt::format("for example: {}", command_.example));
      }
      return;
    }
    const std::vector<std::string>& values = entry->second;
    const std::vector<std::string_view>& choices = parameter.choices;
    for (const std::string& value : values) {
      if (parameter.value.empty() && is_option(parameter) && value != "true") {
        throw InputError({}, fmt::format("{} takes no value", name), see_help());
      }
      if (!is_repeatable(parameter) && value != values.front()) {
        throw InputError({}, fmt::format("{} is given twice, with different values", name),
                         see_help());
      }
      if (!choices.empty() && std::find(choices.begin(), choices.end(), value) == choices.end()) {
        throw InputError(
            {}, fmt::format("{} takes one of {}, not {}", name, join(choices, ", "), quote(value)),
            suggest(value, choices, ""));
      }
    }
  }

  const CommandText& command_;
  std::vector<const Parameter*> parameters_;
  Arguments::Given given_;
};

}  // namespace

Arguments parse_arguments(const CommandText& command, std::span<const std::string> words) {
  return Parser(command).parse(words);
}

std::string suggest(std::string_view word, const std::vector<std::string_view>& candidates,
                    std::string fallback) {
  const std::optional<std::string> near = nearest_name(word, candidates);
  return near ? fmt::format("did you mean {}?", *near) : std::move(fallback);
}

}  // namespace semproof::cli
