#pragma once

// URI references (RFC 3986), as far as schemas need them.

#include <string>
#include <string_view>

namespace semproof::schema {

struct SplitUri {
  std::string_view resource;
  std::string_view fragment;  ///< Without the `#`; still percent-encoded.
};

SplitUri split_fragment(std::string_view uri);

/// "https" for `https://example.com`; empty for a relative reference.
std::string_view scheme_of(std::string_view uri);

/// Drops a leading `http://` or `https://`.
std::string_view without_web_scheme(std::string_view uri);

/// Resolves a reference that has no fragment. The base may be a relative path, in which case the
/// result keeps the `..` segments that climb out of it. Scheme and host come out in lower case.
std::string resolve_uri(std::string_view base, std::string_view reference);

/// A file's path as a relative reference.
std::string uri_from_path(std::string_view path);

/// A JSON Pointer as a URI fragment, without the `#`.
std::string fragment_from_pointer(std::string_view pointer);

/// A `%` that two hexadecimal digits do not follow stays as it is.
std::string percent_decode(std::string_view text);

/// Whether a URI is absolute and not a `file` one, as a web address is.
bool is_remote(std::string_view uri);

/// Whether a URI leads into `node_modules`.
bool is_installed(std::string_view uri);

}  // namespace semproof::schema
