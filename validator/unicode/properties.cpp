#include "validator/unicode/properties.h"

#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <utility>

#include "validator/unicode/icu.h"

namespace semproof::unicode {
namespace {

constexpr std::array kBinaryProperties = {UCHAR_ALPHABETIC,
                                          UCHAR_ASCII_HEX_DIGIT,
                                          UCHAR_BIDI_CONTROL,
                                          UCHAR_BIDI_MIRRORED,
                                          UCHAR_CASE_IGNORABLE,
                                          UCHAR_CASED,
                                          UCHAR_CHANGES_WHEN_CASEFOLDED,
                                          UCHAR_CHANGES_WHEN_CASEMAPPED,
                                          UCHAR_CHANGES_WHEN_LOWERCASED,
                                          UCHAR_CHANGES_WHEN_NFKC_CASEFOLDED,
                                          UCHAR_CHANGES_WHEN_TITLECASED,
                                          UCHAR_CHANGES_WHEN_UPPERCASED,
                                          UCHAR_DASH,
                                          UCHAR_DEFAULT_IGNORABLE_CODE_POINT,
                                          UCHAR_DEPRECATED,
                                          UCHAR_DIACRITIC,
                                          UCHAR_EMOJI,
                                          UCHAR_EMOJI_COMPONENT,
                                          UCHAR_EMOJI_MODIFIER,
                                          UCHAR_EMOJI_MODIFIER_BASE,
                                          UCHAR_EMOJI_PRESENTATION,
                                          UCHAR_EXTENDED_PICTOGRAPHIC,
                                          UCHAR_EXTENDER,
                                          UCHAR_GRAPHEME_BASE,
                                          UCHAR_GRAPHEME_EXTEND,
                                          UCHAR_HEX_DIGIT,
                                          UCHAR_IDS_BINARY_OPERATOR,
                                          UCHAR_IDS_TRINARY_OPERATOR,
                                          UCHAR_ID_CONTINUE,
                                          UCHAR_ID_START,
                                          UCHAR_IDEOGRAPHIC,
                                          UCHAR_JOIN_CONTROL,
                                          UCHAR_LOGICAL_ORDER_EXCEPTION,
                                          UCHAR_LOWERCASE,
                                          UCHAR_MATH,
                                          UCHAR_NONCHARACTER_CODE_POINT,
                                          UCHAR_PATTERN_SYNTAX,
                                          UCHAR_PATTERN_WHITE_SPACE,
                                          UCHAR_QUOTATION_MARK,
                                          UCHAR_RADICAL,
                                          UCHAR_REGIONAL_INDICATOR,
                                          UCHAR_S_TERM,
                                          UCHAR_SOFT_DOTTED,
                                          UCHAR_TERMINAL_PUNCTUATION,
                                          UCHAR_UNIFIED_IDEOGRAPH,
                                          UCHAR_UPPERCASE,
                                          UCHAR_VARIATION_SELECTOR,
                                          UCHAR_WHITE_SPACE,
                                          UCHAR_XID_CONTINUE,
                                          UCHAR_XID_START};

/// ICU finds names whatever their case and punctuation; ECMA-262 wants an alias letter for letter.
template <typename Alias>
bool is_exact_alias(const std::string& name, Alias alias) {
  constexpr int kMostAliases = 4;
  for (int choice = 0; choice < kMostAliases; ++choice) {
    const char* spelling = alias(static_cast<UPropertyNameChoice>(choice));
    if (spelling != nullptr && name == spelling) {
      return true;
    }
  }
  return false;
}

CharSet code_points_with(UProperty property, int value) {
  const std::unique_ptr<USet, decltype(Icu::close_set)> set(icu().open_set(), icu().close_set);
  UErrorCode status = U_ZERO_ERROR;
  icu().fill_set(set.get(), property, value, &status);
  std::vector<CharRange> ranges;
  for (int index = 0; index < icu().count_items(set.get()); ++index) {
    UChar32 first = 0;
    UChar32 last = 0;
    icu().item(set.get(), index, &first, &last, nullptr, 0, &status);
    ranges.push_back({static_cast<char32_t>(first), static_cast<char32_t>(last)});
  }
  return CharSet(std::move(ranges));
}

/// `naming` is the property whose value names `property` uses.
std::optional<CharSet> find_value(UProperty property, UProperty naming, const std::string& name) {
  const int value = icu().find_value(naming, name.c_str());
  const auto alias = [&](UPropertyNameChoice choice) {
    return icu().value_name(naming, value, choice);
  };
  if (value == UCHAR_INVALID_CODE || !is_exact_alias(name, alias)) {
    return std::nullopt;
  }
  CharSet set = code_points_with(property, value);
  // ICU also names scripts that Unicode has not encoded.
  return set.empty() ? std::nullopt : std::optional(std::move(set));
}

std::optional<CharSet> find_category(const std::string& name) {
  return find_value(UCHAR_GENERAL_CATEGORY_MASK, UCHAR_GENERAL_CATEGORY_MASK, name);
}

std::optional<CharSet> find_binary_property(const std::string& name) {
  if (name == "Any") {
    return CharSet::all();
  }
  if (name == "ASCII") {
    return CharSet{{0, kAsciiSize - 1}};
  }
  if (name == "Assigned") {
    return code_points_with(UCHAR_GENERAL_CATEGORY, U_UNASSIGNED).complement();
  }
  const UProperty property = icu().find_property(name.c_str());
  const auto alias = [&](UPropertyNameChoice choice) {
    return icu().property_name(property, choice);
  };
  if (std::count(kBinaryProperties.begin(), kBinaryProperties.end(), property) == 0 ||
      !is_exact_alias(name, alias)) {
    return std::nullopt;
  }
  return code_points_with(property, 1);
}

}  // namespace

std::optional<CharSet> find_property(std::string_view expression) {
  const std::size_t equals = expression.find('=');
  if (equals == std::string_view::npos) {
    std::optional<CharSet> category = find_category(std::string(expression));
    return category ? category : find_binary_property(std::string(expression));
  }
  const std::string_view name = expression.substr(0, equals);
  const std::string value(expression.substr(equals + 1));
  if (name == "General_Category" || name == "gc") {
    return find_category(value);
  }
  if (name == "Script" || name == "sc") {
    return find_value(UCHAR_SCRIPT, UCHAR_SCRIPT, value);
  }
  if (name == "Script_Extensions" || name == "scx") {
    return find_value(UCHAR_SCRIPT_EXTENSIONS, UCHAR_SCRIPT, value);
  }
  return std::nullopt;
}

bool is_identifier_start(char32_t code_point) {
  return icu().property_value(static_cast<UChar32>(code_point), UCHAR_ID_START) != 0;
}

bool is_identifier_part(char32_t code_point) {
  return icu().property_value(static_cast<UChar32>(code_point), UCHAR_ID_CONTINUE) != 0;
}

}  // namespace semproof::unicode
