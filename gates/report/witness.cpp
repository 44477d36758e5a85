#include "gates/report/witness.h"

#include <fmt/core.h>

#include <vector>

#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/pointer.h"
#include "validator/document/writer.h"

namespace semproof {
namespace {

constexpr std::size_t kMinValueWidth = 40;
/// Of a way that is too long to spell out, this many steps are shown at either end.
constexpr std::size_t kStepsShown = 3;

/// A limit on length or count is broken by what was cut off, so the size says what the text cannot.
std::string with_size(const Value& value, std::size_t width) {
  std::string text = abbreviate(value, width);
  if (text == to_json(value) || value.is_number()) {
    return text;
  }
  const std::string size = value.is_string()
                               ? counted(count_code_points(value.as_string()), "character")
                           : value.is_array() ? counted(value.items().size(), "item")
                                              : counted(value.members().size(), "member");
  return fmt::format("{} ({})", text, size);
}

/// `parent`, with `child` written as `inner`, and as many of its other children as fit.
std::string around(const Value& parent, const Value& child, const std::string& inner,
                   std::size_t& room) {
  std::vector<std::string> parts;
  const auto write = [&](const std::string& key, const Value& value) {
    if (&value == &child) {
      parts.push_back(key + inner);
      return;
    }
    const std::string text = room == 0 ? "" : key + to_json(value);
    if (const std::size_t needed = count_code_points(text) + 1; !text.empty() && needed <= room) {
      room -= needed;
      parts.push_back(text);
    } else if (parts.empty() || parts.back() != "…") {
      parts.emplace_back("…");
    }
  };
  for (const Value& item : parent.items()) {
    write("", item);
  }
  for (const Member& member : parent.members()) {
    write(quote(member.key) + ":", member.value);
  }
  return parent.is_array() ? "[" + join(parts, ",") + "]" : "{" + join(parts, ",") + "}";
}

/// A document may have a member `program` too, but it is no finding about an export.
bool is_program(const Finding& finding) {
  return finding.witness && (*finding.witness)["program"].is_string() &&
         finding.fields["export"].is_string();
}

}  // namespace

std::string program_witness(const Finding& finding, bool is_whole) {
  if (!is_program(finding)) {
    return "";
  }
  const std::string_view error = (*finding.witness)["diagnostic"].as_string();
  return fmt::format(
      "{}// {} the change: {}", (*finding.witness)["program"].as_string(),
      finding.effect == Effect::kWidening ? "before" : "after",
      is_whole ? replace_all(error, "\n", "\n// ") : error.substr(0, error.find('\n')));
}

std::string shorten_witness(const Finding& finding, std::size_t width) {
  if (!finding.witness) {
    return "";
  }
  if (is_program(finding)) {
    // The first line only imports the package.
    std::string_view program = (*finding.witness)["program"].as_string();
    const std::string_view rest = program.substr(program.find('\n') + 1);
    return join(words(rest.empty() ? program : rest), " ");
  }
  const Value& witness = *finding.witness;
  if (std::string whole = to_json(witness); count_code_points(whole) <= width) {
    return whole;
  }
  std::vector<const Value*> way{&witness};
  std::vector<std::string> steps;
  std::size_t way_width = 0;
  for (const std::string& token : split_pointer(finding.fields["witness_at"].as_string())
                                      .value_or(std::vector<std::string>())) {
    const Value* next = resolve_token(*way.back(), token);
    if (next == nullptr) {
      break;
    }
    way.push_back(next);
    steps.push_back(escape_pointer_token(token));
    way_width += count_code_points(token) + std::string_view(R"({"":,})").size();
  }
  if (way_width + kMinValueWidth > width && steps.size() > 2 * kStepsShown) {
    steps.erase(steps.begin() + kStepsShown + 1, steps.end() - kStepsShown);
    steps[kStepsShown] = "…";
    return fmt::format("{} at /{}", with_size(*way.back(), kMinValueWidth), join(steps, "/"));
  }
  std::size_t room = width - std::min(width, way_width);
  std::string text =
      with_size(*way.back(), std::max(kMinValueWidth, steps.empty() ? room : room / 2));
  room -= std::min(room, count_code_points(text));
  for (std::size_t depth = steps.size(); depth > 0; --depth) {
    text = around(*way[depth - 1], *way[depth], text, room);
  }
  return text;
}

}  // namespace semproof
