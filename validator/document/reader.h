#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "validator/base/error.h"
#include "validator/document/document.h"

// Every reader accepts gzip, a byte order mark, UTF-16, UTF-32 and CRLF, and throws `InputError`
// with the file, the position and the cause for text that it cannot read. All are safe from many
// threads.

namespace semproof {

enum class Syntax : std::uint8_t { kJson, kJsonWithComments, kJsonLines, kYaml, kToml, kJson5 };

enum class RepeatedKeys : std::uint8_t {
  kRefuse,  ///< An error that gives both positions.
  kKeep,    ///< Both members stay in the object, in order. TOML always refuses.
};

/// Arrays and objects may nest this deep, so code that walks a `Value` may recurse.
inline constexpr std::size_t kMaxNesting = 1000;
/// What the aliases of one YAML file may expand to, in values and in bytes of text.
inline constexpr std::size_t kMaxAliasValues = 1'000'000;
inline constexpr std::size_t kMaxAliasBytes = std::size_t{64} << 20U;
/// The length of a hexadecimal or octal number in YAML or JSON5.
inline constexpr std::size_t kMaxRadixDigits = 1000;

struct ReadOptions {
  /// By default the name's extension decides; an unknown one means JSON.
  std::optional<Syntax> syntax{};
  /// Reads JSON as JSON with comments and trailing commas (`--jsonc`).
  bool allow_comments = false;
  RepeatedKeys repeated_keys = RepeatedKeys::kRefuse;
  /// Without it `Document::source` is null, which saves memory.
  bool keep_source = true;
};

/// The syntax that an extension stands for, in any case and under a final `.gz`.
std::optional<Syntax> syntax_of(std::string_view name);

/// The syntax of a file whose name may not tell, such as `.shoprc`: that of its extension, or else
/// the first of JSON, JSON5, TOML and YAML that reads `bytes` as an object or an array. Nothing if
/// none does.
std::optional<Syntax> syntax_of(std::string_view name, std::string_view bytes);

/// Reads bytes that hold exactly one document. An empty YAML file is null.
Document read_document(std::string bytes, std::string name, const ReadOptions& options = {});
/// Reads each document of a YAML stream, each line of JSON Lines, or the one document of another
/// syntax. Blank lines and a `---` with nothing after it give none, so the result may be empty.
std::vector<Document> read_documents(std::string bytes, std::string name,
                                     const ReadOptions& options = {});

/// `read_document` on a file, which is named by its path.
Document load_document(const std::string& path, const ReadOptions& options = {});
std::vector<Document> load_documents(const std::string& path, const ReadOptions& options = {});

/// The value of a UTF-8 text, where no `Document` is needed. `name` is for errors.
Value parse_json(std::string_view text, std::string_view name = "<json>");
Value parse_yaml(std::string_view text, std::string_view name = "<yaml>");

struct RepeatedKey {
  std::string pointer;  ///< Of the member.
  std::string key;
  Position first;
  Position second;
};

/// Each repetition of a key within an object, at any depth, in document order.
std::vector<RepeatedKey> find_repeated_keys(const Value& root);

}  // namespace semproof
