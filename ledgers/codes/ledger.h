#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "ledgers/script/constants.h"
#include "validator/document/document.h"

namespace semproof::codes {

/// One row: a code, as the catalogue or one owner lists it.
struct Code {
  std::string code;     ///< Its name; the digits of a number that has none.
  std::string owner{};  ///< Empty in the standard catalogue, and in a ledger without owners.
  bool standard = false;
  std::string description{};
  std::set<std::int64_t> statuses{};
  bool retired = false;
  Location location{};
  /// If there is one, this is what an API sends, and the name stays in its source.
  std::optional<std::int64_t> number{};

  /// What clients see: the number, or else the name.
  [[nodiscard]] std::string as_sent() const { return number ? std::to_string(*number) : code; }
};

struct SynonymWaiver {
  std::string code;
  std::string shadows;
  std::string reason;
  Location location;
};

/// Lets a package emit a code that another lists.
struct ProvenanceWaiver {
  std::string package;
  std::string code;
  std::string registered_under;
  std::string reason;
  Location location;
};

/// The error codes that an API may send.
struct Ledger {
  std::string file{};
  std::vector<Code> rows{};  ///< The standard catalogue first, in its order.
  std::map<std::string, Location> owners{};
  std::map<std::int64_t, std::string> status_defaults{};
  std::vector<SynonymWaiver> synonym_waivers{};
  std::vector<ProvenanceWaiver> provenance_waivers{};

  /// The codes that are not retired, as they are sent, and sorted.
  [[nodiscard]] std::vector<std::string> vocabulary() const;
};

constexpr bool is_http_status(std::int64_t number) { return number >= 100 && number <= 599; }

/// Whether a document has the layout of schemas/ledger.schema.json.
bool has_ledger_layout(const Value& root);

/// Reads that layout, a list of codes, a map from owners to lists, or a JSON Schema that lists
/// strings or numbers. Throws `InputError`.
Ledger read_ledger(const Document& document);

/// Reads the bytes of `file`, or the part that `fragment` names: a constant of a TypeScript or
/// JavaScript file, or a JSON Pointer. The result is in the layout, with comments as descriptions.
/// A constant that needs an imported one is refused unless there is a `read_import`.
Document read_ledger_document(std::string bytes, const std::string& file,
                              const std::string& fragment, script::ReadImport read_import = {});

/// Splits `file#fragment`.
std::pair<std::string, std::string> split_ledger_name(std::string_view name);

}  // namespace semproof::codes
