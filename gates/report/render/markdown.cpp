// A report as a pull-request comment. That of `check` is a contract review.

#include <fmt/core.h>

#include "gates/report/coverage_summary.h"
#include "gates/report/render.h"
#include "gates/report/render/bands.h"
#include "gates/report/render/markup.h"
#include "gates/report/witness.h"
#include "gates/report/wording.h"
#include "validator/base/sequence.h"
#include "validator/base/utf8.h"
#include "validator/document/writer.h"

namespace semproof {
namespace {

/// GitHub takes 65,536 characters; the rest is room for the mark by which a comment is found again.
constexpr std::size_t kMaxCommentBytes = 65'000;
constexpr std::size_t kFilesOfGapShown = 5;
constexpr std::size_t kMaxCellCharacters = 300;

using Findings = std::vector<const Finding*>;

std::string cell(std::string_view text) {
  const std::string_view start = utf8_prefix(text, kMaxCellCharacters);
  return escape_markdown(start) + (start.size() < text.size() ? "…" : "");
}

/// The fence is longer than any run of backticks in the code, which therefore cannot close it.
std::string fenced(std::string_view code) {
  std::string fence = "```";
  while (contains(code, fence)) {
    fence += '`';
  }
  return fmt::format("{0}ts\n{1}\n{0}\n", fence, join(mapped(split(code, '\n'), printable), "\n"));
}

/// Each list and table shows `limit` rows at most.
class Page {
 public:
  explicit Page(std::size_t limit) : limit_(limit) {}

  std::string review(const Report& report) {
    text_ = fmt::format("## Contract review\n\nHead-sha: `{}`\n\n{}\n\n### ① Derived judgments\n",
                        report.fields["head"].as_string(), summary_of(report));
    Findings flags;
    Findings problems;
    bool changed = false;
    for (const auto& [band, findings] : sort_into_bands(report)) {
      if (band == Band::kBreaking || band == Band::kCompatible || band == Band::kCosmetic) {
        changes(band, findings);
        changed = true;
        continue;
      }
      for (const Finding* finding : findings) {
        const bool is_flag = band == Band::kUndecided || band == Band::kWaived ||
                             finding->severity == Severity::kWarning;
        (is_flag ? flags : problems).push_back(finding);
      }
    }
    text_ += changed ? "" : "\nNo change was measured.\n";
    text_ += fmt::format("\n### ② Semver level\n\n**{}**{}, under the {} policy.\n",
                         to_string(report.change->level),
                         is_lower_bound(report) || !report.change->breaking ? " or more" : "",
                         report.fields["policy"].as_string());
    for (const Section& each : report.sections) {
      table(each.columns, each.rows);
    }
    list(mapped(problems, describe));
    text_ += "\n### ③ Boundary flags\n";
    std::vector<std::string> lines = mapped(flags, describe);
    append(lines, mapped(report.notes, cell));
    if (lines.empty() && coverage_gaps(report).empty()) {
      lines.emplace_back("Nothing is undecided, waived or not measured.");
    }
    list(lines);
    gaps(report);
    return text_ + fmt::format("\nVERDICT: {}\n", headline(report.verdict));
  }

  std::string general(const Report& report) {
    const std::string extent = describe_extent(report);
    text_ = fmt::format("## semproof {}: {}\n\n{}{}\n", report.command, headline(report.verdict),
                        extent.empty() ? "" : "**" + extent + "**. ", summary_of(report));
    for (const auto& [band, findings] : sort_into_bands(report)) {
      if (band == Band::kBreaking || band == Band::kCompatible || band == Band::kCosmetic) {
        changes(band, findings);
      } else {
        text_ += fmt::format("\n**{} ({})**\n", title_of(band), findings.size());
        list(mapped(findings, describe));
      }
    }
    gaps(report);
    for (const Section& each : report.sections) {
      if (!each.verbose_only) {
        text_ += "\n**" + cell(each.title) + "**\n";
        list(mapped(each.lines, cell));
        table(each.columns, each.rows);
      }
    }
    list(mapped(report.notes, [](const std::string& note) { return "Note: " + cell(note); }));
    return text_;
  }

