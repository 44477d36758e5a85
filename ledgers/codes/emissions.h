#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "ledgers/script/constants.h"

namespace semproof::codes {

/// A place where source code gives a value the name `code`.
struct Emission {
  std::string code;       ///< Empty if it is not resolved.
  std::string reference;  ///< `NAME` or `NAME.MEMBER`, if it is not a literal.
  bool is_read = false;   ///< Compared with or typed as a code, rather than sent.
  Location location;
  std::string exemption{};               ///< The reason that a `semproof-ignore:` comment gives.
  std::optional<std::int64_t> number{};  ///< In place of `code`, as in `code: -32700`.
};

struct SourceScan {
  std::vector<Emission> emissions;
  /// Each string literal, and where it first stands.
  std::map<std::string, Position> literals;
  /// The strings of each constant, by `NAME` or `NAME.MEMBER`.
  std::map<std::string, std::string> constants;
  /// The same for whole numbers.
  std::map<std::string, std::int64_t> numbers{};
  /// Each whole number, and each capitalised name after a dot: how source mentions a numeric code.
  std::set<std::string> mentions{};
};

/// Scans TypeScript or JavaScript. Comments do not count.
SourceScan scan_source(std::string_view source, const std::string& file);

}  // namespace semproof::codes
