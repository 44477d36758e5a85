#include "gates/sources/external_refs.h"

#include "gates/workspace/files.h"
#include "gates/workspace/parallel.h"
#include "validator/base/text.h"
#include "validator/document/encoding.h"
#include "validator/document/reader.h"
#include "validator/schema/uri.h"

namespace semproof::sources {
namespace {

/// `rest` starts at a `$`.
bool may_be_external_ref(std::string_view rest) {
  const std::string_view after = trim_start(rest.substr(1), "acdefimnrRy");
  const std::string_view name = rest.substr(0, rest.size() - after.size());
  if (after.starts_with("\\u")) {
    return true;
  }
  if (std::string_view value = rest; consume(value, "$schema")) {
    // A dialect of one's own is defined by another file.
    return !contains(trim_start(value, "\"': \t\r\n").substr(0, 24), "//json-schema.org");
  }
  if (name != "$ref" && name != "$dynamicRef") {
    return false;
  }
  const std::string_view value = trim_start(trim_start(after, "\"'"), ": \t\r\n");
  // A property of that name has a schema, not a string.
  return !value.starts_with('{') && !value.starts_with("\"#") && !value.starts_with("'#");
}

void add_ref(const std::string& file, std::string_view reference, std::vector<ExternalRef>& refs) {
  const auto [resource, fragment] = schema::split_fragment(reference);
  if (resource.empty()) {
    return;
  }
  refs.push_back(
      {schema::is_remote(resource)
           ? std::string(resource)
           : normalise_path(join_path(parent_path(file), schema::percent_decode(resource))),
       fragment.empty() || fragment == "/"});
}

void add_refs(const std::string& file, const Value& value, std::vector<ExternalRef>& refs) {
  for (const Value& item : value.items()) {
    add_refs(file, item, refs);
  }
  for (const Member& member : value.members()) {
    if (member.value.is_string()) {
      if (member.key == "$ref" || member.key == "$dynamicRef") {
        add_ref(file, member.value.as_string(), refs);
      }
      continue;
    }
    if (member.key == "discriminator") {
      for (const Member& entry : member.value["mapping"].members()) {
        // Without a dot or a slash, it is the name of a component.
        if (entry.value.as_string().find_first_of("./") != std::string_view::npos) {
          add_ref(file, entry.value.as_string(), refs);
        }
      }
    }
    add_refs(file, member.value, refs);
  }
}

bool maps_to_other_files(std::string_view path, std::string_view text) {
  try {
    return contains(text, "discriminator") && contains(text, "mapping") &&
           !external_refs(*parse_contract(std::string(text), std::string(path))).empty();
  } catch (const InputError&) {
    return true;
  }
}

}  // namespace

bool may_refer_to_other_files(std::string_view path, std::string_view text) {
  if (!is_plain_text(text) || contains(text, "\\u0024") || contains(text, "\\x24")) {
    return true;
  }
  // In JSON a key opens with a quote, which tells it from a mention in a description.
  const bool is_json = syntax_of(path) == Syntax::kJson;
  for (std::size_t at = text.find('$'); at != std::string_view::npos; at = text.find('$', at + 1)) {
    if ((!is_json || text.substr(0, at).ends_with('"')) && may_be_external_ref(text.substr(at))) {
      return true;
    }
  }
  return maps_to_other_files(path, text);
}

std::vector<ExternalRef> external_refs(const Document& document) {
  std::vector<ExternalRef> refs;
  add_refs(document.name, document.root, refs);
  return refs;
}

std::set<std::string> load_referenced(DocumentStore& documents, std::vector<std::string> paths,
                                      std::size_t jobs) {
  std::set<std::string> seen(paths.begin(), paths.end());
  std::set<std::string> reached;
  while (!paths.empty()) {
    documents.prefetch(paths);
    const auto refs = parallel_map(paths.size(), jobs, [&](std::size_t index) {
      const DocumentPtr document = documents.load_if_readable(paths[index]);
      return document ? external_refs(*document) : std::vector<ExternalRef>();
    });
    paths.clear();
    for (const std::vector<ExternalRef>& some : refs) {
      for (const ExternalRef& ref : some) {
        // What lies outside the tree is opened only by the resolver, which knows what is allowed.
        if (schema::is_remote(ref.target) || !is_within(ref.target, "")) {
          continue;
        }
        reached.insert(ref.target);
        if (!is_never_document(ref.target) && seen.insert(ref.target).second) {
          paths.push_back(ref.target);
        }
      }
    }
  }
  return reached;
}

}  // namespace semproof::sources
