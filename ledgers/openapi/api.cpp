#include "ledgers/openapi/api.h"

#include <array>

#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"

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

Part Api::schemas() const {
  return is_swagger() ? root.at("definitions") : root.at("components").at("schemas");
}

const Operation* Api::route(std::string_view method, std::string_view path) const {
  const auto fits = [path](const Operation& operation) {
    return fits_template(operation.path, path) ||
           any_of(*operation.addresses, [&](const Address& address) {
             return !address.base.empty() && path.starts_with(address.base) &&
                    fits_template(operation.path, path.substr(address.base.size()));
           });
  };
  const Operation* best = nullptr;
  const auto vagueness = [](const Operation& each) {
    return std::pair(std::count(each.path.begin(), each.path.end(), '{'), each.method == "ANY");
  };
  for (const auto& entry : operations) {
    const Operation& operation = entry.second;
    if (operation.is_served() && (operation.method == method || operation.method == "ANY") &&
        fits(operation) && (best == nullptr || vagueness(operation) < vagueness(*best))) {
      best = &operation;
    }
  }
  return best;
}

bool claims_to_be_api(const Value& root) {
  return any_of(std::array{"openapi", "swagger"},
                [&](const char* key) { return root[key].is_string() || root[key].is_number(); });
}

bool is_reserved(const Parameter& parameter) {
  return parameter.place == "header" && holds(std::array{"accept", "content-type", "authorization"},
                                              to_lower_ascii(parameter.name));
}

const std::pair<const std::string, Response>* response_for(const Operation& operation,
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
