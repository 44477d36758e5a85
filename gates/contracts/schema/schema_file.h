#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gates/contracts/measurement.h"
#include "validator/finding/finding.h"
#include "validator/schema/graph.h"
#include "validator/schema/shared_index.h"

namespace semproof::contracts {

/// A member of the root's `$defs` or `definitions`, or of a group in there.
struct Definition {
  std::string name;
  std::string pointer;
  const Member* member = nullptr;
};

/// One side of a schema file, with the graph of all that it refers to. What throws, throws
/// `InputError` with the file as the user would find it.
class SchemaFile {
 public:
  SchemaFile(DocumentPtr document, Source& side, schema::SharedIndex& shared);
  SchemaFile(const SchemaFile&) = delete;
  SchemaFile& operator=(const SchemaFile&) = delete;
  ~SchemaFile() = default;

  [[nodiscard]] const Document& document() const { return *document_; }
  [[nodiscard]] const std::vector<Definition>& definitions() const { return definitions_; }
  /// Whether the root constrains nothing, and is only there to hold definitions.
  [[nodiscard]] bool is_bundle();
  /// The schema at a pointer, with everything that it reaches verified.
  const schema::Node& verified(std::string_view pointer);
  /// Whether anything verified so far lies in another file.
  [[nodiscard]] bool refers_to_other_files() const { return refers_to_other_files_; }
  /// The definitions that the root does not reach.
  std::vector<const Definition*> unused_definitions();
  [[nodiscard]] std::vector<schema::Warning> warnings() const { return graph_.warnings(); }

 private:
  DocumentPtr document_;
  Source& side_;
  std::vector<Definition> definitions_;
  bool refers_to_other_files_ = false;
  schema::Graph graph_;
};

/// What a graph could not read, as a finding about `subject`.
Finding warning_finding(const schema::Warning& warning, std::string subject);

}  // namespace semproof::contracts
