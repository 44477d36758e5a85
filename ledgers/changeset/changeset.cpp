#include "ledgers/changeset/changeset.h"

#include <fmt/core.h>

#include <algorithm>

#include "validator/base/error.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/reader.h"
#include "validator/document/writer.h"

namespace semproof::changeset {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::string_view kFence = "---";
constexpr std::string_view kShape = "write it as:\n---\n\"package-name\": patch\n---\n\nA summary.";

std::uint32_t line_at(std::string_view text, std::size_t offset) {
  return static_cast<std::uint32_t>(1 + std::count(text.begin(), text.begin() + offset, '\n'));
}

struct Fence {
  std::size_t line_start;
  std::size_t line_end;
};

std::optional<Fence> find_closing_fence(std::string_view text, std::size_t from) {
  for (std::size_t start = text.find('\n', from); start != kNowhere;) {
    const std::size_t end = text.find('\n', start + 1);
    if (trim(text.substr(start, end - start)) == kFence) {
      return Fence{start, std::min(end, text.size())};
    }
    start = end;
  }
  return std::nullopt;
}

/// The tool takes any front matter that JavaScript holds false for one without entries.
bool says_nothing(const Value& matter) {
  return matter.is_null() || matter == Value::boolean(false) || matter == Value::integer(0) ||
         matter == Value::string("");
}

Bump read_bump(const Member& entry, const std::string& file) {
  if (trim(entry.key).empty()) {
    throw InputError({file, entry.position}, "a package name is empty", std::string(kShape));
  }
  const std::optional<Level> level = parse_level(entry.value.as_string());
  if (!level) {
    const Position where = entry.value.position().known() ? entry.value.position() : entry.position;
    throw InputError(
        {file, where},
        fmt::format("{} is not a level, for {}", abbreviate(entry.value), quote(entry.key)),
        "write major, minor, patch or none, in lower case");
  }
  return {entry.key, *level, entry.position};
}

std::vector<Bump> read_bumps(std::string_view yaml, std::uint32_t line, const std::string& file,
                             Edition edition) {
  Value matter;
  try {
    // The blank lines make the reader's positions those of the file.
    matter = parse_yaml(std::string(line - 1, '\n').append(yaml), file);
  } catch (const InputError& error) {
    const bool bare_scope = yaml.find("\n@") != kNowhere;
    throw InputError(
        error.location().position.known() ? error.location() : Location{file, {line, 1}},
        fmt::format("the front matter is not valid YAML: {}", error.cause()),
        bare_scope ? "put quotes around a name that starts with @" : error.remedy());
  }
  if (!matter.is_object() && !says_nothing(matter)) {
    throw InputError({file, matter.position()},
                     "the front matter is not a list of `name: level` lines", std::string(kShape));
  }
  std::vector<Bump> bumps;
  for (const Member& entry : matter.members()) {
    // Changesets 3 keeps the key `_` for the metadata of other tools.
    if (edition == Edition::kTwo || entry.key != "_" || !entry.value.is_object()) {
      bumps.push_back(read_bump(entry, file));
    }
  }
  return bumps;
}

/// `feat!: ...` or `fix(scope)!: ...`.
bool has_breaking_type(std::string_view summary) {
  summary = trim_start(summary, "#* \t");
  std::string_view rest = trim_start(summary, "abcdefghijklmnopqrstuvwxyz");
  if (rest.size() == summary.size()) {
    return false;
  }
  if (const std::size_t close = rest.find(')'); rest.starts_with('(') && close != kNowhere) {
    rest.remove_prefix(close + 1);
  }
  return rest.starts_with("!:");
}

bool is_breaking_footer(std::string_view lower_line) {
  lower_line = trim_start(lower_line);
  return lower_line.starts_with("breaking change") || lower_line.starts_with("breaking-change");
}

}  // namespace

std::string Changeset::id() const {
  std::string name = file.substr(file.rfind('/') + 1);
  if (file.ends_with(".changeset/pre/" + name)) {
    name.insert(0, "pre/");
  }
  return name.ends_with(".md") ? name.substr(0, name.size() - 3) : name;
}

std::string_view Changeset::summary() const {
  const std::string_view text = trim_start(body);
  return trim(text.substr(0, text.find('\n')));
}

const Bump* Changeset::find(std::string_view package) const {
  const auto found = std::ranges::find(bumps, package, &Bump::package);
  return found == bumps.end() ? nullptr : &*found;
}

std::vector<std::string> Changeset::breaking_signs() const {
  const std::string lower = to_lower_ascii(body);
  std::vector<std::string> signs;
  const auto note = [&](bool present, std::string_view sign) {
    if (present) {
      signs.emplace_back(sign);
    }
  };
  note(std::ranges::find(bumps, Level::kMajor, &Bump::level) != bumps.end(), "a major bump");
  note(lower.find("**breaking") != kNowhere, "**BREAKING");
  note(std::ranges::any_of(split_lines(lower), is_breaking_footer), "a BREAKING CHANGE line");
  note(has_breaking_type(summary()), "a `!` in the summary");
  note(declarations.direction().value_or(Direction{}).narrows, "a declared narrowing");
  note(declarations.protocol.kind == ProtocolKind::kNarrowed, "the kind `narrowed`");
  return signs;
}

Changeset read_changeset(std::string_view text, std::string file, Edition edition) {
  const Location top{file, {1, 1}};
  if (text.size() > kMaxChangesetBytes) {
    throw InputError(top, fmt::format("the file is longer than {} bytes", kMaxChangesetBytes),
                     "shorten it, and link to the rest");
  }
  consume(text, "\xEF\xBB\xBF");
  const std::size_t open = text.find(kFence);
  if (open == kNowhere) {
    if (text.find('\0') != kNowhere) {
      throw InputError(top, "the file is not UTF-8 text", "save it as UTF-8, not UTF-16");
    }
    throw InputError(top, trim(text).empty() ? "the file is empty" : "there is no front matter",
                     std::string(kShape));
  }
  const std::size_t start = open + kFence.size();
  const std::uint32_t line = line_at(text, open);
  const std::optional<Fence> close = find_closing_fence(text, start);
  if (!close) {
    throw InputError({file, {line, 1}}, "the front matter is never closed",
                     "end it with `---` on a line of its own, with LF or CRLF line endings");
  }

  Changeset changeset{.file = std::move(file)};
  changeset.bumps =
      read_bumps(text.substr(start, close->line_start - start), line, changeset.file, edition);
  changeset.has_preamble = !trim(text.substr(0, open)).empty();
  changeset.body = text.substr(close->line_end);
  changeset.body_line = line_at(text, close->line_end);
  changeset.declarations = read_declarations(changeset.body, changeset.body_line);
  changeset.markers = read_migration_markers(changeset.body, changeset.body_line);
  return changeset;
}

std::string write_changeset(std::span<const Bump> bumps, std::string_view body) {
  std::string entries;
  for (const Bump& bump : bumps) {
    entries += fmt::format("{}: {}\n", quote(bump.package), to_string(bump.level));
  }
  return fmt::format("---\n{}---\n\n{}\n", entries, trim(body));
}

bool is_changeset_name(std::string_view name, Edition edition) {
  if (edition == Edition::kThree &&
      (name == "AGENTS.md" || name == "CLAUDE.md" || name == "GEMINI.md")) {
    return false;
  }
  return name.ends_with(".md") && !name.starts_with('.') && to_lower_ascii(name) != "readme.md";
}

}  // namespace semproof::changeset
