#pragma once

#include <string>
#include <vector>

#include "ledgers/openapi/part.h"

namespace semproof::openapi {

/// A server's URL with its variables filled in. An operation's path is appended to it.
struct Address {
  std::string origin{};    ///< "https://shop.test"; empty for a relative URL.
  std::string base{};      ///< "/v1"; never ends with a slash.
  bool is_default = true;  ///< Whether every variable has its default.
  bool is_open = false;    ///< Whether a variable may also take values that no `enum` lists.
  std::string pattern{};   ///< `base` with `{}` for each such variable: "/{}/v1".

  friend auto operator<=>(const Address&, const Address&) = default;
};

/// For each of the `servers` of `holder`: its default address, then one for each other value of
/// each variable. Empty if there are no servers.
std::vector<Address> read_addresses(const Part& holder, Unread& unread);

/// The URLs of the `servers` of `holder`, as they are written.
std::vector<std::string> server_urls(const Part& holder);

}  // namespace semproof::openapi
