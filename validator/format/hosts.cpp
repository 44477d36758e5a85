#include <arpa/inet.h>

#include <array>
#include <optional>
#include <string>

#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/format/checkers.h"
#include "validator/unicode/ascii.h"
#include "validator/unicode/icu.h"

namespace semproof::format {
namespace {

constexpr std::size_t kMaxNameBytes = 253;
constexpr std::size_t kMaxLabelBytes = 63;
constexpr std::size_t kMaxLocalBytes = 64;

bool is_label(std::string_view label) {
  return !label.empty() && label.size() <= kMaxLabelBytes && label.front() != '-' &&
         label.back() != '-' &&
         all_of(label, [](char c) { return unicode::is_alphanumeric(c) || c == '-'; });
}

std::optional<std::string> convert(decltype(unicode::Icu::idna_to_ascii) conversion,
                                   std::string_view name) {
  static const UIDNA* const kIdna = [] {
    UErrorCode status = U_ZERO_ERROR;
    return unicode::icu().open_idna(UIDNA_USE_STD3_RULES | UIDNA_CHECK_BIDI | UIDNA_CHECK_CONTEXTJ |
                                        UIDNA_CHECK_CONTEXTO | UIDNA_NONTRANSITIONAL_TO_ASCII |
                                        UIDNA_NONTRANSITIONAL_TO_UNICODE,
                                    &status);
  }();
  std::array<char, 2048> buffer{};
  UErrorCode status = U_ZERO_ERROR;
  UIDNAInfo info = UIDNA_INFO_INITIALIZER;
  const std::int32_t size = conversion(kIdna, name.data(), static_cast<std::int32_t>(name.size()),
                                       buffer.data(), buffer.size(), &info, &status);
  if (U_FAILURE(status) != 0 || info.errors != 0) {
    return std::nullopt;
  }
  return std::string(buffer.data(), size);
}

// ICU follows UTS 46, which lets symbols through. RFC 5892 admits letters, digits and marks, with
// the exceptions of its section 2.6.
bool is_idna2008(char32_t c) {
  constexpr std::u32string_view kAdmitted =
      U"-.\u06FD\u06FE\u0F0B\u3007\u00B7\u0375\u05F3\u05F4\u30FB\u200C\u200D";
  constexpr std::u32string_view kRefused =
      U"\u0640\u07FA\u302E\u302F\u3031\u3032\u3033\u3034\u3035\u303B";
  constexpr std::uint32_t kCategories = U_GC_LL_MASK | U_GC_LO_MASK | U_GC_LM_MASK | U_GC_ND_MASK |
                                        U_GC_MN_MASK | U_GC_MC_MASK | U_GC_LU_MASK;
  const auto category = static_cast<std::uint32_t>(
      unicode::icu().property_value(static_cast<UChar32>(c), UCHAR_GENERAL_CATEGORY_MASK));
  return holds(kAdmitted, c) || (!holds(kRefused, c) && (category & kCategories) != 0);
}

bool is_international_name(std::string_view name) {
  if (name.size() > 4 * kMaxNameBytes) {
    return false;
  }
  const std::optional<std::string> ascii = convert(unicode::icu().idna_to_ascii, name);
  const std::optional<std::string> text = convert(unicode::icu().idna_to_unicode, name);
  return ascii && text && is_plain_hostname(*ascii) && all_of(decode_utf8(*text), is_idna2008) &&
         convert(unicode::icu().idna_to_ascii, *text) == ascii;
}

bool is_local_part(std::string_view text, bool international) {
  const auto is_wide = [international](char c) { return international && (c & 0x80) != 0; };
  if (text.size() >= 2 && text.front() == '"' && text.back() == '"') {
    text = text.substr(1, text.size() - 2);
    for (std::size_t at = 0; at < text.size(); ++at) {
      const bool is_quote = text[at] == '"';
      at += text[at] == '\\' ? 1 : 0;
      if (is_quote || at == text.size() ||
          ((text[at] < ' ' || text[at] > '~') && !is_wide(text[at]))) {
        return false;
      }
    }
    return true;
  }
  const auto in_atom = [&](char c) {
    return unicode::is_alphanumeric(c) || is_wide(c) ||
           holds(std::string_view("!#$%&'*+-/=?^_`{|}~"), c);
  };
  return all_of(split(text, '.'),
                [&](std::string_view atom) { return !atom.empty() && all_of(atom, in_atom); });
}

bool is_mailbox(std::string_view text, bool international) {
  const std::size_t at = text.rfind('@');
  if (at > kMaxLocalBytes || !is_local_part(text.substr(0, at), international)) {
    return false;
  }
  std::string_view domain = text.substr(at + 1);
  if (domain.ends_with(']') && consume(domain, "[")) {
    domain.remove_suffix(1);
    return to_lower_ascii(domain).starts_with("ipv6:") ? is_ipv6(domain.substr(5))
                                                       : is_ipv4(domain);
  }
  return international ? is_idn_hostname(domain) : is_plain_hostname(domain);
}

bool is_address(int family, std::string_view text) {
  in6_addr address{};
  // A C string would end at a NUL, and hide what follows it.
  return !contains(text, {"\0", 1}) && inet_pton(family, std::string(text).c_str(), &address) == 1;
}

}  // namespace

bool is_plain_hostname(std::string_view text) {
  return text.size() <= kMaxNameBytes && all_of(split(text, '.'), is_label);
}

bool is_hostname(std::string_view text) {
  return is_plain_hostname(text) &&
         (!contains(to_lower_ascii(text), "xn--") || is_international_name(text));
}

bool is_idn_hostname(std::string_view text) {
  return is_ascii(text) ? is_hostname(text) : is_international_name(text);
}

bool is_email(std::string_view text) { return is_mailbox(text, false); }

bool is_idn_email(std::string_view text) { return is_mailbox(text, true); }

bool is_ipv4(std::string_view text) { return is_address(AF_INET, text); }

bool is_ipv6(std::string_view text) { return is_address(AF_INET6, text); }

}  // namespace semproof::format
