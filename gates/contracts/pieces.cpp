#include "gates/contracts/pieces.h"

#include <array>
#include <unordered_set>

#include "gates/contracts/classifier.h"
#include "gates/sources/external_refs.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::contracts {
namespace {

bool only_holds_definitions(const Value& root) {
  return all_of(root.members(), [](const Member& member) {
    return member.key == "$defs" || member.key == "definitions" || member.key == "$id" ||
           member.key == "$comment" || member.key == "title" || member.key == "description";
  });
}

bool stands_alone(const Candidate& file, bool is_used_whole) {
  const Value& root = file.document()->root;
  if (root.find("$schema") != nullptr || contains(file_name(file.path()), ".schema.")) {
    return true;
  }
  const Classification found = classify(file);
  if (found.confidence < Confidence::kPlain || found.kind == nullptr) {
    return false;
  }
  return found.kind->name != "schema" || (!is_used_whole && !only_holds_definitions(root));
}

}  // namespace

void Pieces::add(const FilePair& description, const std::set<std::string>& read,
                 const Comparison& frame) {
  read_.insert(read.begin(), read.end());
  std::set<std::string> pieces;
  std::set<std::string> own_contracts;
  std::array<std::unordered_set<const Document*>, 2> judged;
  for (const auto& [source, root] :
       {std::pair(&frame.before, description.before), std::pair(&frame.after, description.after)}) {
    if (!root || read.empty()) {
      continue;
    }
    sources::DocumentStore& store = source->documents();
    std::vector<DocumentPtr> documents;
    for (const std::string& path : read) {
      if (DocumentPtr document = is_within(path, "") && !sources::is_never_document(path)
                                     ? store.load_if_readable(path)
                                     : nullptr) {
        documents.push_back(std::move(document));
      }
    }
    std::unordered_set<std::string_view> used_whole;
    const auto note_uses = [&](const DocumentPtr& document) {
      for (const sources::ExternalRef& ref : store.links_of(document).refs) {
        if (ref.is_whole) {
          used_whole.insert(ref.target);
        }
      }
    };
    note_uses(root);
    std::ranges::for_each(documents, note_uses);
    for (const DocumentPtr& document : documents) {
      const bool is_used_whole = used_whole.contains(document->name) ||
                                 used_whole.contains(sources::id_of(document->root));
      // Most files are the same on both sides.
      if (judged[is_used_whole ? 1 : 0].insert(document.get()).second) {
        (stands_alone({document, *source}, is_used_whole) ? own_contracts : pieces)
            .insert(document->name);
      }
    }
  }
  std::erase_if(pieces, [&](const std::string& path) { return own_contracts.contains(path); });
  paths_.merge(pieces);
}

bool Pieces::has(const FilePair& file) const {
  return (paths_.contains(file.name) || paths_.contains(file.before_path)) &&
         !(file.after && selection_.named.contains(file.name));
}

}  // namespace semproof::contracts
