#pragma once

#include <string>
#include <string_view>

#include "gates/report/report.h"

// Makes users' text inert in each language that a report is written in.

namespace semproof {

/// For HTML and XML, in text and in quoted attributes. Line feeds stay.
std::string escape_xml(std::string_view text);
/// For one line of Markdown, or a table's cell: no markup, link, mention or emoji survives.
std::string escape_markdown(std::string_view text);

/// A finding's message, then its witness, its waiver and its hint, each on lines of their own.
std::string describe_fully(const Finding& finding);

}  // namespace semproof
