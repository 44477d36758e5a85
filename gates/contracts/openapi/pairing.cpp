#include "gates/contracts/openapi/pairing.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::contracts {
namespace {

using openapi::Address;
using openapi::Operation;
using openapi::Operations;

/// What stands for a server's path: its `base`, or its `pattern`.
using Prefix = std::string Address::*;

/// The operation's addresses, each with the operation's path appended.
std::vector<Address> urls_of(const Operation& operation, Prefix prefix = &Address::base) {
  // The description's servers are not those of a webhook or a callback.
  if (!operation.is_served()) {
    return operation.servers.empty() ? std::vector<Address>() : *operation.addresses;
  }
  return mapped(*operation.addresses, [&](Address address) {
    address.base = address.*prefix + operation.shape;
    address.pattern.clear();
    return address;
  });
}

std::set<std::string> paths_of(const Operation& operation, Prefix prefix) {
  std::set<std::string> paths;
  for (Address& url : urls_of(operation, prefix)) {
    paths.insert(std::move(url.base));
  }
  return paths;
}

bool share_a_path(const Operation& before, const Operation& after, Prefix prefix) {
  const std::set<std::string> paths = paths_of(after, prefix);
  return any_of(paths_of(before, prefix),
                [&](const std::string& path) { return paths.contains(path); });
}

class Pairing {
 public:
  Pairing(const Operations& before, const Operations& after) : before_(before), after_(after) {}

  std::vector<OperationPair> run() {
    for (const auto& [key, old] : before_) {
      const auto same = after_.find(key);
      if (old.parent.empty() && same != after_.end() &&
          (!old.is_served() || share_a_path(old, same->second, &Address::base))) {
        pair(key, key);
      }
    }
    pair_by_url(&Address::base);
    for (const auto& [key, old] : before_) {
      if (old.parent.empty()) {
        pair(key, key);
      }
    }
    pair_by_url(&Address::pattern);
    // Once for callbacks, and once for the callbacks of those.
    pair_callbacks();
    pair_callbacks();
    std::vector<OperationPair> pairs;
    for (const auto& [key, old] : before_) {
      const auto partner = partners_.find(key);
      pairs.push_back({&old, partner == partners_.end() ? nullptr : &after_.at(partner->second)});
    }
    for (const auto& [key, now] : after_) {
      if (!taken_.contains(key)) {
        pairs.push_back({nullptr, &now});
      }
    }
    return pairs;
  }

 private:
  /// Does nothing if the new one is absent, or if either has a partner.
  void pair(const std::string& old_key, const std::string& new_key) {
    if (!partners_.contains(old_key) && after_.contains(new_key) && taken_.insert(new_key).second) {
      partners_.emplace(old_key, new_key);
    }
  }

  void pair_by_url(Prefix prefix) {
    std::map<std::string, std::string> by_url;
    for (const auto& [key, now] : after_) {
      if (now.is_served() && (!taken_.contains(key) || now.method == "ANY")) {
        for (const std::string& path : paths_of(now, prefix)) {
          by_url.emplace(now.method + " " + path, key);
        }
      }
    }
    for (const auto& [key, old] : before_) {
      if (!old.is_served() || partners_.contains(key)) {
        continue;
      }
      for (const std::string& path : paths_of(old, prefix)) {
        if (const auto same = by_url.find(old.method + " " + path); same != by_url.end()) {
          pair(key, same->second);
        } else if (const auto any = by_url.find("ANY " + path); any != by_url.end()) {
          partners_.emplace(key, any->second);  // That one may stand for several.
        }
      }
    }
  }

  void pair_callbacks() {
    const auto target = [](const std::string& parent, const Operation& callback) {
      return fmt::format("{}\n{}\n{}", parent, callback.method, callback.path);
    };
    for (const auto& [key, old] : before_) {
      if (const auto parent = partners_.find(old.parent); parent != partners_.end()) {
        pair(key, parent->second + key.substr(old.parent.size()));
      }
    }
    std::multimap<std::string, std::string> by_target;
    for (const auto& [key, now] : after_) {
      if (!now.parent.empty() && !taken_.contains(key)) {
        by_target.emplace(target(now.parent, now), key);
      }
    }
    for (const auto& [key, old] : before_) {
      if (const auto parent = partners_.find(old.parent); parent != partners_.end()) {
        const auto [first, last] = by_target.equal_range(target(parent->second, old));
        for (auto renamed = first; renamed != last; ++renamed) {
          pair(key, renamed->second);
        }
      }
    }
  }

  const Operations& before_;
  const Operations& after_;
  std::map<std::string, std::string> partners_;  ///< The new key for each old one.
  std::set<std::string> taken_;
};

}  // namespace

std::vector<OperationPair> pair_operations(const Operations& before, const Operations& after) {
  return Pairing(before, after).run();
}

std::ptrdiff_t gained_variables(const OperationPair& pair) {
  return std::ranges::count(pair.after->shape, '{') - std::ranges::count(pair.before->shape, '{');
}

std::optional<Address> lost_address(const OperationPair& pair) {
  const auto& [before, after] = pair;
  if (!before->is_served()) {
    return std::nullopt;
  }
  const Prefix prefix = gained_variables(pair) == 0 ? &Address::base : &Address::pattern;
  if (!share_a_path(*before, *after, prefix)) {
    return before->addresses->front();
  }
  std::map<std::string, std::set<std::string>> paths_by_origin;
  for (Address& url : urls_of(*after, prefix)) {
    paths_by_origin[url.origin].insert(std::move(url.base));
  }
  for (const Address& address : *before->addresses) {
    const auto paths = paths_by_origin.find(address.origin);
    if (paths != paths_by_origin.end() &&
        !paths->second.contains(address.*prefix + before->shape)) {
      return address;
    }
  }
  return std::nullopt;
}

bool has_same_urls(const OperationPair& pair) {
  return urls_of(*pair.before) == urls_of(*pair.after);
}

std::string describe_addresses(const std::vector<Address>& addresses) {
  const auto describe = [](const Address& address) {
    const std::string url = address.origin + address.base;
    return (url.empty() ? "/" : url) + (address.is_open ? " or any other" : "");
  };
  return join(mapped(addresses, describe), ", ");
}

}  // namespace semproof::contracts
