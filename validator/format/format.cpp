#include "validator/format/format.h"

#include <array>
#include <map>
#include <string>
#include <vector>

#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/pointer.h"
#include "validator/format/checkers.h"
#include "validator/regex/pattern.h"
#include "validator/unicode/ascii.h"

namespace semproof::format {
namespace {

bool is_json_pointer(std::string_view text) { return split_pointer(text).has_value(); }

bool is_relative_json_pointer(std::string_view text) {
  const std::string_view rest = trim_start(text, "0123456789");
  const std::size_t digits = text.size() - rest.size();
  return digits > 0 && (digits == 1 || text[0] != '0') && (rest == "#" || is_json_pointer(rest));
}

bool is_regex(std::string_view text) {
  const regex::Pattern pattern{std::string(text)};
  return pattern.valid() && !pattern.needs_annex_b();
}

bool is_uuid(std::string_view text) {
  constexpr std::string_view kShape = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
  return std::equal(text.begin(), text.end(), kShape.begin(), kShape.end(), [](char c, char shape) {
    return shape == '-' ? c == '-' : unicode::is_hex_digit(c);
  });
}

struct Standard {
  std::string_view name;
  Checker checker;
  Edition since;
};

/// Of two rows with one name, the newer comes first.
constexpr auto kStandards = std::to_array<Standard>({
    {"date", is_date, Edition::kDraft7},
    {"date-time", is_date_time, Edition::kDraft4},
    {"duration", is_duration, Edition::kDraft2019},
    {"email", is_email, Edition::kDraft4},
    {"hostname", is_hostname, Edition::kDraft7},
    {"hostname", is_plain_hostname, Edition::kDraft4},
    {"idn-email", is_idn_email, Edition::kDraft7},
    {"idn-hostname", is_idn_hostname, Edition::kDraft7},
    {"ipv4", is_ipv4, Edition::kDraft4},
    {"ipv6", is_ipv6, Edition::kDraft4},
    {"iri", is_iri, Edition::kDraft7},
    {"iri-reference", is_iri_reference, Edition::kDraft7},
    {"json-pointer", is_json_pointer, Edition::kDraft6},
    {"regex", is_regex, Edition::kDraft7},
    {"relative-json-pointer", is_relative_json_pointer, Edition::kDraft7},
    {"time", is_time, Edition::kDraft7},
    {"uri", is_uri, Edition::kDraft4},
    {"uri-reference", is_uri_reference, Edition::kDraft6},
    {"uri-template", is_uri_template, Edition::kDraft6},
    {"uuid", is_uuid, Edition::kDraft2019},
});

struct Inclusion {
  std::string_view outer;
  std::string_view inner;
};

constexpr auto kInclusions = std::to_array<Inclusion>({
    {"int16", "int8"},      {"int32", "int16"},       {"int64", "int32"},
    {"uint16", "uint8"},    {"uint32", "uint16"},     {"uint64", "uint32"},
    {"int16", "uint8"},     {"int32", "uint16"},      {"int64", "uint32"},
    {"double", "float"},    {"double", "int32"},      {"float", "int16"},
    {"iri", "uri"},         {"uri-reference", "uri"}, {"iri-reference", "uri-reference"},
    {"uri", "url"},         {"iri-reference", "iri"}, {"idn-hostname", "hostname"},
    {"idn-email", "email"},
});

}  // namespace

Checker find_checker(std::string_view name, Edition edition) {
  const Standard* found = first_of(
      kStandards, [&](const Standard& row) { return row.name == name && row.since <= edition; });
  return found == nullptr ? nullptr : found->checker;
}

std::span<const std::string_view> samples(std::string_view name) {
  using Texts = std::vector<std::string_view>;
  static const Texts kEmails{"user@example.com", "a@b.co"};
  static const Texts kHosts{"example.com", "a.co"};
  static const Texts kUris{"https://example.com", "http://a.co/b"};
  static const std::map<std::string_view, Texts> kSamples{
      {"byte", {"YQ==", "YWJj"}},
      {"date", {"2025-01-01", "2025-01-02"}},
      {"date-time", {"2025-01-01T00:00:00Z", "2025-01-02T00:00:00.000+01:00"}},
      {"duration", {"P1D", "PT1H"}},
      {"email", kEmails},
      {"hostname", kHosts},
      {"idn-email", kEmails},
      {"idn-hostname", kHosts},
      {"ipv4", {"192.0.2.1", "192.0.2.2"}},
      {"ipv6", {"2001:db8::1", "::1"}},
      {"iri", kUris},
      {"iri-reference", kUris},
      {"json-pointer", {"/a", ""}},
      {"regex", {"a", "^a+$"}},
      {"relative-json-pointer", {"0", "1/a"}},
      {"time", {"00:00:00Z", "12:30:00+01:00"}},
      {"ulid", {"01ARZ3NDEKTSV4RRFFQ69G5FAV"}},
      {"uri", kUris},
      {"uri-reference", kUris},
      {"uri-template", kUris},
      {"url", kUris},
      {"uuid", {"123e4567-e89b-42d3-a456-426614174000", "00000000-0000-4000-8000-000000000001"}},
  };
  const auto at = kSamples.find(name);
  return at == kSamples.end() ? std::span<const std::string_view>() : at->second;
}

bool contains(std::string_view outer, std::string_view inner) {
  return outer == inner || any_of(kInclusions, [&](const Inclusion& row) {
           return row.outer == outer && contains(row.inner, inner);
         });
}

}  // namespace semproof::format
