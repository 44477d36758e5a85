#include "gates/sources/remote.h"

#include <cstdlib>

#include "gates/workspace/files.h"
#include "gates/workspace/http.h"
#include "validator/base/hash.h"
#include "validator/document/reader.h"

namespace semproof::sources {
namespace {

constexpr long kMaxRedirects = 5;

/// The last folder is the version of the cache's layout.
std::string cache_folder() {
  for (const auto& [variable, below] :
       {std::pair("SEMPROOF_CACHE", "schemas-1"), std::pair("XDG_CACHE_HOME", "semproof/schemas-1"),
        std::pair("HOME", ".cache/semproof/schemas-1")}) {
    if (const char* folder = std::getenv(variable); folder != nullptr && *folder != 0) {
      return join_path(folder, below);
    }
  }
  return ".semproof/schemas-1";
}

}  // namespace

std::shared_ptr<const Document> load_remote(const std::string& uri, bool fetch) {
  const std::string cached = join_path(cache_folder(), sha256_hex(uri));
  if (fetch) {
    const HttpResponse response = send_request({.url = uri,
                                                .headers = {{"User-Agent", "semproof"}},
                                                .max_redirects = kMaxRedirects,
                                                .use_proxy = true});
    if (response.failure == HttpResponse::Failure::kNone && response.status == 200) {
      auto document = std::make_shared<const Document>(read_document(response.body, uri));
      write_file_atomically(cached, response.body);
      return document;
    }
    if (!is_file(cached)) {
      throw NotMeasured({uri}, "cannot fetch the schema: " +
                                   (response.cause.empty()
                                        ? "the server answered " + std::to_string(response.status)
                                        : response.cause));
    }
  }
  return is_file(cached) ? std::make_shared<const Document>(read_document(read_file(cached), uri))
                         : nullptr;
}

}  // namespace semproof::sources