 private:
  static std::string summary_of(const Report& report) {
    std::vector<std::string> parts{cell(report.summary), describe_coverage(report),
                                   std::string(describe_leniency(report))};
    std::erase(parts, "");
    return join(parts, "; ");
  }

  void gaps(const Report& report) {
    const std::vector<CoverageGap> all = coverage_gaps(report);
    for (const CoverageStatus status : {CoverageStatus::kUnreadable, CoverageStatus::kUncovered}) {
      std::vector<std::string> lines;
      for (const CoverageGap& gap : all) {
        if (gap.status != status) {
          continue;
        }
        if (lines.empty()) {
          text_ += fmt::format("\n**{} ({})**\n", gap.title(), count_files(report, status));
        }
        lines.push_back(cell(gap.list_files(kFilesOfGapShown)) + " (" + cell(gap.cause()) + ")");
      }
      list(lines);
    }
  }

  static std::string describe(const Finding* finding) {
    const std::string where =
        finding->location.file.empty() ? "" : cell(to_string(finding->location)) + ": ";
    return fmt::format("**{}** {}{} (`{}`)",
                       finding->waiver.empty() ? to_string(finding->severity) : "waived", where,
                       cell(replace_all(describe_fully(*finding), "\n", "; ")), finding->rule->id);
  }

  void left_out(std::size_t count) {
    text_ += count > limit_
                 ? fmt::format("\n… and {} more, which the JSON and HTML reports list.\n",
                               count - limit_)
                 : "";
  }

  void list(const std::vector<std::string>& lines) {
    text_ += lines.empty() ? "" : "\n";
    for (const std::string& line : std::span(lines).first(std::min(lines.size(), limit_))) {
      text_ += "- " + line + "\n";
    }
    left_out(lines.size());
  }

  void table(const std::vector<std::string>& columns,
             const std::vector<std::vector<std::string>>& rows) {
    if (rows.empty()) {
      return;
    }
    text_ += "\n| " + join(columns, " | ") + " |\n|" +
             join(std::vector<std::string>(columns.size(), "---|"), "") + "\n";
    for (const std::vector<std::string>& row :
         std::span(rows).first(std::min(rows.size(), limit_))) {
      text_ += "| " + join(mapped(row, cell), " | ") + " |\n";
    }
    left_out(rows.size());
  }

  void changes(Band band, const Findings& findings) {
    if (band == Band::kCosmetic) {
      text_ += "\n" + counted(findings.size(), "cosmetic change") + ".\n";
      return;
    }
    text_ += fmt::format("\n**{} ({})**\n", title_of(band), findings.size());
    std::vector<std::string> programs;
    const auto witness_of = [&](const Finding& finding) {
      const std::string program = program_witness(finding, false);
      if (program.empty() || programs.size() >= limit_) {
        return shorten_witness(finding, 100);
      }
      programs.push_back(fmt::format("// program {}\n{}", programs.size() + 1, program));
      return fmt::format("program {}", programs.size());
    };
    table({"where", "change", "before", "after", "witness", "level", "fingerprint"},
          mapped(findings, [&](const Finding* f) {
            return std::vector{
                to_string(f->location) +
                    (f->places.empty() ? "" : fmt::format(" and {} more", f->places.size())),
                f->message,
                f->before,
                f->after,
                witness_of(*f),
                std::string(to_string(f->level)),
                fingerprint(*f)};
          }));
    if (!programs.empty()) {
      text_ +=
          fmt::format("\n<details{}><summary>{}</summary>\n\n{}\n</details>\n",
                      band == Band::kBreaking ? " open" : "",
                      counted(programs.size(), "witness program"), fenced(join(programs, "\n\n")));
    }
  }

  std::size_t limit_;
  std::string text_;
};

}  // namespace

std::string render_markdown(const Report& report, const RenderOptions& /*options*/) {
  const bool is_review =
      report.command == "check" && report.change && report.fields["head"].is_string();
  for (std::size_t limit = 400;; limit = limit * 2 / 3) {
    std::string text = is_review ? Page(limit).review(report) : Page(limit).general(report);
    if (text.size() <= kMaxCommentBytes || limit == 0) {
      return text;
    }
  }
}

}  // namespace semproof
