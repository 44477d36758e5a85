#include "gates/docs_drift/anchors.h"

#include "gates/docs_drift/api_names.h"
#include "gates/sources/contract_file.h"
#include "ledgers/script/tokens.h"
#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/encoding.h"

namespace semproof::docs_drift {
namespace {

using script::Token;

/// For each name with its kind, a digest of all that is said about it.
using Names = std::map<std::pair<std::string, std::string>, std::uint64_t>;

bool is_code(std::string_view text) {
  return text.size() > 3 && text[0] >= 'A' && text[0] <= 'Z' &&
         all_of(text, [](char c) { return is_word_character(c) && (c < 'a' || c > 'z'); });
}

bool is_route(std::string_view text) {
  return text.size() > 2 && text[0] == '/' && is_word_character(text[1]) && !contains(text, " ");
}

void collect_text(std::string_view text, std::uint64_t digest, Names& names) {
  const std::vector<std::string_view> parts = words(text);
  if (is_code(text) || is_route(text)) {
    names[{std::string(text), is_code(text) ? "error code" : "route"}] += digest;
  } else if (parts.size() == 2 && parts[1].starts_with('(') && parts[1].ends_with(')')) {
    names[{std::string(parts[0]), "export"}] += digest;
  } else if (!parts.empty() && contains(parts[0], "/") && contains(parts[0], ":") &&
             !contains(parts[0], "//")) {
    names[{std::string(parts[0].substr(parts[0].rfind(':') + 1)), "schema key"}] +=
        hash_bytes(text);
  }
}

void collect(const Value& value, std::string_view key, Names& names) {
  collect_text(value.as_string(), 1, names);
  collect_text(value["code"].as_string(), value["code"].is_string() ? value.hash() : 0, names);
  for (const Value& item : value.items()) {
    if (key == "required" && item.is_string()) {
      ++names[{std::string(item.as_string()), "schema key"}];
    } else if (key == "parameters" && item["name"].is_string()) {
      names[{std::string(item["name"].as_string()), "schema key"}] += item.hash();
    }
    collect(item, "", names);
  }
  for (const Member& member : value.members()) {
    if (key == "properties" || key == "$defs" || key == "definitions" || key == "schemas") {
      // A key is not touched by what happens to the keys below it.
      Value own = Value::object();
      for (const Member& keyword :
           key == "properties" ? member.value.members() : std::span<const Member>()) {
        own.append(keyword.key, keyword.key == "properties" ? Value() : keyword.value);
      }
      names[{member.key, "schema key"}] += own.hash();
    } else if (key == "paths") {
      collect_text(member.key, member.value.hash(), names);
    }
    collect(member.value, key == "properties" ? "" : std::string_view(member.key), names);
  }
}

void collect(const std::vector<Token>& tokens, Names& names) {
  const std::vector<std::string_view> declarers =
      words("const let var function class interface type enum");
  std::uint64_t* symbol = nullptr;
  int depth = 0;
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    const Token& token = tokens[at];
    if (depth == 0 && token.type == Token::Type::kName && holds(declarers, token.text) &&
        tokens[at + 1].type == Token::Type::kName) {
      symbol = &names[{tokens[at + 1].text, "symbol"}];
    } else if (depth == 0 && (token.is("export") || token.is("import"))) {
      symbol = nullptr;
    } else if (symbol == nullptr && depth == 1 && token.type == Token::Type::kName &&
               !tokens[at + 1].is("as") && !token.is("as")) {
      names[{token.text, "export"}] = 1;
    }
    if (token.type == Token::Type::kString) {
      collect_text(token.text, 1, names);
    }
    depth += static_cast<int>(token.is("{") || token.is("(")) -
             static_cast<int>(token.is("}") || token.is(")"));
    if (symbol != nullptr) {
      *symbol = hash_combine(*symbol, hash_bytes(token.text));
    }
  }
}

Names names_in(const FileTree& tree, const std::string& path) {
  Names names;
  if (tree.exists(path) && script::is_script_name(path)) {
    collect(script::tokenise(decode_text(tree.read(path), path)), names);
  } else if (tree.exists(path)) {
    collect(tree.load(path, {.allow_comments = true, .repeated_keys = RepeatedKeys::kKeep}).root,
            "", names);
  }
  return names;
}

bool is_distinctive(std::string_view name) {
  return name.size() > 2 && !all_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
}

}  // namespace

Anchors find_anchors(const Branch& branch) {
  Anchors anchors;
  for (const ChangedPath& change : branch.changes) {
    const std::string& path = change.path;
    if (path.ends_with(".md") || path.ends_with(".mdx")) {
      continue;
    }
    std::vector<Names::value_type> touched;
    try {
      if (!script::is_script_name(path) && !sources::has_document_name(path)) {
        throw InputError({path}, "this is in no language that is read");
      }
      const Names before =
          names_in(*branch.before, change.old_path.empty() ? path : change.old_path);
      const Names after = names_in(*branch.after, path);
      std::set_symmetric_difference(before.begin(), before.end(), after.begin(), after.end(),
                                    std::back_inserter(touched));
    } catch (const InputError&) {
      anchors.unread.push_back(path);
    }
    for (const auto& [name, digest] : touched) {
      if (is_distinctive(name.first)) {
        anchors.by_name.emplace(name.first, Anchor{name.second, path});
      }
    }
  }
  ApiNames api = changed_api_names(branch);
  for (const ApiName& one : api.names) {
    if (is_distinctive(one.name)) {
      anchors.by_name.emplace(one.name, Anchor{one.is_member ? "member" : "export", one.file});
    }
  }
  anchors.gaps = std::move(api.gaps);
  return anchors;
}

}  // namespace semproof::docs_drift
