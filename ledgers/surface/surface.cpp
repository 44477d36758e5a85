#include "ledgers/surface/surface.h"

#include <array>

#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/evaluate/conformance.h"

namespace semproof::surface {
namespace {

class Reader {
 public:
  Reader(const Document& document, Listing listing, Surface& into)
      : document_(document), listing_(listing), into_(into) {}

  void read() {
    const Value& root = document_.root;
    const std::array<std::string_view, 5> keys{"exports", "signatures", "keys", "defaults",
                                               "schemas"};
    const std::string key(keys.at(static_cast<std::size_t>(listing_)));
    const bool by_entry = listing_ == Listing::kExports && root.find("exports") == nullptr;
    require_conforms(document_,
                     "surface.schema.json#/$defs/" + (by_entry ? "exportsByEntry" : key));
    for (const Member& member : root.members()) {
      if (listing_ == Listing::kSignatures) {
        add("", member.key, member.value.as_string(), member.position);
      } else if (by_entry || member.key == key) {
        for (const Value& line : member.value.items()) {
          read_line(by_entry ? member.key : root["entry"].as_string(), line);
        }
      }
    }
  }

 private:
  void add(std::string_view group, std::string_view name, std::string_view value,
           Position position) {
    into_[{listing_, std::string(group), std::string(name)}] = {std::string(value),
                                                                {document_.name, position}};
  }

  void read_line(std::string_view group, const Value& line) {
    const std::string_view text = line.as_string();
    if (listing_ == Listing::kDefaults) {
      const std::size_t equals = text.find(" = ");
      add("", text.substr(0, equals), text.substr(equals + 3), line.position());
    } else if (text.ends_with(" [RETIRED]")) {
      add(group, text.substr(0, text.rfind(' ')), kRetired, line.position());
    } else {
      add(group, text, "", line.position());
    }
  }

  const Document& document_;
  Listing listing_;
  Surface& into_;
};

}  // namespace

std::optional<Listing> listing_of(const Value& root) {
  const auto lists = [&](std::string_view key) { return root[key].is_array(); };
  const auto all_members = [&](auto test) {
    return !root.members().empty() && all_of(root.members(), test);
  };
  if ((root["entry"].is_string() && root.find("exports") != nullptr) ||
      all_members([](const Member& m) {
        return (m.key == "." || m.key.starts_with("./")) && m.value.is_array();
      })) {
    return Listing::kExports;
  }
  if (all_members([](const Member& m) { return m.value.as_string().starts_with("sha256:"); })) {
    return Listing::kSignatures;
  }
  if (!root["category"].is_string() ||
      (!lists("keys") && !lists("defaults") && !lists("schemas"))) {
    return std::nullopt;
  }
  return lists("keys") ? Listing::kKeys
                       : (lists("defaults") ? Listing::kDefaults : Listing::kSchemas);
}

void read_surface(const Document& document, Surface& into) {
  const std::optional<Listing> listing = listing_of(document.root);
  if (!listing) {
    throw InputError({document.name, document.root.position()},
                     "this is no list of exports, keys, defaults or schemas");
  }
  Reader(document, *listing, into).read();
}

}  // namespace semproof::surface
