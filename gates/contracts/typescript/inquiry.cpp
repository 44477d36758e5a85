#include "gates/contracts/typescript/inquiry.h"

#include "gates/config/config.h"
#include "gates/config/sections/typescript.h"
#include "gates/workspace/cache.h"
#include "gates/workspace/files.h"
#include "gates/workspace/system.h"
#include "validator/base/file.h"
#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::typescript {
namespace {

constexpr std::string_view kChild = "typescript";
/// Where the files are taken to lie if no folder on disk stands for the tree.
constexpr std::string_view kNowhere = "/semproof-package";

/// Other JSON counts only where source may import it.
bool is_needed(const std::string& path) {
  if (path.ends_with(".json")) {
    return is_tsconfig(path) || file_name(path) == "package.json" || contains(path, "src/");
  }
  return is_typescript(path) && !is_test(path);
}

/// Where the `extends` of a tsconfig lead, by a relative path or into a sibling package.
std::vector<std::string> bases_of(const FileTree& tree, const std::string& config,
                                  const std::vector<Layout>& layouts) {
  std::vector<std::string> names;
  try {
    const Document document = tree.load(
        config, {.syntax = Syntax::kJsonWithComments, .repeated_keys = RepeatedKeys::kKeep});
    names = strings_of(document.root["extends"]);
  } catch (const InputError&) {
    return {};  // The compiler takes what it can from such a file.
  }
  return mapped(names, [&](const std::string& name) {
    const Layout* sibling =
        first_of(layouts, [&](const Layout& one) { return name.starts_with(one.name + "/"); });
    const std::string path = sibling != nullptr
                                 ? join_path(sibling->folder, name.substr(sibling->name.size() + 1))
                                 : join_path(parent_path(config), name);
    return normalise_path(path) + (path.ends_with(".json") ? "" : ".json");
  });
}

/// The files of any name that the tsconfig files among `paths` extend, directly or not.
void add_extended(const FileTree& tree, const std::vector<Layout>& layouts,
                  std::vector<std::string>& paths) {
  std::vector<std::string> configs;
  std::ranges::copy_if(paths, std::back_inserter(configs), is_tsconfig);
  tree.prefetch(configs);
  for (std::size_t i = 0; i < configs.size(); ++i) {
    for (const std::string& base : bases_of(tree, configs[i], layouts)) {
      if (!holds(configs, base) && !is_needed(base) && tree.exists(base)) {
        configs.push_back(base);
        paths.push_back(base);
      }
    }
  }
}

Value to_value(const Layout& layout) {
  Value entries = Value::array();
  for (const Entry& entry : layout.entries) {
    entries.push_back(Value::object({{"specifier", text_value(entry.specifier)},
                                     {"file", text_value(entry.file)},
                                     {"required", Value::boolean(entry.is_required)}}));
  }
  return Value::object({{"name", text_value(layout.name)},
                        {"folder", text_value(layout.folder)},
                        {"entries", std::move(entries)},
                        {"peers", array_of(layout.peers)}});
}

/// Some of a tree's files.
struct Part {
  const FileTree& tree;
  std::vector<std::string> paths{};
};

class Request {
 public:
  Request(const Inquiry& inquiry, const contracts::Comparison& comparison)
      : before_{comparison.before.tree()}, after_{comparison.after.tree()}, common_{after_.tree} {
    const contracts::Options& options = comparison.options;
    value_.set("before", side(inquiry, inquiry.before, comparison.before, before_));
    value_.set("after", side(inquiry, inquiry.after, comparison.after, after_));
    value_.set("compare", array_of(inquiry.compared));
    if (options.is_role_stated) {
      value_.set("role", text_value(to_string(options.role)));
    }
    if (!inquiry.is_of_loose_files) {
      const auto is_unchanged = [&](const std::string& path) {
        return !comparison.changes.has(path);
      };
      std::ranges::copy_if(after_.paths, std::back_inserter(common_.paths), is_unchanged);
      std::erase_if(before_.paths, is_unchanged);
      std::erase_if(after_.paths, is_unchanged);
    }
  }

