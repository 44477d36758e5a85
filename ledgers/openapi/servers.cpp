#include "ledgers/openapi/servers.h"

#include <fmt/core.h>

#include <algorithm>

#include "ledgers/openapi/fields.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"

namespace semproof::openapi {
namespace {

Address address_of(std::string_view url) {
  std::size_t start = 0;
  if (const std::size_t slashes = url.find("//");
      slashes != std::string_view::npos && slashes == url.find('/')) {
    start = url.find('/', slashes + 2);
  } else if (!url.starts_with('.') && contains(url.substr(0, url.find('/')), ".")) {
    start = url.find('/');  // `shop.test/v1` is strictly a path, but nobody means it so.
  }
  start = std::min(start, url.size());
  std::string_view base = url.substr(start);
  base = base == "." ? "" : base;
  consume(base, "./");
  base = trim(base, "/");
  return {to_lower_ascii(url.substr(0, start)), base.empty() ? "" : "/" + std::string(base)};
}

std::string with_defaults(std::string url, const Value& variables) {
  for (const Member& variable : variables.members()) {
    if (!variable.value["default"].is_null()) {
      url = replace_all(url, "{" + variable.key + "}", text_of(variable.value["default"]));
    }
  }
  return url;
}

/// `url` may still have variables, which take their defaults.
Address address_of(const std::string& url, const Value& variables) {
  std::string open = url;
  for (const Member& variable : variables.members()) {
    if (variable.value["enum"].items().empty()) {
      open = replace_all(open, "{" + variable.key + "}", "{}");
    }
  }
  Address address = address_of(with_defaults(url, variables));
  address.pattern = address_of(with_defaults(open, variables)).base;
  // A variable that holds a host or several segments is nothing like one of a path.
  if (std::ranges::count(address.pattern, '/') != std::ranges::count(address.base, '/')) {
    address.pattern = address.base;
  }
  return address;
}

void append_addresses(const Part& server, std::vector<Address>& addresses) {
  const std::string url = text_of(server["url"]);
  const Value& variables = server["variables"];
  Address usual = address_of(url, variables);
  std::vector<Address> others;
  for (const Member& variable : variables.members()) {
    const std::string mark = "{" + variable.key + "}";
    if (!contains(url, mark)) {
      continue;
    }
    usual.is_open = usual.is_open || variable.value["enum"].items().empty();
    for (const Value& value : variable.value["enum"].items()) {
      if (text_of(value) != text_of(variable.value["default"])) {
        others.push_back(address_of(replace_all(url, mark, text_of(value)), variables));
        others.back().is_default = false;
      }
    }
  }
  addresses.push_back(std::move(usual));
  sort_distinct(others);
  append(addresses, std::move(others));
}

}  // namespace

std::vector<Address> read_addresses(const Part& holder, Unread& unread) {
  std::vector<Address> addresses;
  const Part servers = holder.at("servers");
  for (std::size_t index = 0; index < servers.get().items().size(); ++index) {
    const Part server = servers.at(index);
    note_unread(server, Object::kServer, unread, "servers/");
    const Part variables = server.at("variables");
    for (const Member& variable : variables.get().members()) {
      const std::string prefix = fmt::format("servers/variables/{}/", variable.key);
      note_unread(variables.at(variable), Object::kServerVariable, unread, prefix);
      // The specification demands that the default is among the values.
      const Part values = variables.at(variable).at("enum");
      if (values &&
          !holds(mapped(values.get().items(), text_of), text_of(variable.value["default"]))) {
        unread.emplace(prefix + "enum", values);
      }
    }
    append_addresses(server, addresses);
  }
  return addresses;
}

std::vector<std::string> server_urls(const Part& holder) {
  return mapped(holder["servers"].items(),
                [](const Value& server) { return text_of(server["url"]); });
}

}  // namespace semproof::openapi
