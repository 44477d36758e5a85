#include "ledgers/openapi/api.h"

#include <array>

#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/pointer.h"

namespace semproof::openapi {
namespace {

template <typename Entry>
const std::pair<const std::string, Entry>* first_present(
    const std::map<std::string, Entry>& entries, const std::vector<std::string>& keys) {
  for (const std::string& key : keys) {
    if (const auto at = entries.find(key); at != entries.end()) {
      return &*at;
    }
  }
  return nullptr;
}

bool fits_segment(std::string_view pattern, std::string_view segment) {
  const std::size_t open = pattern.find('{');
  if (open == std::string_view::npos) {
    return pattern == segment;
  }
  const std::string_view ending = pattern.substr(pattern.rfind('}') + 1);
  return segment.size() > open + ending.size() && segment.starts_with(pattern.substr(0, open)) &&
         segment.ends_with(ending);
}

}  // namespace

Part Part::at(std::string_view key) const {
  const Value* found = get().find(key);
  return found == nullptr ? Part{} : Part{document, found, append_pointer(pointer, key)};
}

Part Part::at(std::size_t index) const {
  return {document, &get().items()[index], append_pointer(pointer, index)};
}

const Value& Part::get() const {
  static const Value kNull;
  return value == nullptr ? kNull : *value;
}

Location Part::location() const {
  return value == nullptr ? Location{} : Location{document->name, value->position(), pointer};
}

const Operation* Api::route(std::string_view method, std::string_view path) const {
  std::vector<std::string_view> paths{path};
  for (const std::string_view server : servers) {
    const std::size_t host = server.find("//");
    const std::size_t slash = host == std::string_view::npos ? 0 : server.find('/', host + 2);
    std::string_view base = server.substr(std::min(slash, server.size()));
    base.remove_suffix(base.ends_with('/') ? 1 : 0);
    if (!base.empty() && path.starts_with(base)) {
      paths.push_back(path.substr(base.size()));
    }
  }
  const Operation* best = nullptr;
  const auto variables = [](const Operation& each) {
    return std::count(each.path.begin(), each.path.end(), '{');
  };
  for (const auto& entry : operations) {
    const Operation& operation = entry.second;
    if (!operation.reversed && operation.method == method &&
        any_of(paths, [&](std::string_view each) { return fits_template(operation.path, each); }) &&
        (best == nullptr || variables(operation) < variables(*best))) {
      best = &operation;
    }
  }
  return best;
}

bool claims_to_be_api(const Value& root) {
  return any_of(std::array{"openapi", "swagger"},
                [&](const char* key) { return root[key].is_string() || root[key].is_number(); });
}

const std::pair<const std::string, Message>* response_for(const Operation& operation,
                                                          const std::string& status) {
  return first_present(operation.responses, {status, status.substr(0, 1) + "XX", "default"});
}

const std::pair<const std::string, Media>* media_for(const Message& message,
                                                     const std::string& type) {
  const std::string bare = type.substr(0, type.find(';'));
  return first_present(message.content, {type, bare, bare + ";charset=utf-8",
                                         bare.substr(0, bare.find('/')) + "/*", "*/*"});
}

bool fits_template(std::string_view pattern, std::string_view path) {
  const std::vector<std::string_view> expected = words(pattern, "/");
  const std::vector<std::string_view> given = words(path, "/");
  return std::equal(expected.begin(), expected.end(), given.begin(), given.end(), fits_segment);
}

}  // namespace semproof::openapi
