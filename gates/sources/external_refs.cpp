#include "gates/sources/external_refs.h"

#include <unordered_set>

#include "gates/workspace/files.h"
#include "gates/workspace/parallel.h"
#include "validator/base/sequence.h"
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

void add_ref(const std::string& folder, std::string_view reference, Links& links) {
  const auto [resource, fragment] = schema::split_fragment(reference);
  if (resource.empty()) {
    return;
  }
  const bool is_plain = !contains(resource, "%") && !contains(resource, ":") &&
                        !contains(resource, "?") && !contains(resource, "//");
  links.are_plain_paths = links.are_plain_paths && is_plain;
  links.refs.push_back({schema::is_remote(resource)
                            ? std::string(resource)
                            : normalise_path(join_path(folder, schema::percent_decode(resource))),
                        fragment.empty() || fragment == "/"});
}

void add_discriminator(const std::string& folder, const Value& discriminator, Links& links) {
  const auto add_target = [&](const Value& target) {
    if (target.as_string().find_first_of("./") != std::string_view::npos) {
      add_ref(folder, target.as_string(), links);
    } else if (target.is_string()) {
      links.are_plain_paths = false;  // It is the name of a component, if there is such a one.
    }
  };
  links.has_discriminator = true;
  for (const Member& entry : discriminator["mapping"].members()) {
    add_target(entry.value);
  }
  add_target(discriminator["defaultMapping"]);
}

void add_links(const std::string& folder, const Value& value, Links& links) {
  for (const Value& item : value.items()) {
    add_links(folder, item, links);
  }
  for (const Member& member : value.members()) {
    const std::string_view key = member.key;
    if (!member.value.is_string()) {
      if (key == "discriminator") {
        add_discriminator(folder, member.value, links);
      }
      add_links(folder, member.value, links);
    } else if (key.starts_with('$') && key != "$comment") {
      links.has_identifiers = links.has_identifiers || key != "$ref";
      if (key == "$ref" || key == "$dynamicRef") {
        add_ref(folder, member.value.as_string(), links);
      }
    }
  }
}

bool maps_to_other_files(std::string_view path, std::string_view text) {
  try {
    return contains(text, "discriminator") && contains(text, "mapping") &&
           !find_links(*parse_contract(std::string(text), std::string(path))).refs.empty();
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

Links find_links(const Document& document) {
  Links links;
  add_links(parent_path(document.name), document.root, links);
  return links;
}

std::vector<std::string> load_referenced(DocumentStore& documents, std::vector<std::string> paths,
                                         std::size_t jobs) {
  const std::unordered_set<std::string> given(paths.begin(), paths.end());
  std::unordered_set<std::string_view> reached;
  while (!paths.empty()) {
    documents.prefetch(paths);
    const auto links = parallel_map(paths.size(), jobs, [&](std::size_t index) {
      const DocumentPtr document = documents.load_if_readable(paths[index]);
      return document ? std::span(documents.links_of(document).refs)
                      : std::span<const ExternalRef>();
    });
    paths.clear();
    for (const std::span<const ExternalRef> some : links) {
      for (const ExternalRef& ref : some) {
        // What lies outside the tree is opened only by the resolver, which knows what is allowed.
        if (schema::is_remote(ref.target) || !is_within(ref.target, "")) {
          continue;
        }
        if (reached.insert(ref.target).second && !is_never_document(ref.target) &&
            !given.contains(ref.target)) {
          paths.push_back(ref.target);
        }
      }
    }
  }
  return mapped(reached, [](std::string_view path) { return std::string(path); });
}

}  // namespace semproof::sources
