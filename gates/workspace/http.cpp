#include "gates/workspace/http.h"

#include <curl/curl.h>
#include <fmt/core.h>
#include <netinet/in.h>

#include <array>
#include <memory>
#include <span>

#include "gates/workspace/clock.h"
#include "gates/workspace/system.h"
#include "validator/base/file.h"
#include "validator/base/sequence.h"
#include "validator/base/shared_library.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"

namespace semproof {
namespace {

struct Libcurl {
  SharedLibrary library{{"libcurl.so.4", "libcurl-gnutls.so.4", "libcurl.4.dylib"}, "libcurl4"};
  SEMPROOF_IMPORT(library, curl_global_init);
  SEMPROOF_IMPORT(library, curl_easy_init);
  SEMPROOF_IMPORT(library, curl_easy_cleanup);
  SEMPROOF_IMPORT(library, curl_easy_reset);
  SEMPROOF_IMPORT(library, curl_easy_setopt);
  SEMPROOF_IMPORT(library, curl_easy_perform);
  SEMPROOF_IMPORT(library, curl_easy_strerror);
  SEMPROOF_IMPORT(library, curl_slist_append);
  SEMPROOF_IMPORT(library, curl_slist_free_all);
  CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
};

const Libcurl& libcurl() {
  static const Libcurl kApi;
  return kApi;
}

struct Transfer {
  HttpResponse response;
  std::size_t limit = 0;
  const curl_socket_t* socket = nullptr;
};

int on_socket(void* context, curl_socket_t socket, curlsocktype /*purpose*/) {
  *static_cast<curl_socket_t*>(context) = socket;
  return CURL_SOCKOPT_OK;
}

std::size_t on_body(char* data, std::size_t /*one*/, std::size_t size, void* context) {
  Transfer& transfer = *static_cast<Transfer*>(context);
  if (transfer.response.body.size() + size > transfer.limit) {
    transfer.response.failure = HttpResponse::Failure::kTooLarge;
    return 0;
  }
  transfer.response.body.append(data, size);
  return size;
}

std::size_t on_header(char* data, std::size_t /*one*/, std::size_t size, void* context) {
  Transfer& transfer = *static_cast<Transfer*>(context);
  HttpResponse& response = transfer.response;
  const std::string_view line = trim({data, size});
  if (line.empty()) {
    // A server that writes its headers and its body apart, as Python's does, holds the body back
    // until the headers are acknowledged. On a reused connection that would take 40 ms.
    os::acknowledge_now(*transfer.socket);
  } else if (line.starts_with("HTTP/") && contains(line, " ")) {
    const std::vector<std::string_view> parts = words(line);
    response.headers.clear();
    response.version = parts[0];
    response.status = static_cast<int>(parse_integer(parts[1]).value_or(0));
    response.status_text = join(std::span(parts).subspan(2), " ");
  } else if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
    response.headers.emplace_back(line.substr(0, colon), trim(line.substr(colon + 1)));
  }
  return size;
}

/// Nobody reads a body after a 204 or a 304, so it would be taken for the start of the next answer.
bool has_stray_body(const HttpResponse& response) {
  return (response.status == 204 || response.status == 304) &&
         any_of(response.headers, [](const auto& header) {
           return to_lower_ascii(header.first) == "content-length" && header.second != "0";
         });
}

void explain_failure(CURLcode code, const HttpRequest& request, std::string detail,
                     HttpResponse& response) {
  using Failure = HttpResponse::Failure;
  if (response.failure == Failure::kTooLarge) {
    response.cause = "the body is larger than " + describe_size(request.max_body_bytes);
  } else if (code == CURLE_OPERATION_TIMEDOUT) {
    response.failure = Failure::kTimeout;
    response.cause = fmt::format("timed out after {} s", request.time_limit_seconds);
  } else if (code == CURLE_COULDNT_CONNECT) {
    response.failure = Failure::kRefused;
    response.cause = "the connection was refused";
  } else {
    response.failure = Failure::kOther;
    response.cause = std::move(detail);
  }
}

}  // namespace

