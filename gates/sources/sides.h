#pragma once

#include <memory>
#include <utility>

#include "gates/sources/source.h"

namespace semproof::sources {

/// The two sides of a comparison. Several sets of contracts may be measured in them, and share
/// what is parsed.
struct Sides {
  Sides(const Origin& old_side, const Origin& new_side)
      : Sides(old_side, new_side, std::make_unique<Changes>(old_side.tree, new_side.tree)) {}
  Sides(Origin old_side, Origin new_side, std::unique_ptr<const Changes> differences)
      : before(std::move(old_side)),
        after(std::move(new_side)),
        changes(std::move(differences)),
        old_documents(before.tree),
        new_documents(after.tree) {
    old_documents.share(new_documents, *changes);
  }

  const Origin before;
  const Origin after;
  const std::unique_ptr<const Changes> changes;
  DocumentStore old_documents;
  DocumentStore new_documents;
};

}  // namespace semproof::sources
