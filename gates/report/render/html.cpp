// One self-contained page. It has no script: the filters are radio buttons and style rules.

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

constexpr std::size_t kMaxWitnessCharacters = 4000;

constexpr std::string_view kStyle = R"(
:root { color-scheme: light dark; --line: #8884; --soft: #8881; --error: #d1242f; --warning: #b07800; --note: #1a7f37; }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 68rem; margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.5rem; margin: 0; } h2 { font-size: 1.1rem; margin: 1.6rem 0 .5rem; }
h1.fail b { color: var(--error); } h1.pass b { color: var(--note); } h1.not-measured b { color: var(--warning); }
fieldset { border: 0; padding: 0; margin: .4rem 0; } legend { float: left; width: 5rem; opacity: .7; }
label { display: inline-block; border: 1px solid var(--line); border-radius: 1rem; padding: 0 .7rem 0 .3rem; margin: 0 .3rem .2rem 0; }
article { border: 1px solid var(--line); border-left: 4px solid var(--note); border-radius: 4px; padding: .5rem .8rem; margin: .5rem 0; overflow-wrap: anywhere; }
article.error { border-left-color: var(--error); } article.warning { border-left-color: var(--warning); }
article p { margin: 0; } small, dt { opacity: .7; font-size: .85rem; }
dl { display: grid; grid-template-columns: 1fr 1fr 1.4fr; grid-auto-flow: column; grid-template-rows: auto 1fr; gap: 0 .6rem; margin: .4rem 0 0; }
dd { margin: 0; } pre { background: var(--soft); margin: .2rem 0; padding: .4rem; white-space: pre-wrap; max-height: 16rem; overflow: auto; min-height: 1.2em; }
table { border-collapse: collapse; } th, td { border-bottom: 1px solid var(--line); padding: .2rem 1.2rem .2rem 0; text-align: left; }
)";

std::string tag(std::string_view name, std::string_view text) {
  return fmt::format("<{0}>{1}</{0}>", name, escape_xml(text));
}

/// The values of one field of the findings, as radio buttons that hide the other findings.
class Filter {
 public:
  explicit Filter(std::string_view name) : name_(name) {}

  std::string class_of(std::string_view value) {
    const auto index = static_cast<std::size_t>(std::find(values_.begin(), values_.end(), value) -
                                                values_.begin());
    values_.resize(std::max(values_.size(), index + 1), std::string(value));
    return fmt::format("{}{}", name_, index);
  }

  [[nodiscard]] std::string style() const {
    std::string rules;
    for (std::size_t index = 0; index < values_.size(); ++index) {
      rules += fmt::format("body:has(#{0}{1}:checked) article:not(.{0}{1}) {{ display: none; }}\n",
                           name_, index);
    }
    return rules;
  }

  [[nodiscard]] std::string controls() const {
    std::string html = fmt::format(
        "<fieldset><legend>{0}</legend><label><input type=\"radio\" name=\"{0}\" checked> "
        "all</label>",
        name_);
    for (std::size_t index = 0; index < values_.size(); ++index) {
      html +=
          values_[index].empty()
              ? ""
              : fmt::format("<label><input type=\"radio\" name=\"{0}\" id=\"{0}{1}\"> {2}</label>",
                            name_, index, escape_xml(values_[index]));
    }
    return any_of(values_, [](const std::string& value) { return !value.empty(); })
               ? html + "</fieldset>\n"
               : "";
  }

 private:
  std::string_view name_;
  std::vector<std::string> values_;
};

std::string witness_of(const Finding& finding) {
  if (const std::string program = program_witness(finding, true); !program.empty()) {
    return std::string(utf8_prefix(program, kMaxWitnessCharacters));
  }
  const std::string whole = finding.witness ? to_pretty_json(*finding.witness) : "";
  return whole.size() > kMaxWitnessCharacters ? abbreviate(*finding.witness, kMaxWitnessCharacters)
                                              : whole;
}

