// The report for a terminal: the verdict, then the findings from the most pressing down. Without
// --verbose, a release of thousands of files still fits a few screens, and what is left out is
// counted.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "gates/report/coverage_summary.h"
#include "gates/report/render.h"
#include "gates/report/render/bands.h"
#include "gates/report/render/terminal.h"
#include "gates/report/witness.h"
#include "gates/report/wording.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof {
namespace {

using Findings = std::vector<const Finding*>;

constexpr std::size_t kIndent = 4;
constexpr std::size_t kWitnessWidth = 120;
constexpr std::size_t kRowsShown = 50;
constexpr std::size_t kNotesShown = 12;
constexpr std::size_t kNamesShown = 40;
constexpr std::size_t kGapsShown = 12;
constexpr std::size_t kFilesOfGapShown = 6;
constexpr std::size_t kRollCallFrom = 4;

std::size_t findings_shown(Band band) {
  switch (band) {
    case Band::kProblem:
      return 100;
    case Band::kBreaking:
      return 30;
    case Band::kCosmetic:
      return 0;
    default:
      return 10;
  }
}

Ink ink_of(Severity severity) {
  if (severity == Severity::kNote) {
    return Ink::kBold;
  }
  return severity == Severity::kError ? Ink::kRed : Ink::kYellow;
}

Ink ink_of(Verdict verdict) {
  if (verdict == Verdict::kNotMeasured) {
    return Ink::kYellow;
  }
  return verdict == Verdict::kPass ? Ink::kGreen : Ink::kRed;
}

/// A change to a whole subject, such as a removed schema: the name says all there is to say.
bool is_whole_subject(const Finding& finding) {
  return !finding.subject.empty() && finding.waiver.empty() &&
         (finding.before == "absent" || finding.after == "absent");
}

/// Takes turns among the rules, so that a rule with a thousand findings hides no other.
std::vector<bool> choose_evenly(const Findings& findings, std::size_t wanted) {
  std::map<const Rule*, std::size_t> seen;
  std::vector<std::pair<std::size_t, std::size_t>> turns;
  for (std::size_t index = 0; index < findings.size(); ++index) {
    const std::size_t handicap =
        findings[index]->severity == Severity::kError ? 0 : findings.size();
    turns.emplace_back(handicap + seen[findings[index]->rule]++, index);
  }
  std::sort(turns.begin(), turns.end());
  std::vector<bool> chosen(findings.size());
  for (std::size_t rank = 0; rank < std::min(wanted, turns.size()); ++rank) {
    chosen[turns[rank].second] = true;
  }
  return chosen;
}

std::map<std::string_view, Findings> by_rule(const Findings& findings) {
  std::map<std::string_view, Findings> rules;
  for (const Finding* finding : findings) {
    rules[finding->rule->id].push_back(finding);
  }
  return rules;
}

class TextReport {
 public:
  explicit TextReport(const RenderOptions& options)
      : verbose_(options.verbose), out_(options.colour) {}

  std::string render(const Report& report) {
    write_verdict(report);
    const std::vector<BandOfFindings> bands = sort_into_bands(report);
    for (const BandOfFindings& band : bands) {
      write_band(band, bands.size() > 1 || band.band != Band::kProblem);
    }
    write_coverage(report);
    for (const Section& section : report.sections) {
      if (verbose_ || !section.verbose_only) {
        write_section(section);
      }
    }
    write_notes(report.notes);
    return out_.take();
  }

 private:
  std::size_t shown(std::size_t count, std::size_t limit) const {
    return verbose_ ? count : std::min(count, limit);
  }

  void write_left_out(std::size_t count, std::string_view what) {
    if (count > 0) {
      out_.line(fmt::format("  … and {} more{}; --verbose shows all", count, what), Ink::kDim);
    }
  }