struct HttpConnection::State {
  curl_socket_t socket = CURL_SOCKET_BAD;
  std::unique_ptr<CURL, void (*)(CURL*)> handle{libcurl().curl_easy_init(),
                                                libcurl().curl_easy_cleanup};
};

HttpConnection::HttpConnection() : state_(std::make_unique<State>()) {}

HttpConnection::~HttpConnection() = default;

HttpResponse HttpConnection::send(const HttpRequest& request) {
  const Libcurl& api = libcurl();
  CURL* handle = state_->handle.get();
  const auto set = [&](CURLoption option, auto value) {
    (api.curl_easy_setopt)(handle, option, value);
  };
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(nullptr, api.curl_slist_free_all);
  const auto add_header = [&](const std::string& line) {
    headers.reset(api.curl_slist_append(headers.release(), line.c_str()));
  };
  for (const auto& [name, value] : request.headers) {
    if ((name + value).find_first_of("\r\n") != std::string::npos) {
      return {HttpResponse::Failure::kOther, "a header has a line break in it"};
    }
    add_header(value.empty() ? name + ";" : name + ": " + value);
  }
  // Without a value, these stop libcurl from adding headers of its own.
  add_header("Expect:");
  if (!any_of(request.headers,
              [](const auto& h) { return to_lower_ascii(h.first) == "content-type"; })) {
    add_header("Content-Type:");
  }

  Transfer transfer{.limit = request.max_body_bytes, .socket = &state_->socket};
  std::array<char, CURL_ERROR_SIZE> detail{};
  set(CURLOPT_URL, request.url.c_str());
  set(CURLOPT_PROTOCOLS_STR, "http,https");
  set(CURLOPT_REDIR_PROTOCOLS_STR, request.url.starts_with("https") ? "https" : "http,https");
  set(CURLOPT_FOLLOWLOCATION, request.max_redirects > 0 ? 1L : 0L);
  set(CURLOPT_MAXREDIRS, request.max_redirects);
  set(CURLOPT_TIMEOUT_MS, std::max(1L, static_cast<long>(request.time_limit_seconds * 1000)));
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_PATH_AS_IS, 1L);
  set(CURLOPT_ACCEPT_ENCODING, "");
  set(CURLOPT_HTTPHEADER, headers.get());
  set(CURLOPT_ERRORBUFFER, detail.data());
  set(CURLOPT_WRITEFUNCTION, on_body);
  set(CURLOPT_WRITEDATA, &transfer);
  set(CURLOPT_HEADERFUNCTION, on_header);
  set(CURLOPT_HEADERDATA, &transfer);
  set(CURLOPT_SOCKOPTFUNCTION, on_socket);
  set(CURLOPT_SOCKOPTDATA, &state_->socket);
  set(CURLOPT_CUSTOMREQUEST, request.method.c_str());
  if (!request.use_proxy) {
    set(CURLOPT_PROXY, "");
  }
  if (const char* bundle = std::getenv("CURL_CA_BUNDLE")) {
    set(CURLOPT_CAINFO, bundle);
  }
  if (request.method == "HEAD") {
    set(CURLOPT_NOBODY, 1L);
    set(CURLOPT_FORBID_REUSE, 1L);  // Some servers send the body all the same.
  } else if (!request.body.empty() || request.method.starts_with('P')) {
    set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body.size()));
    set(CURLOPT_POSTFIELDS, request.body.data());
  }

  const double start = monotonic_seconds();
  if (const CURLcode code = api.curl_easy_perform(handle); code != CURLE_OK) {
    explain_failure(code, request, detail[0] != 0 ? detail.data() : api.curl_easy_strerror(code),
                    transfer.response);
  }
  transfer.response.seconds = monotonic_seconds() - start;
  api.curl_easy_reset(handle);  // The options point into this frame; the connection stays.
  if (has_stray_body(transfer.response)) {
    state_ = std::make_unique<State>();
  }
  return std::move(transfer.response);
}

HttpResponse send_request(const HttpRequest& request) { return HttpConnection().send(request); }

}  // namespace semproof
