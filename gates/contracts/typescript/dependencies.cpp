#include "gates/contracts/typescript/dependencies.h"

#include "gates/workspace/files.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::typescript {
namespace {

/// Whether a line has the name where an export's type would come from.
bool shows_name(std::string_view line, std::string_view name) {
  for (std::size_t at = line.find(name); at != std::string_view::npos;
       at = line.find(name, at + 1)) {
    const std::string_view before = line.substr(0, at);
    const std::string_view after = line.substr(at + name.size());
    const bool is_word = (before.empty() || !is_word_character(before.back())) &&
                         (after.empty() || !is_word_character(after.front()));
    const bool is_in_body = contains(before, ") {") || contains(before, "return ");
    const bool is_annotation =
        before.ends_with(": ") && !contains(before, "const ") && !contains(after, "(");
    if (is_word && !is_in_body && (line.starts_with("export ") || is_annotation)) {
      return true;
    }
  }
  return false;
}

bool shows(std::string_view text, const std::string& dependency) {
  for (const std::string_view quote : {"from \"", "from '"}) {
    const std::string from = std::string(quote) + dependency;
    for (std::size_t at = text.find(from); at != std::string_view::npos;
         at = text.find(from, at + 1)) {
      const std::size_t import = text.rfind("import ", at);
      const std::size_t exported = text.rfind("export ", at);
      if (text.find_first_of("\"'/", at + from.size()) != at + from.size()) {
        continue;
      }
      if (import == std::string_view::npos ||
          (exported != std::string_view::npos && exported > import)) {
        return true;
      }
      const std::vector<std::string_view> lines = split_lines(text.substr(at));
      for (const std::string_view name :
           words(text.substr(import + 7, at - import - 7), " \t\r\n{},*")) {
        if (name != "type" && name != "as" &&
            any_of(lines, [name](std::string_view line) { return shows_name(line, name); })) {
          return true;
        }
      }
    }
  }
  return false;
}

}  // namespace

std::vector<std::string> changed_shown_dependencies(const FileTree& tree, const Layout& layout,
                                                    const sources::DependencyChanges& changes) {
  const Document package =
      tree.load(join_path(layout.folder, "package.json"), {.repeated_keys = RepeatedKeys::kKeep});
  std::vector<std::string> unseen;
  for (const std::string_view field : {"dependencies", "peerDependencies"}) {
    for (const Member& dependency : package.root[field].members()) {
      if (changes.names.contains(dependency.key)) {
        unseen.push_back(dependency.key);
      }
    }
  }
  std::vector<std::string> shown;
  for (const std::string& path : unseen.empty() ? unseen : tree.list_below(layout.folder)) {
    if (is_typescript(path) && !is_test(path) && !unseen.empty()) {
      const std::string text = tree.read(path);
      std::erase_if(unseen, [&](const std::string& name) {
        const bool is_shown = shows(text, name);
        if (is_shown) {
          shown.push_back(name);
        }
        return is_shown;
      });
    }
  }
  sort_distinct(shown);
  return shown;
}

}  // namespace semproof::typescript
