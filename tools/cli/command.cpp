#include "tools/cli/command.h"

#include <fmt/core.h>

#include <algorithm>

#include "gates/report/wording.h"
#include "gates/workspace/clock.h"
#include "gates/workspace/parallel.h"
#include "tools/cli/streams.h"
#include "validator/base/error.h"
#include "validator/document/writer.h"

namespace semproof::cli {
namespace {

constexpr std::int64_t kMostJobs = 1024;

constinit const Command* newest_command = nullptr;

}  // namespace

bool Arguments::has(std::string_view name) const { return !values(name).empty(); }

std::optional<std::string> Arguments::value(std::string_view name) const {
  const std::vector<std::string>& given = values(name);
  return given.empty() ? std::nullopt : std::optional(given.back());
}

std::string Arguments::value_or(std::string_view name, std::string_view fallback) const {
  return value(name).value_or(std::string(fallback));
}

const std::vector<std::string>& Arguments::values(std::string_view name) const {
  static const std::vector<std::string> none;
  const auto entry = given_.find(name);
  return entry == given_.end() ? none : entry->second;
}

std::int64_t Arguments::integer_or(std::string_view name, std::int64_t fallback,
                                   std::int64_t minimum) const {
  const std::optional<std::string> text = value(name);
  if (!text) {
    return fallback;
  }
  const std::optional<std::int64_t> number = parse_integer(*text);
  if (!number || *number < minimum) {
    throw InputError({}, fmt::format("{} takes a whole number of at least {}, not {}", name,
                                     minimum, quote(*text)));
  }
  return *number;
}

unsigned Arguments::jobs() const {
  return static_cast<unsigned>(has("--jobs") ? std::min(integer_or("--jobs", 1, 1), kMostJobs)
                                             : static_cast<std::int64_t>(default_jobs()));
}

std::optional<Shard> Arguments::shard() const {
  return has("--shard") ? std::optional(Shard::parse(*value("--shard"))) : std::nullopt;
}

Date Arguments::today() const {
  const std::optional<Date> date =
      has("--today") ? Date::parse(*value("--today")) : semproof::today();
  if (!date) {
    throw InputError({},
                     "--today takes a date such as 2026-01-31, not " + quote(*value("--today")));
  }
  return *date;
}

Level Arguments::allowed_level() const { return *parse_level(value_or("--allow", "minor")); }

void Arguments::progress(std::string_view line) const {
  if (!has("--quiet")) {
    write_error_stream(printable(line) + "\n");
  }
}

Command::Command(CommandText text) : CommandText(std::move(text)), next_(newest_command) {
  newest_command = this;
}

std::vector<const Command*> Command::all() {
  std::vector<const Command*> commands;
  for (const Command* command = newest_command; command != nullptr; command = command->next_) {
    commands.push_back(command);
  }
  std::sort(commands.begin(), commands.end(),
            [](const Command* left, const Command* right) { return left->name < right->name; });
  return commands;
}

}  // namespace semproof::cli
