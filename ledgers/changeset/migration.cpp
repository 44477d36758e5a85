#include "ledgers/changeset/migration.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "validator/base/text.h"
#include "validator/base/utf8.h"

namespace semproof::changeset {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::array<std::string_view, 7> kDispositions{"registered",
                                                        "already-registered",
                                                        "unpublished",
                                                        "no-migration-prescription",
                                                        "runtime-interface-only",
                                                        "type-surface-only",
                                                        "runtime-export-retired"};

std::string collapse_whitespace(std::string_view text) {
  std::string collapsed;
  for (const std::string_view word : words(text)) {
    collapsed += collapsed.empty() ? "" : " ";
    collapsed += word;
  }
  return collapsed;
}

std::vector<std::string> read_operands(std::string_view text) {
  std::vector<std::string> operands;
  for (const std::string_view word : words(text, " ,\"'`")) {
    operands.emplace_back(word);
  }
  return operands;
}

std::string fault_of_operands(const MigrationMarker& marker) {
  const std::string_view name = to_string(marker.disposition);
  switch (marker.disposition) {
    case Disposition::kUnpublished:
    case Disposition::kNoMigrationPrescription:
      return {};
    case Disposition::kRegistered:
    case Disposition::kAlreadyRegistered:
      return marker.operands.empty() ? fmt::format("`{}` names no migration", name) : "";
    default:
      break;
  }
  const bool well_formed = std::ranges::all_of(marker.operands, [](const std::string& operand) {
    const std::size_t mark = operand.find('#');
    return mark != kNowhere && mark > 0 && mark + 1 < operand.size();
  });
  return well_formed && !marker.operands.empty()
             ? ""
             : fmt::format("`{}` must name each thing as `place#Name`", name);
}

std::string read_exemption(std::string_view text, MigrationMarker& marker) {
  text = trim_start(text);
  const std::size_t close = text.find(')');
  if (!text.starts_with('(') || close == kNowhere) {
    return "`not-required` must be followed by a category in brackets";
  }
  marker.operands = read_operands(text.substr(1, close - 1));
  const std::string category = marker.operands.empty() ? "" : marker.operands.front();
  const auto* known = std::find(kDispositions.begin() + 1, kDispositions.end(), category);
  if (known == kDispositions.end()) {
    return fmt::format("`{}` is not a category", category);
  }
  marker.disposition = static_cast<Disposition>(known - kDispositions.begin());
  marker.operands.erase(marker.operands.begin());
  marker.reason = trim(text.substr(close + 1));
  if (count_code_points(marker.reason) < kMinReasonLength) {
    return fmt::format("its reason is shorter than {} characters", kMinReasonLength);
  }
  return fault_of_operands(marker);
}

std::string read_marker(std::string_view text, MigrationMarker& marker) {
  text = trim_start(text);
  if (consume(text, "not-required")) {
    return read_exemption(text, marker);
  }
  if (!consume(text, "registered") || (!text.empty() && text.front() != ' ')) {
    return "it must start with `registered` or `not-required`";
  }
  marker.operands = read_operands(text);
  return fault_of_operands(marker);
}

bool has(std::string_view line, const RE2& pattern) {
  return RE2::PartialMatch(re2::StringPiece(line.data(), line.size()), pattern);
}

bool has_code_in_two_cells(std::string_view row) {
  return std::ranges::count_if(split(row, "|"), [](std::string_view cell) {
           return cell.find('`') != kNowhere;
         }) >= 2;
}

}  // namespace

std::string_view to_string(Disposition disposition) {
  return kDispositions.at(static_cast<std::size_t>(disposition));
}

std::vector<MigrationMarker> read_migration_markers(std::string_view body,
                                                    std::uint32_t first_line) {
  std::vector<MigrationMarker> markers;
  std::uint32_t line = first_line;
  for (std::size_t open = body.find("<!--"); open != kNowhere; open = body.find("<!--")) {
    const bool quoted = open > 0 && body[open - 1] == '`';
    line += static_cast<std::uint32_t>(std::count(body.begin(), body.begin() + open, '\n'));
    body.remove_prefix(open + 4);
    std::string_view inside = trim_start(body);
    if (quoted || (!consume(inside, "adr-0087:") && !consume(inside, "migration:"))) {
      continue;
    }
    MigrationMarker& marker = markers.emplace_back(MigrationMarker{.line = line});
    const std::size_t close = inside.find("-->");
    if (close == kNowhere) {
      marker.fault = "the comment is never closed with `-->`";
      break;
    }
    marker.fault = read_marker(collapse_whitespace(inside.substr(0, close)), marker);
    const std::size_t length = body.size() - inside.size() + close;
    line += static_cast<std::uint32_t>(std::count(body.begin(), body.begin() + length, '\n'));
    body.remove_prefix(length);
  }
  return markers;
}

std::uint32_t find_rewrite_instructions(std::string_view body, std::uint32_t first_line) {
  static const RE2 kLabel(R"(\bFROM\W*(→|->)\W*TO\b)");
  static const RE2 kMigrating(R"((?i)migrat|renam|rewrit|upgrad)");
  static const RE2 kCodePair(R"(`[^`]+`[\s*]*(→|->)[\s*]*`[^`]+`)");
  static const RE2 kOldAndNew(R"((?i)\|\W*(old|before|from|was)\b.*\|\W*(new|after|to|now)\b)");

  bool under_migration_heading = false;
  bool in_old_and_new_table = false;
  bool in_comment = false;
  std::uint32_t number = first_line - 1;
  for (std::string_view line : split_lines(body)) {
    ++number;
    line = trim(line);
    if (in_comment || line.starts_with("<!--")) {
      in_comment = line.find("-->") == kNowhere;
      continue;
    }
    if (line.starts_with('#')) {
      under_migration_heading = has(line, kMigrating);
    }
    const bool is_row = line.starts_with('|');
    in_old_and_new_table = is_row && (in_old_and_new_table || has(line, kOldAndNew));
    if (has(line, kLabel) ||
        (has(line, kCodePair) && (under_migration_heading || has(line, kMigrating))) ||
        (is_row && (under_migration_heading || in_old_and_new_table) &&
         has_code_in_two_cells(line))) {
      return number;
    }
  }
  return 0;
}

}  // namespace semproof::changeset
