#include <algorithm>
#include <array>
#include <string>

#include "validator/base/utf8.h"
#include "validator/document/writer.h"

namespace semproof {
namespace {

bool is_letter(char byte) { return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z'); }

// Only what no version of YAML could take for anything else goes without quotes.
std::string spell_string(std::string_view text) {
  constexpr std::array<std::string_view, 9> kWords{"null", "true", "false", "yes", "no",
                                                   "on",   "off",  "y",     "n"};
  const auto is_safe = [](char byte) {
    return is_letter(byte) ||
           std::string_view("0123456789 _-./*@$()=+").find(byte) != std::string_view::npos;
  };
  const bool plain = !text.empty() && (is_letter(text.front()) || text.front() == '$') &&
                     text.back() != ' ' && std::all_of(text.begin(), text.end(), is_safe) &&
                     std::find(kWords.begin(), kWords.end(), to_lower_ascii(text)) == kWords.end();
  return plain ? std::string(text) : quote(text);
}

// YAML 1.1 wants a point before an exponent, and a sign in it.
std::string spell_number(std::string_view text) {
  std::string spelt(text);
  if (const std::size_t mark = text.find_first_of("eE"); mark != std::string_view::npos) {
    spelt.insert(mark + 1, text[mark + 1] == '-' || text[mark + 1] == '+' ? "" : "+");
    spelt.insert(mark, text.find('.') == std::string_view::npos ? ".0" : "");
  }
  return spelt;
}

bool has_children(const Value& value) { return !value.items().empty() || !value.members().empty(); }

// The first line's indentation is already written.
void append_yaml(std::string& out, const Value& value, std::size_t indent) {
  if (!has_children(value)) {
    if (value.is_string()) {
      out += spell_string(value.as_string());
    } else {
      out += value.is_number() ? spell_number(value.number_text()) : to_json(value);
    }
    out += '\n';
    return;
  }
  std::size_t margin = 0;
  for (const Value& item : value.items()) {
    out.append(margin, ' ').append("- ");
    append_yaml(out, item, indent + 2);
    margin = indent;
  }
  for (const Member& member : value.members()) {
    out.append(margin, ' ').append(spell_string(member.key)).append(":");
    out += has_children(member.value) ? '\n' + std::string(indent + 2, ' ') : " ";
    append_yaml(out, member.value, indent + 2);
    margin = indent;
  }
}

}  // namespace

std::string to_yaml(const Value& value) {
  std::string out;
  append_yaml(out, value, 0);
  return out;
}

}  // namespace semproof
