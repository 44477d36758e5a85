#include "validator/schema/graph.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "validator/base/error.h"
#include "validator/document/writer.h"
#include "validator/schema/store.h"
#include "validator/schema/verify.h"

namespace semproof::schema {
namespace {

const Node& node_at(Store& store, Resource& top, std::string_view pointer) {
  const Resolution found = store.catalog().follow_pointer(top, pointer);
  if (found.target.value == nullptr) {
    throw InputError({.file = top.source->file},
                     fmt::format("no schema at {}: {}", quote(pointer), found.problem),
                     found.remedy);
  }
  return *store.referenced(nullptr, found);
}

const Node& node_named(Store& store, Resource* from, std::string_view reference) {
  const Resolution found = store.catalog().resolve(from, reference);
  if (found.target.value == nullptr) {
    throw InputError({}, fmt::format("no schema at {}: {}", reference, found.problem),
                     found.remedy);
  }
  return *store.referenced(nullptr, found);
}

}  // namespace

Graph::Graph(Options options) : store_(std::make_unique<Store>(std::move(options))) {}
Graph::Graph(Graph&& other) noexcept = default;
Graph& Graph::operator=(Graph&& other) noexcept = default;
Graph::~Graph() = default;

const Node& Graph::root(const Value& document, std::string_view file, std::string_view pointer) {
  const auto held = store_->lock();
  return node_at(*store_, store_->catalog().add(document, file, nullptr), pointer);
}

const Node& Graph::root(std::shared_ptr<const Document> document, std::string_view pointer) {
  const auto held = store_->lock();
  const Document& borrowed = *document;
  return node_at(*store_, store_->catalog().add(borrowed.root, borrowed.name, std::move(document)),
                 pointer);
}

const Node& Graph::resolve(std::string_view reference) {
  const auto held = store_->lock();
  return node_named(*store_, nullptr, reference);
}

const Node& Graph::resolve(const Node& from, std::string_view reference) {
  const auto held = store_->lock();
  return node_named(*store_, &Store::resource_of(from), reference);
}

void Graph::verify(const Node& root, std::optional<InputError>* endless) {
  std::vector<Warning> warnings = verify_reachable(root, endless);
  const auto held = store_->lock();
  for (Warning& warning : warnings) {
    store_->catalog().warn(std::move(warning));
  }
}

std::vector<Warning> Graph::warnings() const {
  const auto held = store_->lock();
  std::vector<Warning> warnings = store_->catalog().warnings();
  const auto key = [](const Warning& warning) {
    return std::tie(warning.location, warning.message);
  };
  std::sort(warnings.begin(), warnings.end(),
            [&](const Warning& a, const Warning& b) { return key(a) < key(b); });
  warnings.erase(std::unique(warnings.begin(), warnings.end(),
                             [&](const Warning& a, const Warning& b) { return key(a) == key(b); }),
                 warnings.end());
  return warnings;
}

}  // namespace semproof::schema
