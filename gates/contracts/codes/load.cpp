#include "gates/contracts/codes/load.h"

#include "gates/config/sections/ledger.h"
#include "gates/workspace/files.h"
#include "gates/workspace/inputs.h"
#include "gates/workspace/roots.h"
#include "validator/base/sequence.h"

namespace semproof::contracts {
namespace {

codes::Ledger read(const std::string& name) {
  const auto [file, fragment] = codes::split_ledger_name(name);
  Roots roots;
  roots.add_with_repository(".");
  roots.add_with_repository(parent_path(file));
  const auto read_import = [&, &ledger = file](const std::string& path) {
    if (!is_file(path)) {
      return std::optional<std::string>();
    }
    roots.require(path, ledger);
    return std::optional(read_file(path));
  };
  return codes::read_ledger(
      codes::read_ledger_document(read_input(file), input_name(file), fragment, read_import));
}

}  // namespace

codes::Ledger load_ledger(const std::string& name, const Config& config) {
  codes::Ledger ledger = read(name);
  const std::optional<std::string>& standard = config.get<LedgerSettings>().standard;
  if (standard && !any_of(ledger.rows, [](const codes::Code& row) { return row.standard; })) {
    codes::Ledger catalogue = read(*standard);
    std::erase_if(catalogue.rows, [](const codes::Code& row) { return !row.owner.empty(); });
    for (codes::Code& row : catalogue.rows) {
      row.standard = true;
    }
    ledger.rows.insert(ledger.rows.begin(), catalogue.rows.begin(), catalogue.rows.end());
    ledger.status_defaults.merge(catalogue.status_defaults);
  }
  return ledger;
}

}  // namespace semproof::contracts
