#include "gates/contracts/kind.h"

#include <fmt/core.h>

#include <array>

#include "gates/contracts/codes/codes.h"
#include "gates/contracts/manifest/manifests.h"
#include "gates/contracts/openapi/openapi.h"
#include "gates/contracts/recording/recordings.h"
#include "gates/contracts/schema/schemas.h"
#include "gates/contracts/seed/seeds.h"
#include "gates/contracts/surface/surfaces.h"
#include "gates/contracts/typescript/typescript.h"
#include "gates/contracts/zod/zod.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::contracts {
namespace {

using RootTest = Confidence (*)(std::string_view path, const Value& root);

/// For a kind that is known by the name of a file and the top of its document.
template <RootTest Test>
Confidence by_root(const Candidate& candidate) {
  const DocumentPtr& document = candidate.document();
  return document ? Test(candidate.path(), document->root) : Confidence::kNone;
}

/// The same, for a kind whose signs no other file bears by chance.
template <RootTest Test>
Confidence by_own_signs(const Candidate& candidate) {
  const Confidence confidence = by_root<Test>(candidate);
  return confidence == Confidence::kPlain ? Confidence::kCertain : confidence;
}

using sources::has_document_name;

// Bare schemas come last: they have the weakest signs, and other kinds are built from them.
constexpr std::array kKinds{
    Kind{"openapi", "an OpenAPI description", has_document_name, by_own_signs<detect_openapi>,
         compare_openapi},
    Kind{"ledger", "an error-code ledger", has_document_name, by_own_signs<detect_ledger>,
         compare_ledgers},
    Kind{"recording", "a HAR recording", has_document_name, by_own_signs<detect_recording>,
         compare_recordings},
    Kind{"seed", "a seed declaration", has_document_name, by_own_signs<detect_seeds>,
         compare_seeds},
    Kind{"manifest", "a package.json", has_document_name, by_own_signs<detect_manifest>,
         compare_manifests},
    Kind{"surface", "a list of public names", has_document_name, by_root<detect_surface>,
         compare_surfaces},
    Kind{"typescript", "a TypeScript API", reads_typescript, detect_typescript, compare_typescript,
         Form::kCode, finds_typescript},
    Kind{"zod", "a module of Zod schemas", zod_reads, detect_zod, compare_zod, Form::kCode},
    Kind{"schema", "a JSON Schema", has_document_name, by_root<detect_schema>, compare_schemas},
};

}  // namespace

std::span<const Kind> kinds() { return kKinds; }

std::vector<std::string_view> kind_names() {
  return mapped(kKinds, [](const Kind& kind) { return kind.name; });
}

const Kind& kind_named(std::string_view name) {
  if (const Kind* kind = first_of(kKinds, [name](const Kind& each) { return each.name == name; })) {
    return *kind;
  }
  throw InputError({}, fmt::format("`{}` is not a kind of contract", name),
                   "use one of " + join(kind_names(), ", "));
}

}  // namespace semproof::contracts
