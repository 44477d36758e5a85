#include "validator/schema/uri.h"

#include <algorithm>
#include <charconv>
#include <vector>

#include "validator/base/utf8.h"

#include "validator/base/text.h"

namespace semproof::schema {
namespace {

/// Each part keeps its delimiters, so that an empty one differs from an absent one.
struct Parts {
  std::string_view scheme;
  std::string_view authority;
  std::string_view path;
  std::string_view query;
};

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

std::string_view take(std::string_view& text, std::size_t count) {
  const std::string_view head = text.substr(0, count);
  text.remove_prefix(head.size());
  return head;
}

Parts split(std::string_view uri) {
  Parts parts;
  if (const std::string_view scheme = scheme_of(uri); !scheme.empty()) {
    parts.scheme = take(uri, scheme.size() + 1);
  }
  if (uri.starts_with("//")) {
    parts.authority = take(uri, uri.find_first_of("/?", 2));
  }
  parts.path = take(uri, uri.find('?'));
  parts.query = uri;
  return parts;
}

std::string remove_dot_segments(std::string_view path) {
  const bool rooted = path.starts_with('/');
  path.remove_prefix(rooted ? 1 : 0);
  std::vector<std::string_view> kept;
  for (bool last = false; !last;) {
    const std::string_view segment = take(path, path.find('/'));
    last = take(path, 1).empty();
    if (segment != "." && segment != "..") {
      kept.push_back(segment);
      continue;
    }
    if (segment == ".." && !kept.empty() && kept.back() != "..") {
      kept.pop_back();
    } else if (segment == ".." && !rooted) {
      kept.push_back(segment);
    }
    if (last) {
      kept.emplace_back();
    }
  }
  std::string result = rooted ? "/" : "";
  for (const std::string_view segment : kept) {
    result.append(segment).push_back('/');
  }
  result.pop_back();
  return result;
}

}  // namespace

SplitUri split_fragment(std::string_view uri) {
  const std::string_view resource = take(uri, uri.find('#'));
  take(uri, 1);
  return {resource, uri};
}

std::string_view scheme_of(std::string_view uri) {
  if (uri.empty() || !is_letter(uri.front())) {
    return {};
  }
  const auto* end = std::find_if_not(uri.begin(), uri.end(), [](char c) {
    return is_letter(c) || (c >= '0' && c <= '9') || c == '+' || c == '-' || c == '.';
  });
  return end != uri.end() && *end == ':' ? std::string_view(uri.begin(), end) : std::string_view();
}

std::string_view without_web_scheme(std::string_view uri) {
  for (const std::string_view prefix : {"http://", "https://"}) {
    if (uri.starts_with(prefix)) {
      return uri.substr(prefix.size());
    }
  }
  return uri;
}

std::string resolve_uri(std::string_view base, std::string_view reference) {
  const Parts from = split(base);
  Parts to = split(reference);
  std::string path(to.path);
  if (to.scheme.empty()) {
    to.scheme = from.scheme;
    if (to.authority.empty()) {
      to.authority = from.authority;
      if (path.empty()) {
        path = from.path;
        to.query = to.query.empty() ? from.query : to.query;
      } else if (!path.starts_with('/')) {
        const bool bare_host = !from.authority.empty() && from.path.empty();
        path.insert(0, bare_host ? "/" : from.path.substr(0, from.path.rfind('/') + 1));
      }
    }
  }
  return to_lower_ascii(to.scheme) + to_lower_ascii(to.authority) + remove_dot_segments(path) +
         std::string(to.query);
}

std::string uri_from_path(std::string_view path) {
  std::string single_slashes;
  for (const char c : path) {
    if (c != '/' || !single_slashes.ends_with('/')) {
      single_slashes += c;
    }
  }
  return remove_dot_segments(percent_encode(single_slashes, "-._~/!$&'()*+,;=@"));
}

std::string fragment_from_pointer(std::string_view pointer) {
  return percent_encode(pointer, "-._~/!$&'()*+,;=@:?");
}

std::string percent_decode(std::string_view text) {
  constexpr int kHexadecimal = 16;
  std::string result;
  result.reserve(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = 0;
    if (text[i] == '%' && i + 2 < text.size() &&
        std::from_chars(&text[i + 1], &text[i + 1] + 2, byte, kHexadecimal).ptr ==
            &text[i + 1] + 2) {
      result += static_cast<char>(byte);
      i += 2;
    } else {
      result += text[i];
    }
  }
  return result;
}

bool is_remote(std::string_view uri) {
  const std::string_view scheme = scheme_of(uri);
  return !scheme.empty() && scheme != "file";
}

bool is_installed(std::string_view uri) {
  return uri.find("node_modules/") != std::string_view::npos;
}

}  // namespace semproof::schema