std::string article(const Finding& finding, Filter& packages, Filter& effects) {
  const std::string_view effect = finding.effect ? to_string(*finding.effect) : "";
  std::vector<std::string> facts{
      to_string(finding.location),   finding.package,
      std::string(effect),           finding.effect ? std::string(to_string(finding.level)) : "",
      std::string(finding.rule->id), fingerprint(finding)};
  std::erase(facts, "");
  std::string html =
      fmt::format("<article class=\"{} {} {}\"><p>{}</p>{}", to_string(finding.severity),
                  packages.class_of(finding.package), effects.class_of(effect),
                  tag("b", finding.message), tag("small", join(facts, " · ")));
  if (finding.witness || !finding.before.empty() || !finding.after.empty()) {
    html += fmt::format(
        "<dl><dt>before</dt><dd>{}</dd><dt>after</dt><dd>{}</dd><dt>witness</dt><dd>{}</dd></dl>",
        tag("pre", finding.before), tag("pre", finding.after), tag("pre", witness_of(finding)));
  }
  for (const std::string& more : {finding.source_line, finding.hint,
                                  finding.waiver.empty() ? "" : "waived: " + finding.waiver}) {
    html += more.empty() ? "" : tag("pre", utf8_prefix(more, kMaxWitnessCharacters));
  }
  if (!finding.places.empty()) {
    const auto describe = [](const Place& place) {
      return to_string(place.location) + " " + place.subject;
    };
    html += "<details>" + tag("summary", counted(finding.places.size(), "more place")) +
            tag("pre", join(mapped(finding.places, describe), "\n")) + "</details>";
  }
  return html + "</article>\n";
}

std::string section_of(const Section& section) {
  const auto row = [](std::string_view cell, const std::vector<std::string>& texts) {
    return "<tr>" +
           join(mapped(texts, [cell](const std::string& text) { return tag(cell, text); }), "") +
           "</tr>\n";
  };
  std::string html = section.lines.empty() ? "" : tag("pre", join(section.lines, "\n"));
  if (!section.rows.empty()) {
    html += "<table>" + row("th", section.columns) +
            join(mapped(section.rows, [&](const auto& cells) { return row("td", cells); }), "") +
            "</table>";
  }
  return section.verbose_only ? "<details>" + tag("summary", section.title) + html + "</details>\n"
                              : tag("h2", section.title) + html + "\n";
}

std::string coverage_of(const Report& report) {
  const std::string counts = describe_coverage(report);
  if (counts.empty()) {
    return "";
  }
  std::string html = tag("h2", "Coverage") + tag("p", counts) + "\n";
  for (const CoverageGap& gap : coverage_gaps(report)) {
    html += fmt::format(
        "<details{}>{}{}</details>\n", gap.status == CoverageStatus::kUnreadable ? " open" : "",
        tag("summary", fmt::format("{} ({}): {}", gap.title(), gap.files.size(), gap.cause())),
        tag("pre", join(gap.files, "\n")));
  }
  return html + section_of(coverage_table(report));
}

std::string opening_of(const Report& report) {
  std::vector<std::string> parts{describe_extent(report), report.summary,
                                 std::string(describe_leniency(report))};
  std::erase(parts, "");
  return tag("p", join(parts, ". "));
}

}  // namespace

std::string render_html(const Report& report, const RenderOptions& /*options*/) {
  Filter packages("package");
  Filter effects("effect");
  std::string body;
  for (const auto& [band, findings] : sort_into_bands(report)) {
    body += tag("h2", fmt::format("{} ({})", title_of(band), findings.size())) + "\n";
    body +=
        join(mapped(findings,
                    [&](const Finding* finding) { return article(*finding, packages, effects); }),
             "");
  }
  body += coverage_of(report);
  body += join(mapped(report.sections, section_of), "");
  body +=
      report.notes.empty()
          ? ""
          : "<h2>Notes</h2><ul>" +
                join(mapped(report.notes, [](const std::string& note) { return tag("li", note); }),
                     "") +
                "</ul>\n";
  return fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" "
      "content=\"width=device-width\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
      "'unsafe-inline'\">\n"
      "<title>semproof {0}: {1}</title>\n<style>{2}{3}{4}</style>\n<body>\n<h1 "
      "class=\"{5}\">semproof {0}: <b>{1}</b></h1>\n{6}\n{7}{8}{9}</body>\n</html>\n",
      escape_xml(report.command), headline(report.verdict), kStyle, packages.style(),
      effects.style(), to_string(report.verdict), opening_of(report), packages.controls(),
      effects.controls(), body);
}

}  // namespace semproof
