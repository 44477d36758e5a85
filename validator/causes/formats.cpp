// Changes of `format`, which a comparison never asserts.

#include <fmt/core.h>

#include <set>

#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/causes/content.h"
#include "validator/causes/rules.h"
#include "validator/causes/survey.h"
#include "validator/evaluate/outline.h"
#include "validator/format/format.h"

namespace semproof::causes {
namespace {

using Names = std::set<std::string, std::less<>>;

bool is_numeric_format(std::string_view name) {
  return name.starts_with("int") || name.starts_with("uint") || name == "float" || name == "double";
}

/// The formats that values of one type may have; "" for none. Listed values need no format.
Names formats_of(const Shape& shape, schema::Types type) {
  const auto own = [type](const Shape& part) {
    for (const schema::Node* node : part.nodes()) {
      const std::string_view name = node->keywords().format;
      const bool numeric = is_numeric_format(name) || (part.types() & schema::kStringType) == 0;
      if (!name.empty() && numeric == (type == schema::kNumberType)) {
        return name;
      }
    }
    return std::string_view();
  };
  const std::vector<Shape> alternatives = shape.alternatives();
  if (!own(shape).empty() || alternatives.empty()) {
    return {std::string(own(shape))};
  }
  Names names;
  for (const Shape& alternative : alternatives) {
    if ((alternative.types() & type) != 0 &&
        !evaluate::admitted_values(*alternative.heads().front())) {
      names.emplace(own(alternative));
    }
  }
  return names.empty() ? Names{""} : names;
}

bool covers(const Names& outer, const Names& inner) {
  return outer.contains("") || all_of(inner, [&](const std::string& name) {
           return any_of(outer, [&](const std::string& o) { return format::contains(o, name); });
         });
}

}  // namespace

void compare_formats(Survey& survey, Site& site) {
  if (survey.is_in_api() && is_same_content_respelt(site.before, site.after)) {
    return;
  }
  const schema::Types shared = site.before.types() & site.after.types();
  for (const schema::Types type : {schema::kStringType, schema::kNumberType}) {
    if ((shared & type) == 0) {
      continue;
    }
    const Names before = formats_of(site.before, type);
    const Names after = formats_of(site.after, type);
    const auto words = [](const Names& names) {
      return names.contains("") ? "none" : join(names, " or ");
    };
    for (const Direction direction : kDirections) {
      if (direction == kNarrowing ? covers(after, before) : covers(before, after)) {
        continue;
      }
      Finding finding =
          Survey::finding(kFormatChanged, site, {"format"},
                          fmt::format("the format of {} changed from {} to {}", site.noun,
                                      words(before), words(after)),
                          fmt::format("{} {} {}", site.noun, words(before), words(after)));
      finding.before = words(before);
      finding.after = words(after);
      weigh(finding, direction, breaks(direction, survey.options.role), survey.options.role);
      site.remarks.push_back(std::move(finding));
    }
  }
}

}  // namespace semproof::causes