  /// Covers all that the answer depends on but the files that the child finds on disk.
  [[nodiscard]] std::string key() const {
    std::string text = node::child_digest(kChild) + to_json(value_);
    for (const Part* part : {&before_, &after_, &common_}) {
      for (const std::string& path : part->paths) {
        std::string id(part->tree.content_id(path));
        if (id.empty() && part == &common_) {
          id = before_.tree.content_id(path);
        }
        text.append(path).append(id.empty() ? sha256_hex(part->tree.read(path)) : id);
      }
      text += '\n';
    }
    return sha256_hex(text);
  }

  /// Files that are not on disk go into one file in `folder`, which is quicker than many.
  std::string text(TemporaryFolder& folder) {
    std::string pack;
    value_.find("before")->set("files", stored(before_, pack));
    value_.find("after")->set("files", stored(after_, pack));
    value_.set("common", stored(common_, pack));
    value_.set("pack", Value::string(folder.write("pack", pack)));
    return to_json(value_);
  }

 private:
  static Value side(const Inquiry& inquiry, const std::vector<Layout>& layouts,
                    const sources::Source& source, Part& part) {
    const std::string& installed = source.installed_folder();
    const bool is_on_disk = inquiry.is_of_loose_files && !source.tree().disk_path(".").empty();
    if (!is_on_disk) {
      std::ranges::copy_if(source.tree().list(), std::back_inserter(part.paths), is_needed);
      add_extended(source.tree(), layouts, part.paths);
    }
    // The real path, since pnpm keeps a package's dependencies beside where its link leads.
    return Value::object({{"root", text_value(installed.empty() ? kNowhere : real_path(installed))},
                          {"isOnDisk", Value::boolean(is_on_disk)},
                          {"packages", Value::array(mapped(layouts, to_value))}});
  }

  static Value stored(const Part& part, std::string& pack) {
    const std::vector<std::string> on_disk =
        mapped(part.paths, [&](const std::string& path) { return part.tree.disk_path(path); });
    if (holds(on_disk, "")) {
      part.tree.prefetch(part.paths);
    }
    Value files = Value::object();
    for (std::size_t i = 0; i < part.paths.size(); ++i) {
      if (!on_disk[i].empty()) {
        files.append(part.paths[i], Value::string(absolute_path(on_disk[i])));
        continue;
      }
      const std::string bytes = part.tree.read(part.paths[i]);
      files.append(part.paths[i],
                   Value::array({count_value(pack.size()), count_value(bytes.size())}));
      pack += bytes;
    }
    return files;
  }

  Part before_;
  Part after_;
  Part common_;
  Value value_;
};

/// Changes when one of these files or folders appears, goes or is written.
std::string stamp_of(const Value& paths) {
  std::string text;
  for (const std::string& path : strings_of(paths)) {
    text += os::stamp_of(path) + '\n';
  }
  return sha256_hex(text);
}

std::optional<Value> remembered(const std::string& file) {
  try {
    Value answer = parse_json(read_file(file));
    const bool is_fresh = answer["stamp"].as_string() == stamp_of(answer["consulted"]);
    return is_fresh ? std::optional(std::move(answer)) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// False if the cache cannot be written, which only costs time.
bool remember(const std::string& file, Value& answer) {
  try {
    answer.set("stamp", Value::string(stamp_of(answer["consulted"])));
    write_file_atomically(file, to_json(answer));
    return true;
  } catch (const InputError&) {
    return false;
  }
}

contracts::Runner runner_for(const contracts::Options& options) {
  contracts::Runner runner = options.runner;
  if (options.config != nullptr) {
    const auto& settings = options.config->get<TypeScriptSettings>();
    runner.limits.seconds = settings.seconds.value_or(runner.limits.seconds);
    runner.limits.heap_megabytes = settings.megabytes.value_or(runner.limits.heap_megabytes);
  }
  return runner;
}

}  // namespace

std::vector<PackageFacts> ask(const Inquiry& inquiry, const contracts::Comparison& comparison) {
  Request request(inquiry, comparison);
  const std::string file = join_path(cache_folder("typescript-1"), request.key() + ".json");
  std::optional<Value> answer = remembered(file);
  if (!answer) {
    TemporaryFolder folder;
    answer = parse_json(runner_for(comparison.options).run(kChild, request.text(folder)));
    remember(file, *answer);
  }
  return read_facts((*answer)["packages"]);
}

}  // namespace semproof::typescript
