#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "validator/document/document.h"

namespace semproof::schema {

/// What a Graph has to learn of a whole document before it can use one entry of it. A thousand
/// files that each refer to one entry of a common file learn it once, if their Graphs share this.
/// It keeps those documents alive. Safe from many threads.
class SharedIndex {
 public:
  using Members = std::unordered_map<std::string_view, const Value*>;

  /// The members by key of an object in the document.
  const Members& members(const std::shared_ptr<const Document>& document, const Value& object);
  /// False if the document surely has no anchor, and no `$id` or `$schema` below its root.
  /// `id_keyword` is the dialect's spelling of `$id`, as a literal.
  bool may_declare_identifiers(const std::shared_ptr<const Document>& document,
                               std::string_view id_keyword);

 private:
  struct Entry {
    std::unordered_map<const Value*, Members> members;
    std::map<std::string_view, bool> declares;
  };

  std::mutex mutex_;
  std::unordered_map<std::shared_ptr<const Document>, Entry> entries_;
};

SharedIndex::Members index_members(const Value& object);

}  // namespace semproof::schema
