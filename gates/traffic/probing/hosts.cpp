#include "gates/traffic/probing/hosts.h"

#include <arpa/inet.h>

#include "ledgers/traffic/exchange.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"

namespace semproof::probing {
namespace {

bool is_loopback(const std::string& host) {
  in_addr four{};
  in6_addr six{};
  return host == "localhost" ||
         (inet_pton(AF_INET, host.c_str(), &four) == 1 &&
          ntohl(four.s_addr) >> 24U == IN_LOOPBACKNET) ||
         (inet_pton(AF_INET6, host.c_str(), &six) == 1 && IN6_IS_ADDR_LOOPBACK(&six));
}

}  // namespace

void require_allowed_host(const std::string& url, const std::vector<std::string>& allowed) {
  const std::string origin = to_lower_ascii(traffic::split_url(url).first);
  std::string_view authority = origin;
  if (!consume(authority, "http://") && !consume(authority, "https://")) {
    throw InputError({}, "a server's URL must start with http:// or https://");
  }
  // Parsers disagree about which host `http://127.0.0.1@a\b` names, so none of that is let in.
  if (!all_of(authority,
              [](char c) { return is_word_character(c) || contains(".-:[]", {&c, 1}); })) {
    throw InputError({}, "a server's URL may have only a host and a port before its path",
                     "put credentials under `identities`");
  }
  const bool is_bracketed = authority.starts_with('[');
  const std::string host(is_bracketed ? authority.substr(1, authority.find(']') - 1)
                                      : authority.substr(0, authority.find(':')));
  const auto names_it = [&](const std::string& entry) {
    const std::string lower = to_lower_ascii(entry);
    return trim(lower, "[]") == host || lower == authority;
  };
  if (!is_loopback(host) && !any_of(allowed, names_it)) {
    throw InputError(
        {}, "the host " + ticked(host) + " is not loopback, and `probe` writes and deletes",
        "if its data can be thrown away, pass --allow-host " + host);
  }
}

}  // namespace semproof::probing
