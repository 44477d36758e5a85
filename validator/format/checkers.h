#pragma once

// The grammars behind the standard formats. Private to this folder.

#include <string_view>

namespace semproof::format {

// RFC 3339.
bool is_date(std::string_view text);
bool is_time(std::string_view text);
bool is_date_time(std::string_view text);
bool is_duration(std::string_view text);

// RFC 1123, 5890, 5321 and 6531.
bool is_plain_hostname(std::string_view text);
/// Also checks that an `xn--` label spells a valid name.
bool is_hostname(std::string_view text);
bool is_idn_hostname(std::string_view text);
bool is_email(std::string_view text);
bool is_idn_email(std::string_view text);
bool is_ipv4(std::string_view text);
bool is_ipv6(std::string_view text);

// RFC 3986, 3987 and 6570.
bool is_uri(std::string_view text);
bool is_uri_reference(std::string_view text);
bool is_iri(std::string_view text);
bool is_iri_reference(std::string_view text);
bool is_uri_template(std::string_view text);

}  // namespace semproof::format