  void write_verdict(const Report& report) {
    out_.write(headline(report.verdict), ink_of(report.verdict));
    if (const std::string extent = describe_extent(report); !extent.empty()) {
      out_.line(": " + extent, Ink::kBold);
      out_.block(0, report.summary);
    } else {
      out_.line(report.summary.empty() ? "" : ": " + report.summary);
    }
    out_.block(0, describe_leniency(report));
  }

  void write_coverage(const Report& report) {
    if (verbose_ && report.coverage && !report.coverage->empty()) {
      write_section(coverage_table(report));
      return;
    }
    const std::vector<CoverageGap> gaps = coverage_gaps(report);
    for (const CoverageStatus status : {CoverageStatus::kUnreadable, CoverageStatus::kUncovered}) {
      std::size_t left_out = 0;
      std::size_t written = 0;
      for (const CoverageGap& gap : gaps) {
        if (gap.status != status) {
          continue;
        }
        if (written == 0) {
          out_.end_line();
          out_.line(fmt::format("{} ({})", gap.title(), count_files(report, status)), Ink::kBold);
        }
        if (written++ < kGapsShown) {
          out_.block(2, gap.cause());
          out_.line(std::string(kIndent, ' ') + gap.list_files(kFilesOfGapShown), Ink::kDim);
        } else {
          left_out += gap.files.size();
        }
      }
      write_left_out(left_out, "");
    }
  }

  void write_band(const BandOfFindings& band, bool with_title) {
    out_.end_line();
    if (band.band == Band::kCosmetic && !verbose_) {
      out_.line(counted(band.findings.size(), "cosmetic change") + " folded; --verbose shows all",
                Ink::kDim);
      return;
    }
    if (with_title) {
      out_.line(fmt::format("{} ({})", title_of(band.band), band.findings.size()), Ink::kBold);
    }
    const Findings findings = verbose_ ? band.findings : write_roll_calls(band.findings);
    const std::vector<bool> chosen =
        choose_evenly(findings, shown(findings.size(), findings_shown(band.band)));
    Findings left_out;
    for (std::size_t index = 0; index < findings.size(); ++index) {
      if (chosen[index]) {
        write_finding(*findings[index]);
      } else {
        left_out.push_back(findings[index]);
      }
    }
    std::string tally;
    for (const auto& [rule, of_rule] : by_rule(left_out)) {
      tally += fmt::format("{}{} {}", tally.empty() ? "" : ", ", of_rule.size(), rule);
    }
    write_left_out(left_out.size(), fmt::format(" ({})", tally));
  }

  /// Lists by name the subjects that one rule hit as a whole, and returns the other findings.
  Findings write_roll_calls(Findings findings) {
    for (const auto& [rule, of_rule] : by_rule(findings)) {
      if (of_rule.size() < kRollCallFrom ||
          !std::all_of(of_rule.begin(), of_rule.end(),
                       [](const Finding* each) { return is_whole_subject(*each); })) {
        continue;
      }
      const Finding& first = *of_rule.front();
      out_.write(to_string(first.severity), ink_of(first.severity));
      out_.write(fmt::format(": {} × {}", of_rule.size(), first.rule->summary));
      out_.line(fmt::format(" [{}]", rule), Ink::kDim);
      write_names(of_rule);
      std::erase_if(findings, [&first](const Finding* each) { return each->rule == first.rule; });
    }
    return findings;
  }

  /// Names within a file go under that file; whole files, entries and operations are just listed.
  void write_names(const Findings& findings) {
    std::map<std::string_view, std::vector<std::string_view>> by_file;
    for (const Finding* finding : findings) {
      const std::string_view name = finding->fields["name"].as_string();
      const std::string_view subject = finding->subject;
      const std::size_t mark = name.empty() && subject.find(' ') != std::string_view::npos
                                   ? subject.find('#')
                                   : std::string_view::npos;
      const bool is_inner = !name.empty() || mark != std::string_view::npos;
      by_file[is_inner ? subject.substr(0, mark) : ""].push_back(
          name.empty() ? subject.substr(mark + 1) : name);
    }
    for (auto& [file, names] : by_file) {
      const std::size_t count = names.size();
      names.resize(shown(count, std::max<std::size_t>(kNamesShown / by_file.size(), 3)));
      const std::string more = fmt::format("and {} more", count - names.size());
      const std::string first = fmt::format("{}: {}", file, names.front());
      names.front() = file.empty() ? names.front() : first;
      if (names.size() < count) {
        names.emplace_back(more);
      }
      out_.list(kIndent, names);
    }
  }

