#include "gates/contracts/kind.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "gates/contracts/codes/codes.h"
#include "gates/contracts/openapi/openapi.h"
#include "gates/contracts/recording/recordings.h"
#include "gates/contracts/schema/schemas.h"
#include "gates/contracts/seed/seeds.h"
#include "gates/contracts/surface/surfaces.h"
#include "gates/workspace/files.h"
#include "ledgers/script/tokens.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/reader.h"

namespace semproof::contracts {
namespace {

// Bare schemas come last: they have the weakest signs, and other kinds are built from them.
constexpr std::array kKinds{
    Kind{"openapi", "an OpenAPI description", "openapi", detect_openapi, compare_openapi},
    Kind{"ledger", "an error-code ledger", "statusDefaults", detect_ledger, compare_ledgers},
    Kind{"recording", "a HAR recording", "startedDateTime", detect_recording, compare_recordings},
    Kind{"seed", "a seed declaration", "", detect_seeds, compare_seeds},
    Kind{"surface", "a list of public names", "", detect_surface, compare_surfaces},
    Kind{"schema", "a JSON Schema", "//json-schema.org/draft", detect_schema, compare_schemas},
};

/// Whether the first thing after any comment lines is a brace.
bool opens_with_brace(std::string_view bytes) {
  for (const std::string_view line : split_lines(bytes.substr(0, 4096))) {
    const std::string_view text = trim(line);
    if (!text.empty() && !text.starts_with('/') && !text.starts_with('*')) {
      return text.starts_with('{');
    }
  }
  return false;
}

/// What a text that does not parse seems to be.
Detection detect_by_marks(std::string_view path, std::string_view bytes) {
  if (!syntax_of(path) && !opens_with_brace(bytes)) {
    return {};
  }
  for (const Kind& kind : kKinds) {
    const std::size_t at = kind.mark.empty() ? std::string_view::npos : bytes.find(kind.mark);
    // A common word is a mark only where a document starts with it.
    if (at != std::string_view::npos && (kind.mark != "openapi" || at < 20)) {
      return {&kind, Confidence::kPlain};
    }
  }
  const auto says = [bytes](std::string_view word) { return contains(bytes, word); };
  const bool has_signs =
      contains(file_name(path), "schema") ||
      (says("type") &&
       any_of(std::array{"properties", "enum", "items", "required", "string"}, says));
  return has_signs && !syntax_of(path) ? Detection{&kKinds.back(), Confidence::kProbable}
                                       : Detection{};
}

Detection detect_in_text(std::string_view path, std::string_view bytes) {
  try {
    return detect(path, sources::parse_contract(std::string(bytes), std::string(path))->root);
  } catch (const InputError&) {
    return detect_by_marks(path, bytes);
  }
}

}  // namespace

std::span<const Kind> kinds() { return kKinds; }

std::vector<std::string_view> kind_names() {
  std::vector<std::string_view> names;
  names.reserve(kKinds.size());
  for (const Kind& kind : kKinds) {
    names.push_back(kind.name);
  }
  return names;
}

const Kind& kind_named(std::string_view name) {
  std::string known;
  for (const Kind& kind : kKinds) {
    if (kind.name == name) {
      return kind;
    }
    known += fmt::format("{}{}", known.empty() ? "" : ", ", kind.name);
  }
  throw InputError({}, fmt::format("`{}` is not a kind of contract", name), "use one of " + known);
}

Detection detect(std::string_view path, const Value& root) {
  Detection best;
  for (const Kind& kind : kKinds) {
    if (const Confidence confidence = kind.detect(path, root); confidence > best.confidence) {
      best = {&kind, confidence};
    }
  }
  return best;
}

bool may_be_contract(std::string_view path) {
  return sources::promises_document(path) || path.ends_with(".schema") ||
         path.ends_with(".jsonschema") || path.ends_with(".json5");
}

bool is_never_contract(std::string_view path) {
  constexpr auto kEndings = std::to_array<std::string_view>(
      {".md",  ".mdx",  ".rst",  ".html", ".css",  ".map", ".c",    ".cpp", ".h",    ".cs",
       ".go",  ".java", ".kt",   ".php",  ".py",   ".rb",  ".rs",   ".sh",  ".sql",  ".swift",
       ".gif", ".ico",  ".jpeg", ".jpg",  ".mp4",  ".pdf", ".png",  ".svg", ".webp", ".woff2",
       ".jar", ".tgz",  ".zip",  ".bak",  ".orig", ".rej", ".snap", ".swp", "~"});
  return script::is_script_name(path) ||
         any_of(kEndings, [path](std::string_view ending) { return path.ends_with(ending); });
}

std::optional<std::string_view> contract_kind(std::string_view path, std::string_view bytes) {
  const Detection found = may_be_contract(path) ? detect_in_text(path, bytes) : Detection{};
  return found.confidence == Confidence::kPlain ? std::optional(found.kind->name) : std::nullopt;
}

bool resembles_contract(std::string_view path, std::string_view bytes) {
  return detect_in_text(path, bytes).confidence >= Confidence::kProbable;
}

}  // namespace semproof::contracts
