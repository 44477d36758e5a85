#include "gates/docs_drift/docs_drift.h"

#include <fmt/core.h>

#include "gates/config/sections/docs.h"
#include "gates/docs_drift/anchors.h"
#include "gates/docs_drift/examples.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/encoding.h"

namespace semproof::docs_drift {
namespace {

const Rule kDocsMention{{
    .id = "docs-mention",
    .gate = "docs-drift",
    .severity = Severity::kWarning,
    .summary = "A page names something that the change touched",
    .explanation = "It may be out of date now. This is advice, and never fails the gate.",
}};

/// `/a/{}` for `/a/{id}` and `/a/:id`.
std::string route_shape(std::string_view route) {
  return join(mapped(words(route, "/"),
                     [](std::string_view part) {
                       return part.starts_with('{') || part.starts_with(':') ? "{}" : part;
                     }),
              "/");
}

std::vector<std::string> pages_of(const Branch& branch) {
  const std::vector<Glob>& globs = branch.config.get<DocsSettings>().pages;
  std::vector<std::string> pages = branch.after->list();
  std::erase_if(pages, [&](const std::string& path) {
    const auto covers = [&](const Glob& glob) {
      return glob.covers(relative_path("/" + path, "/" + branch.config.folder()));
    };
    const bool is_history =
        file_name(path).starts_with("CHANGELOG") || contains(path, ".changeset/");
    return (!path.ends_with(".md") && !path.ends_with(".mdx")) ||
           (globs.empty() ? is_history : !any_of(globs, covers));
  });
  return pages;
}

void find_mentions(const std::string& page, std::string_view text, const Anchors& anchors,
                   std::vector<Finding>& findings) {
  std::map<std::string, std::string_view> routes;
  for (const auto& [name, anchor] : anchors.by_name) {
    if (anchor.kind == "route") {
      routes.emplace(route_shape(name), name);
    }
  }
  std::uint32_t number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    std::map<std::string_view, const char*> named;
    for (const std::string_view word : words(line, " \t`\"'()[]<>,;.?*|=!#")) {
      const std::size_t host = word.find("//");
      const std::size_t slash = word.find('/', host == std::string_view::npos ? 0 : host + 2);
      if (const auto route = slash == std::string_view::npos
                                 ? routes.end()
                                 : routes.find(route_shape(word.substr(slash)));
          route != routes.end()) {
        named.emplace(route->second, word.data());
      }
      for (const std::string_view part : words(word, "/:{}&")) {
        if (anchors.by_name.contains(part)) {
          named.emplace(part, part.data());
        }
      }
    }
    for (const auto& [name, start] : named) {
      const Anchor& anchor = anchors.by_name.find(name)->second;
      const auto column =
          static_cast<std::uint32_t>(count_code_points(line.substr(0, start - line.data())) + 1);
      Finding& finding = findings.emplace_back(
          kDocsMention, Location{page, {number, column}},
          fmt::format("names the {} `{}`, which changed in {}", anchor.kind, name, anchor.file));
      finding.subject = page;
      finding.identity = page + " " + std::string(name);
      finding.fields.set("anchor", text_value(name));
    }
  }
}

}  // namespace

Report run(const BranchRequest& request) {
  const Branch branch = Branch::open(request);
  const Anchors anchors = find_anchors(branch);
  const std::vector<std::string> pages = pages_of(branch);
  sources::SchemaSet schemas({});
  Report report{.command = "docs-drift"};
  std::size_t examples = 0;
  for (const std::string& page : pages) {
    const std::string text = decode_text(branch.after->read(page), page);
    const std::size_t known = report.findings.size();
    find_mentions(page, text, anchors, report.findings);
    for (Finding& finding :
         check_examples(page, text, branch.repository.root(), schemas, examples)) {
      finding.subject = page;
      report.findings.push_back(std::move(finding));
    }
    if (report.findings.size() > known) {
      report.subjects.push_back({.name = page});
    }
  }
  group_repeats(report.findings);
  report.verdict = verdict_of(report.findings);
  report.summary =
      fmt::format("{} of {} to look at; {} touched, {} validated", report.subjects.size(),
                  counted(pages.size(), "page"), counted(anchors.by_name.size(), "name"),
                  counted(examples, "example"));
  report.fields.set("head", Value::string(branch.head)).set("base", Value::string(branch.base));
  report.notes.push_back(fmt::format("read the work tree at commit {}, against {}", branch.head,
                                     branch.base.substr(0, 12)));
  report.notes.emplace_back(
      "not seen: single lower-case words, local names, and prose that describes a thing without "
      "naming it");
  for (const std::string& gap : anchors.gaps) {
    report.notes.push_back("some types were not compared: " + gap);
  }
  if (!anchors.unread.empty()) {
    report.notes.push_back("no names were read from " + list_in_words(anchors.unread));
  }
  return report;
}

}  // namespace semproof::docs_drift
