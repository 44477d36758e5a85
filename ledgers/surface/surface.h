#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "validator/document/document.h"

namespace semproof::surface {

/// What a list of public names is a list of.
enum class Listing : std::uint8_t {
  kExports,
  kSignatures,
  kKeys,  ///< What an author may write.
  kDefaults,
  kSchemas,
};

struct Name {
  Listing listing = Listing::kExports;
  std::string group;  ///< The entry point, where there are such.
  std::string name;

  friend auto operator<=>(const Name&, const Name&) = default;
};

struct Entry {
  std::string value;  ///< A signature's hash, a default's JSON, or "retired" for a tombstone.
  Location location;
};

using Surface = std::map<Name, Entry>;

inline constexpr std::string_view kRetired = "retired";

/// Nothing if the document is no such list.
std::optional<Listing> listing_of(const Value& root);

/// Adds a document's names; the shards of a folder form one Surface. Throws `InputError`.
void read_surface(const Document& document, Surface& into);

}  // namespace semproof::surface
