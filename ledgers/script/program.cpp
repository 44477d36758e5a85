#include "ledgers/script/program.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "validator/base/error.h"
#include "validator/document/encoding.h"

namespace semproof::script {
namespace {

constexpr int kMaxImportDepth = 100;

}  // namespace

Program::Program(Module first, ReadImport read_import) : read_import_(std::move(read_import)) {
  const Unit& unit = units_.emplace_back(Unit{std::move(first)});
  by_path_[unit.module.file] = &unit;
}

const Program::Unit& Program::unit_at(Position overall) const {
  return *std::prev(
      std::partition_point(std::next(units_.begin()), units_.end(),
                           [&](const Unit& unit) { return unit.lines_before < overall.line; }));
}

std::optional<Program::Target> Program::find_local(const Unit& unit, const std::string& name) {
  const Module& module = unit.module;
  if (const auto imported = module.imports.find(name); imported != module.imports.end()) {
    return follow(unit, imported->second);
  }
  if (const auto constant = module.constants.find(name); constant != module.constants.end()) {
    return Target{&unit, constant->second};
  }
  return std::nullopt;
}

std::optional<Program::Target> Program::find_export(const Unit& unit, const std::string& name) {
  if (depth_ == 0) {
    searched_.clear();
  }
  if (!searched_.emplace(&unit, name).second) {
    return std::nullopt;
  }
  if (depth_ == kMaxImportDepth) {
    throw LimitError({unit.module.file},
                     fmt::format("`{}` is passed on by more than {} files", name, kMaxImportDepth));
  }
  ++depth_;
  try {
    const std::optional<Target> target = search_exports(unit, name);
    --depth_;
    return target;
  } catch (const Error&) {
    --depth_;
    throw;
  }
}

std::optional<Program::Target> Program::search_exports(const Unit& unit, const std::string& name) {
  if (const auto own = unit.module.exports.find(name); own != unit.module.exports.end()) {
    const Binding& binding = own->second;
    return binding.specifier.empty() ? find_local(unit, binding.name) : follow(unit, binding);
  }
  for (const Binding& all : unit.module.exports_of_all) {
    // A package may not export a name that one of the other files does, so it can be passed over.
    if (name == "default" || import_candidates(unit.module.file, all.specifier).empty()) {
      continue;
    }
    if (const std::optional<Target> target = find_export(load(unit, all), name)) {
      return target;
    }
  }
  return std::nullopt;
}

Program::Target Program::follow(const Unit& unit, const Binding& binding) {
  const Unit& other = load(unit, binding);
  if (binding.name == Binding::kWholeModule) {
    return {&other};
  }
  if (const std::optional<Target> target = find_export(other, binding.name)) {
    return *target;
  }
  throw InputError({unit.module.file, binding.position},
                   fmt::format("{} exports no constant `{}`", other.module.file, binding.name));
}

const Program::Unit& Program::load(const Unit& importer, const Binding& binding) {
  const Location where{importer.module.file, binding.position};
  const std::vector<std::string> candidates = import_candidates(where.file, binding.specifier);
  if (candidates.empty() || !read_import_) {
    throw InputError(where,
                     fmt::format("the import of \"{}\" cannot be followed", binding.specifier),
                     candidates.empty() ? "only relative imports are; write the file's path"
                                        : "imports are not followed here; write the codes out");
  }
  for (const std::string& path : candidates) {
    if (!by_path_.contains(path)) {
      std::optional<std::string> bytes = read_import_(path);
      const Unit& last = units_.back();
      by_path_[path] = !bytes ? nullptr
                              : &units_.emplace_back(Unit{
                                    read_module(decode_text(*std::move(bytes), path), path),
                                    last.overall(last.module.tokens.back().position).line,
                                    &importer == &first() ? where.position : importer.imported_at});
    }
    if (const Unit* unit = by_path_.at(path)) {
      return *unit;
    }
  }
  throw InputError(where, fmt::format("the import of \"{}\" finds no file", binding.specifier),
                   "it would be " + candidates.front());
}

}  // namespace semproof::script
