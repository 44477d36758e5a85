#include "ledgers/script/module.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "validator/base/text.h"

namespace semproof::script {
namespace {

using Type = Token::Type;

class Declarations {
 public:
  explicit Declarations(Module& module) : module_(module) {}

  void find() {
    for (std::size_t index = 0; index < module_.tokens.size(); ++index) {
      const Token& token = at(index);
      braces_ += static_cast<int>(token.is("{")) - static_cast<int>(token.is("}"));
      const bool has_name = at(index + 1).type == Type::kName;
      if (token.is("enum") && has_name) {
        declare(index, index);
      } else if ((token.is("const") || token.is("var")) && has_name) {
        read_constant(index);
      } else if (token.is("import") && braces_ == 0) {
        read_import(index + 1);
      } else if (token.is("export") && braces_ == 0) {
        read_export(index + 1);
      }
    }
  }

 private:
  [[nodiscard]] const Token& at(std::size_t index) const {
    return module_.tokens[std::min(index, module_.tokens.size() - 1)];
  }

  // A constant of the module wins over a local one of its name.
  void declare(std::size_t keyword, std::size_t value) {
    const Token& name = at(keyword + 1);
    if (braces_ == 0 || !module_.constants.contains(name.text)) {
      module_.constants[name.text] = value;
    }
    if (braces_ == 0) {
      module_.imports.erase(name.text);
    }
  }

  void read_constant(std::size_t keyword) {
    std::size_t equals = keyword + 2;
    if (at(equals).is(":")) {
      for (int depth = 0; at(equals).type != Type::kEnd && !at(equals).is("const") &&
                          (depth > 0 || (!at(equals).is("=") && !at(equals).is(";")));) {
        depth += nesting_of(at(equals++));
      }
    }
    if (at(equals).is("=")) {
      declare(keyword, equals + 1);
    }
  }

  /// Reads `{A, B as C}`, `* as D` or a default import's name, and moves past it.
  void read_clause(std::size_t& index, std::map<std::string, Binding>& names) const {
    if (at(index).is("*") && at(index + 1).is("as")) {
      names[at(index + 2).text] = {"", std::string(Binding::kWholeModule), at(index + 2).position};
      index += 3;
    } else if (at(index).type == Type::kName) {
      names[at(index).text] = {"", "default", at(index).position};
      ++index;
    } else if (at(index).is("{")) {
      for (++index; at(index).type == Type::kName; index += at(index + 1).is(",") ? 2 : 1) {
        if (at(index).is("type") && at(index + 1).type == Type::kName) {
          ++index;
        }
        const Token& theirs = at(index);
        index += at(index + 1).is("as") ? 2 : 0;
        names[at(index).text] = {"", theirs.text, theirs.position};
      }
      ++index;
    }
  }

  [[nodiscard]] std::string specifier_at(std::size_t index) const {
    return at(index).is("from") && at(index + 1).type == Type::kString ? at(index + 1).text : "";
  }

  void read_import(std::size_t index) {
    std::map<std::string, Binding> names;
    read_clause(index, names);
    if (at(index).is(",")) {
      read_clause(++index, names);
    }
    const std::string specifier = specifier_at(index);
    for (auto& [name, binding] : names) {
      if (!specifier.empty()) {
        binding.specifier = specifier;
        module_.imports[name] = std::move(binding);
      }
    }
  }

  void read_export(std::size_t index) {
    if (at(index).is("default")) {
      module_.constants["default"] = index + 1;
      module_.exports["default"] = {"", "default", at(index).position};
    } else if (at(index).is("*") && !specifier_at(index + 1).empty()) {
      module_.exports_of_all.push_back({specifier_at(index + 1), "", at(index).position});
    } else if (at(index).is("*") || at(index).is("{")) {
      std::map<std::string, Binding> names;
      read_clause(index, names);
      for (auto& [name, binding] : names) {
        binding.specifier = specifier_at(index);
        module_.exports[name] = std::move(binding);
      }
    } else {
      if (at(index).is("declare")) {
        ++index;
      }
      if (at(index).is("const") && at(index + 1).is("enum")) {
        ++index;
      }
      if (at(index).is("const") || at(index).is("var") || at(index).is("let") ||
          at(index).is("enum")) {
        module_.exports[at(index + 1).text] = {"", at(index + 1).text, at(index + 1).position};
      }
    }
  }

  Module& module_;
  int braces_ = 0;
};

}  // namespace

int nesting_of(const Token& token) {
  if (token.type != Type::kMark || token.text.size() != 1) {
    return 0;
  }
  return static_cast<int>(contains("([{<", token.text)) -
         static_cast<int>(contains(")]}>", token.text));
}

Module read_module(std::string_view source, std::string file) {
  Module module{std::move(file), tokenise(source)};
  if (module.file.ends_with(".json")) {
    module.constants["default"] = 0;
    module.exports["default"] = {"", "default", {}};
  } else {
    Declarations(module).find();
  }
  return module;
}

std::vector<std::string> import_candidates(std::string_view importer, std::string_view specifier) {
  if (specifier != "." && specifier != ".." && !specifier.starts_with("./") &&
      !specifier.starts_with("../")) {
    return {};
  }
  const std::filesystem::path path =
      (std::filesystem::path(importer).parent_path() / specifier).lexically_normal();
  const std::string extension = path.extension();
  std::vector<std::string> candidates;
  // An import names the file that the compiler will write: `./more.js` stands for `more.ts`.
  if (is_script_name(extension) && contains(extension, "js")) {
    const std::string typed = replace_all(extension, "js", "ts");
    for (const std::string& ending : {typed, typed + "x", ".d" + typed}) {
      if (is_script_name(ending)) {
        candidates.push_back(std::filesystem::path(path).replace_extension(ending));
      }
    }
  }
  if (is_script_name(extension) || extension == ".json") {
    candidates.push_back(path);
    return candidates;
  }
  constexpr std::array kEndings{".ts", ".tsx", ".d.ts", ".js", ".jsx"};
  const bool names_folder =
      !path.has_filename() || path.filename() == "." || path.filename() == "..";
  for (const std::filesystem::path& stem : {path, (path / "index").lexically_normal()}) {
    for (const char* ending : kEndings) {
      if (!names_folder || stem != path) {
        candidates.push_back(stem.string() + ending);
      }
    }
  }
  return candidates;
}

}  // namespace semproof::script
