#include "gates/contracts/openapi/same_files.h"

#include <algorithm>
#include <utility>

#include "gates/sources/external_refs.h"
#include "validator/base/sequence.h"
#include "validator/schema/uri.h"

namespace semproof::contracts {
namespace {

/// "3.1" for OpenAPI 3.1.2. Empty for Swagger, and for a description with a dialect of its own.
std::string edition_of(const DocumentPtr& description) {
  return description && description->root.find("jsonSchemaDialect") == nullptr
             ? openapi::text_of(description->root["openapi"]).substr(0, 3)
             : "";
}

bool has_schemas(const DocumentPtr& description) {
  return !description->root["components"]["schemas"].members().empty();
}

/// Whether the resolver looks at this very path, and may.
bool is_found_by_path(const std::string& path) {
  return is_within(path, "") && !schema::is_installed(path) && !sources::is_never_document(path);
}

bool has_unread(const openapi::Parameters& parameters) {
  return any_of(parameters, [](const auto& entry) { return !entry.second.unread.empty(); });
}

/// Only a comparison follows the references in links and unread fields. Without it, the files that
/// they lead to would not count as parts of the description.
bool needs_comparing(const openapi::Message& message) {
  return message.source.get().find("links") != nullptr || !message.unread.empty() ||
         has_unread(message.headers) || any_of(message.content, [](const auto& entry) {
           return !entry.second.unread.empty() || has_unread(entry.second.headers);
         });
}

}  // namespace

SameFiles::SameFiles(const FilePair& description, Source& before, Source& after)
    : old_root_(description.before),
      new_root_(description.after),
      before_(before.documents()),
      after_(after.documents()),
      is_possible_(!edition_of(old_root_).empty() &&
                   edition_of(old_root_) == edition_of(new_root_)) {}

schema::Loader SameFiles::watching(schema::Loader load) {
  return [this, load = std::move(load)](const schema::Request& request) {
    DocumentPtr document = load(request);
    if (document) {
      note_loaded(document);
    }
    return document;
  };
}

void SameFiles::note_loaded(const DocumentPtr& document) {
  // Another description gives its own dialect to the files that it is the first to refer to.
  const bool is_other_api =
      document != old_root_ && document != new_root_ && openapi::claims_to_be_api(document->root);
  is_possible_ = is_possible_ && !is_other_api && !after_.links_of(document).has_identifiers;
}

SameFiles::File& SameFiles::meet(const std::string& path) {
  const auto [entry, is_new] = files_.try_emplace(path);
  File& file = entry->second;
  if (is_new) {
    file.document = is_found_by_path(path) ? after_.load_if_readable(path) : nullptr;
    unfollowed_.push_back(&file);
  }
  return file;
}

void SameFiles::follow(File& file) {
  const DocumentPtr& document = file.document;
  const bool is_one_sides_root = (document == old_root_) != (document == new_root_);
  // A file that declares an address gives way to any other file that has the one asked for.
  bool is_same = document && !is_one_sides_root &&
                 document == before_.load_if_readable(document->name) &&
                 sources::id_of(document->root).empty();
  const auto depend_on = [&](const std::string& path) {
    File& target = meet(path);
    target.referrers.push_back(&file);
    is_same = is_same && target.is_same;
  };
  if (is_same) {
    const sources::Links& links = after_.links_of(document);
    is_same = links.are_plain_paths && !links.has_identifiers;
    if (links.has_discriminator && (has_schemas(old_root_) || has_schemas(new_root_))) {
      depend_on(new_root_->name);
    }
    for (const sources::ExternalRef& ref : links.refs) {
      if (is_same) {
        depend_on(ref.target);
      }
    }
  }
  for (std::vector<File*> tainted(is_same ? 0 : 1, &file); !tainted.empty();) {
    File* next = tainted.back();
    tainted.pop_back();
    if (std::exchange(next->is_same, false)) {
      append(tainted, next->referrers);
    }
  }
}

bool SameFiles::has(const DocumentPtr& document) {
  if (!is_possible_) {
    return false;
  }
  const File& file = meet(document->name);
  while (!unfollowed_.empty()) {
    File* next = unfollowed_.back();
    unfollowed_.pop_back();
    follow(*next);
  }
  if (!file.is_same || file.document != document) {
    return false;
  }
  if (!has_proven_) {
    note_loaded(old_root_);
    note_loaded(new_root_);
    has_proven_ = is_possible_;
  }
  return is_possible_;
}

bool SameFiles::have_same_messages(const openapi::Operation& before,
                                   const openapi::Operation& after) {
  const auto is_same = [this](const openapi::Part& old, const openapi::Part& now) {
    return old.value == now.value && has(now.document);
  };
  // The stand-in for a component has no method, and its source says nothing of what it holds.
  return !after.method.empty() && is_same(before.source, after.source) &&
         std::ranges::equal(before.parameters, after.parameters,
                            [&](const auto& old, const auto& now) {
                              return old.first == now.first &&
                                     is_same(old.second.source, now.second.source);
                            }) &&
         !has_unread(after.parameters) && !needs_comparing(after.body) &&
         !any_of(after.responses, [](const auto& entry) { return needs_comparing(*entry.second); });
}

}  // namespace semproof::contracts
