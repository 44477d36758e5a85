#include "gates/contracts/classifier.h"

#include <algorithm>
#include <array>

#include "gates/contracts/foreign.h"
#include "gates/workspace/files.h"
#include "gates/workspace/parallel.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/reader.h"

namespace semproof::contracts {
namespace {

constexpr std::string_view kPointerStart = "version https://git-lfs.github.com/spec/";

/// Certainty does not outrank a plain likeness, so that the order of the kinds decides.
Confidence rank_of(const Classification& found) {
  return std::min(found.confidence, Confidence::kPlain);
}

Classification classify_document(const Candidate& candidate) {
  const Value& root = candidate.document()->root;
  // To YAML, a pointer is one long string.
  if (root.as_string().starts_with(kPointerStart)) {
    return {.obstacle = Obstacle::kPointer};
  }
  if (const std::string_view format = foreign_document(root); !format.empty()) {
    return {nullptr, Confidence::kCertain, Obstacle::kForeign, format};
  }
  Classification best;
  for (const Kind& kind : kinds()) {
    if (kind.form == Form::kDocuments) {
      const Classification found{&kind, kind.detect(candidate)};
      best = rank_of(found) > rank_of(best) ? found : best;
    }
  }
  return best;
}

/// By the likeliest of its documents, if it reads once comments and repeated keys are forgiven.
std::optional<Classification> classify_loosely(const Candidate& candidate) {
  const ReadOptions forgiving{
      .allow_comments = true, .repeated_keys = RepeatedKeys::kKeep, .keep_source = false};
  try {
    Classification best;
    for (Document& document : read_documents(candidate.bytes(), candidate.path(), forgiving)) {
      const Classification found = classify_document(
          {std::make_shared<const Document>(std::move(document)), candidate.source()});
      best = rank_of(found) > rank_of(best) ? found : best;
    }
    best.obstacle = best.obstacle == Obstacle::kNone ? Obstacle::kLoose : best.obstacle;
    return best;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// Whether the text has the key, quoted or not, with a value that starts with one of `starts`. With
/// `openapi` and the digits, that holds for `openapi: 3.1.0` and not for a Makefile's `openapi:`.
bool has_key(std::string_view text, std::string_view key, std::string_view starts) {
  for (std::size_t at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
    std::string_view rest = trim_start(text.substr(at + key.size()), "\"' ");
    const bool is_whole_word = at == 0 || contains("\"'{\n\xBF", text.substr(at - 1, 1));
    if (is_whole_word && consume(rest, ":")) {
      rest = trim_start(rest, "\"' ");
      if (!rest.empty() && contains(starts, rest.substr(0, 1))) {
        return true;
      }
    }
  }
  return false;
}

/// Whether the first thing after any comment lines is a brace.
bool opens_with_brace(std::string_view text) {
  for (const std::string_view line : split_lines(text.substr(0, 4096))) {
    const std::string_view content = trim(line);
    if (!content.empty() && !content.starts_with('/') && !content.starts_with('*')) {
      return content.starts_with('{');
    }
  }
  return false;
}

bool has_placeholders(std::string_view text) {
  return contains(text, "{{") || contains(text, "{%") || contains(text, "<%");
}

/// What a text that does not parse seems to be, by its name and the words in it.
Classification classify_wreck(const std::string& path, std::string_view text) {
  const std::string name = file_name(path);
  const auto seems = [](std::string_view kind, Confidence confidence) {
    return Classification{&kind_named(kind), confidence, Obstacle::kBroken};
  };
  if (!sources::has_document_name(path) && !opens_with_brace(text)) {
    return {.obstacle = Obstacle::kBroken};
  }
  if (has_placeholders(text) && contains("/" + path, "/templates/")) {
    return {.obstacle = Obstacle::kTemplate};
  }
  if (has_key(text, "openapi", "34") || has_key(text, "swagger", "2") ||
      name.starts_with("openapi.") || name.starts_with("swagger.")) {
    return seems("openapi", Confidence::kCertain);
  }
  if (has_key(text, "asyncapi", "123") || contains(text, "CustomResourceDefinition")) {
    return {nullptr, Confidence::kCertain, Obstacle::kBroken};
  }
  if (contains(text, "statusDefaults") || sources::file_of(path) != path) {
    return seems("ledger", Confidence::kCertain);
  }
  if (contains(text, "startedDateTime") || name.ends_with(".har")) {
    return seems("recording", Confidence::kCertain);
  }
  if (contains(text, "//json-schema.org/draft") || contains(name, ".schema")) {
    return seems("schema", Confidence::kCertain);
  }
  if (has_placeholders(text)) {
    return {.obstacle = Obstacle::kTemplate};
  }
  const auto says = [text](std::string_view word) { return contains(text, word); };
  const bool has_signs =
      contains(name, "schema") || says("$ref") ||
      (says("type") && any_of(std::array{"properties", "enum", "items", "required"}, says));
  return has_signs && name != "package.json" ? seems("schema", Confidence::kProbable)
                                             : Classification{.obstacle = Obstacle::kBroken};
}

}  // namespace

Classification classify(const Candidate& candidate) {
  const std::string& path = candidate.path();
  if (const std::string_view format = foreign_by_name(path); !format.empty()) {
    return declares_foreign(path, candidate.bytes())
               ? Classification{nullptr, Confidence::kCertain, Obstacle::kForeign, format}
               : Classification{.obstacle = Obstacle::kLoose};
  }
  if (candidate.document()) {
    return classify_document(candidate);
  }
  if (candidate.bytes().starts_with(kPointerStart)) {
    return {.obstacle = Obstacle::kPointer};
  }
  const std::optional<Classification> loose = classify_loosely(candidate);
  return loose ? *loose : classify_wreck(path, candidate.bytes());
}

bool may_be_contract(std::string_view path) {
  return !foreign_by_name(path).empty() || any_of(kinds(), [path](const Kind& kind) {
    return kind.form == Form::kDocuments && kind.reads(path);
  });
}

std::vector<FoundContract> find_contracts(Source& source, std::vector<std::string> paths,
                                          std::size_t jobs) {
  std::erase_if(paths, [&](const std::string& path) {
    return !sources::has_document_name(path) || !source.tree().exists(path);
  });
  source.documents().prefetch(paths);
  std::vector<FoundContract> found = parallel_map(paths.size(), jobs, [&](std::size_t index) {
    const Classification file = classify({paths[index], source});
    return FoundContract{paths[index], file.confidence >= Confidence::kPlain ? file.kind : nullptr};
  });
  std::erase_if(found, [](const FoundContract& file) { return file.kind == nullptr; });
  return found;
}

bool is_contract_of_kind(const FileTreePtr& tree, const std::string& path, std::string_view kind) {
  const sources::Origin origin{tree};
  sources::DocumentStore documents(tree);
  Source source(origin, documents, {});
  const std::vector<FoundContract> found = find_contracts(source, {path}, 1);
  return !found.empty() && found.front().kind->name == kind;
}

}  // namespace semproof::contracts