  void write_finding(const Finding& finding) {
    if (!finding.location.file.empty()) {
      out_.write(to_string(finding.location) + ": ", Ink::kBold);
    }
    out_.write(to_string(finding.severity), ink_of(finding.severity)).write(": " + finding.message);
    out_.line(verbose_ ? fmt::format(" [{} {}]", finding.rule->id, fingerprint(finding))
                       : fmt::format(" [{}]", finding.rule->id),
              Ink::kDim);
    if (!finding.source_line.empty()) {
      out_.excerpt(finding);
    }
    write_places(finding);
    if (const std::string program = program_witness(finding, verbose_); !program.empty()) {
      out_.block(kIndent, "witness:\n  " + replace_all(program, "\n", "\n  "));
    } else if (finding.witness) {
      out_.block(kIndent, "witness: " + (verbose_ ? to_json(*finding.witness)
                                                  : shorten_witness(finding, kWitnessWidth)));
    }
    if (!finding.waiver.empty()) {
      out_.block(kIndent, "waived: " + finding.waiver);
    }
    out_.block(kIndent, finding.hint);
  }

  void write_places(const Finding& finding) {
    std::string where = finding.location.pointer.empty() ? "" : "at " + finding.location.pointer;
    if (!finding.places.empty() && !verbose_) {
      where += fmt::format("{}in {}", where.empty() ? "also " : ", and ",
                           counted(finding.places.size(), "more place"));
      std::vector<std::string> others = mapped(finding.places, [](const Place& place) {
        return contains(place.subject, " ") ? place.subject.substr(place.subject.find('#') + 1)
                                            : place.subject;
      });
      sort_distinct(others);
      where += others.front().empty() || holds(others, finding.subject)
                   ? ""
                   : " (" + list_in_words(others, 2) + ")";
    }
    if (!where.empty()) {
      out_.line(std::string(kIndent, ' ') + where, Ink::kDim);
    }
    for (const Place& place : std::span(finding.places).first(shown(finding.places.size(), 0))) {
      std::string also = "    also " + to_string(place.location);
      also += place.location.pointer.empty() ? "" : " at " + place.location.pointer;
      also += place.subject.empty() || place.subject == place.location.file
                  ? ""
                  : " (" + place.subject + ")";
      out_.line(also, Ink::kDim);
    }
  }

  void write_section(const Section& section) {
    out_.end_line();
    out_.block(0, section.title, Ink::kBold);
    for (const std::string& line : section.lines) {
      out_.block(2, line.empty() ? "\n" : line);
    }
    const std::size_t rows = shown(section.rows.size(), kRowsShown);
    if (rows > 0) {
      out_.table(section, rows);
    }
    write_left_out(section.rows.size() - rows, "");
  }

  void write_notes(const std::vector<std::string>& notes) {
    if (!notes.empty()) {
      out_.end_line();
    }
    const std::size_t count = shown(notes.size(), kNotesShown);
    for (const std::string& note : std::span(notes).first(count)) {
      out_.write("note: ", Ink::kBold).line(note);
    }
    write_left_out(notes.size() - count, "");
  }

  bool verbose_;
  Terminal out_;
};

}  // namespace

std::string render_text(const Report& report, const RenderOptions& options) {
  return report.raw_text ? *report.raw_text : TextReport(options).render(report);
}

}  // namespace semproof
