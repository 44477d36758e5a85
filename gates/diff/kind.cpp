#include "gates/diff/kind.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "gates/diff/codes/codes.h"
#include "gates/diff/openapi/openapi.h"
#include "gates/diff/recordings/recordings.h"
#include "gates/diff/schemas/schemas.h"
#include "gates/diff/seeds/seeds.h"
#include "gates/diff/surfaces/surfaces.h"
#include "validator/document/reader.h"
#include "validator/document/text.h"

namespace semproof::diff {
namespace {

// Bare schemas come last: they have the weakest signs, and other kinds are built from them.
constexpr std::array kKinds{
    ContractKind{"openapi", "an OpenAPI description", "openapi", detect_openapi, compare_openapi},
    ContractKind{"ledger", "an error-code ledger", "statusDefaults", detect_ledger,
                 compare_ledgers},
    ContractKind{"recording", "a HAR recording", "startedDateTime", detect_recording,
                 compare_recordings},
    ContractKind{"seed", "a seed declaration", "", detect_seeds, compare_seeds},
    ContractKind{"surface", "a list of public names", "", detect_surface, compare_surfaces},
    ContractKind{"schema", "a JSON Schema", "//json-schema.org/draft", detect_schema,
                 compare_schemas},
};

Detection detect_in_text(std::string_view path, std::string_view bytes) {
  try {
    return detect(path, parse_contract(std::string(bytes), std::string(path))->root);
  } catch (const InputError&) {
    for (const ContractKind& kind : kKinds) {
      const std::size_t at = kind.mark.empty() ? std::string_view::npos : bytes.find(kind.mark);
      // A common word is a mark only where a document starts with it.
      if (at != std::string_view::npos && (kind.mark != "openapi" || at < 20)) {
        return {&kind, Likeness::kPlain};
      }
    }
    const bool has_keywords = path.ends_with("json5") || path.ends_with("schema");
    return has_keywords && contains(bytes, "type") && contains(bytes, "properties")
               ? Detection{&kKinds.back(), Likeness::kProbable}
               : Detection{};
  }
}

}  // namespace

std::span<const ContractKind> kinds() { return kKinds; }

std::vector<std::string_view> kind_names() {
  std::vector<std::string_view> names;
  names.reserve(kKinds.size());
  for (const ContractKind& kind : kKinds) {
    names.push_back(kind.name);
  }
  return names;
}

const ContractKind& kind_named(std::string_view name) {
  std::string known;
  for (const ContractKind& kind : kKinds) {
    if (kind.name == name) {
      return kind;
    }
    known += fmt::format("{}{}", known.empty() ? "" : ", ", kind.name);
  }
  throw InputError({}, fmt::format("`{}` is not a kind of contract", name), "use one of " + known);
}

Detection detect(std::string_view path, const Value& root) {
  Detection best;
  for (const ContractKind& kind : kKinds) {
    if (const Likeness likeness = kind.detect(path, root); likeness > best.likeness) {
      best = {&kind, likeness};
    }
  }
  return best;
}

bool may_be_contract(std::string_view path) {
  const std::optional<Syntax> syntax = syntax_of(path);
  return syntax == Syntax::kJson || syntax == Syntax::kJsonWithComments ||
         syntax == Syntax::kYaml || path.ends_with(".har") || path.ends_with(".schema") ||
         path.ends_with(".jsonschema") || path.ends_with(".json5") || file_of(path) != path;
}

std::optional<std::string_view> contract_kind(std::string_view path, std::string_view bytes) {
  const Detection found = may_be_contract(path) ? detect_in_text(path, bytes) : Detection{};
  return found.likeness == Likeness::kPlain ? std::optional(found.kind->name) : std::nullopt;
}

bool resembles_contract(std::string_view path, std::string_view bytes) {
  return detect_in_text(path, bytes).likeness >= Likeness::kProbable;
}

}  // namespace semproof::diff
