#include "gates/sources/id_index.h"

#include <cstring>

#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/encoding.h"

namespace semproof::sources {
namespace {

/// `b.json` for `https://host/a/b.json#`, also where JSON spells each slash `\/`.
std::string_view ending_of(std::string_view id) {
  id = id.substr(0, id.find_first_of("#\"',}] \t\r\n"));
  return id.substr(id.rfind('/') + 1);
}

/// Where the next `id` is. `memmem` is several times faster here than `find`.
std::size_t find_id(std::string_view text, std::size_t from) {
  const void* found = memmem(text.data() + from, text.size() - from, "id", 2);
  return found == nullptr ? std::string_view::npos
                          : static_cast<std::size_t>(static_cast<const char*>(found) - text.data());
}

}  // namespace

IdIndex::IdIndex(const FileTree& tree, const std::vector<std::string>& paths) {
  tree.prefetch(paths);
  for (const std::string& path : paths) {
    try {
      add(path, tree.read(path));
    } catch (const Error&) {
      continue;
    }
  }
}

void IdIndex::add(const std::string& path, std::string_view text) {
  bool is_opaque = !is_plain_text(text) || contains(text, "\\u0024") || contains(text, "$self");
  for (std::size_t at = find_id(text, 0); !is_opaque && at != std::string_view::npos;
       at = find_id(text, at + 2)) {
    if (at > 0 && text[at - 1] != '$' && is_word_character(text[at - 1])) {
      continue;
    }
    std::string_view rest = trim_start(text.substr(at + 2), "\"' \t\r\n");
    if (!consume(rest, ":") && !consume(rest, "=")) {
      continue;
    }
    rest = trim_start(rest);
    // YAML can put a comment, a block, an anchor, an alias or a tag before the value.
    is_opaque = !rest.empty() && contains("#>|&*!", rest.substr(0, 1));
    const std::string_view ending = ending_of(trim_start(rest, "\"'"));
    is_opaque = is_opaque || contains(ending, "\\");
    std::vector<std::string>& paths = by_ending_[std::string(ending)];
    if (paths.empty() || paths.back() != path) {
      paths.push_back(path);
    }
  }
  if (is_opaque) {
    opaque_.push_back(path);
  }
}

std::vector<std::string> IdIndex::candidates(std::string_view id) const {
  std::vector<std::string> paths = opaque_;
  if (const auto found = by_ending_.find(ending_of(id)); found != by_ending_.end()) {
    append(paths, found->second);
  }
  sort_distinct(paths);
  return paths;
}

}  // namespace semproof::sources
