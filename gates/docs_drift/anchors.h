#pragma once

#include <map>
#include <string>
#include <vector>

#include "gates/config/branch.h"

namespace semproof::docs_drift {

/// A name that a change touched.
struct Anchor {
  std::string kind;  ///< "schema key", "route", "error code", "export", "member" or "symbol".
  std::string file;
};

struct Anchors {
  std::map<std::string, Anchor, std::less<>> by_name;
  std::vector<std::string> unread;  ///< Changed files in which no names were looked for.
  std::vector<std::string> gaps;    ///< Why some TypeScript types were not compared.
};

/// From both sides of the changed JSON, YAML, TypeScript and JavaScript files, and from the
/// comparison of the packages' TypeScript APIs. Local names and single lower-case words are left
/// out, since prose is full of them.
Anchors find_anchors(const Branch& branch);

}  // namespace semproof::docs_drift
