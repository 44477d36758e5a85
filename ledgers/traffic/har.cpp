#include "ledgers/traffic/har.h"

#include <cmath>
#include <unordered_map>

#include "ledgers/traffic/base64.h"
#include "ledgers/traffic/moments.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/pointer.h"
#include "validator/document/writer.h"
#include "validator/evaluate/conformance.h"

namespace semproof::traffic {
namespace {

using State = Body::State;

Pairs read_headers(const Value& list) {
  return mapped(list.items(), [](const Value& header) {
    return std::pair(to_lower_ascii(header["name"].as_string()),
                     std::string(header["value"].as_string()));
  });
}

Body read_body(const Value& content, const std::string& media_type, const std::string& file) {
  std::optional<std::string> bytes = std::string(content["text"].as_string());
  if (content["encoding"].as_string() == "base64" || content["_encoding"].as_string() == "base64") {
    bytes = decode_base64(*bytes);
  }
  if (!bytes) {
    throw InputError({file, content["text"].position()},
                     "this body says that it is base64, and is not");
  }
  const bool is_short = content["size"].as_integer() > static_cast<std::int64_t>(bytes->size());
  Body body = Body::of(*std::move(bytes), media_type);
  if (is_short && (body.state == State::kEmpty || body.state == State::kMalformed)) {
    body.state = body.state == State::kEmpty ? State::kMissing : State::kTruncated;
  }
  return body;
}

/// Whether there was a body, and the tool did not keep it. A proxy writes size 0 and no text for
/// a body that it streamed.
bool is_left_out(const Value& response, const Exchange& exchange) {
  const Value& content = response["content"];
  const Value* text = content.find("text");
  if (text == nullptr && content["size"].as_integer(-1) != 0 && !exchange.media_type.empty()) {
    return true;
  }
  // Browsers never keep the body of a redirect, and no client reads it.
  if (exchange.response.state != State::kEmpty || exchange.status / 100 == 3) {
    return false;
  }
  const bool has_text = text != nullptr && text->is_string();
  if (const std::optional<std::int64_t> length =
          parse_integer(trim(header_value(exchange.headers, "content-length")))) {
    // Even nothing takes some bytes when it is compressed.
    constexpr std::int64_t kCompressedNothing = 32;
    const bool is_compressed = !header_value(exchange.headers, "content-encoding").empty();
    return *length > (has_text && is_compressed ? kCompressedNothing : 0);
  }
  return !has_text && (text != nullptr || response["bodySize"].as_integer() > 0 ||
                       !header_value(exchange.headers, "transfer-encoding").empty());
}

std::optional<std::int64_t> time_of(const Value& entry, const Pairs& headers) {
  std::optional<Moment> moment = parse_moment(entry["startedDateTime"].as_string());
  if (!moment) {
    moment = parse_moment(header_value(headers, "date"));
  }
  return moment ? std::optional(moment->milliseconds) : std::nullopt;
}

Exchange read_entry(const Value& entry, std::size_t index, const std::string& file) {
  const Value& request = entry["request"];
  const Value& response = entry["response"];
  Exchange exchange{
      .index = index,
      .location = {file, entry.position(), append_pointer("/log/entries", index)},
      .step = std::string(entry["comment"].as_string()),
      .method = std::string(request["method"].as_string()),
      .request_headers = read_headers(request["headers"]),
      .status = static_cast<int>(std::max<std::int64_t>(response["status"].as_integer(), 0)),
      .headers = read_headers(response["headers"])};
  std::tie(exchange.origin, exchange.target) = split_url(request["url"].as_string());
  const Value& posted = request["postData"];
  exchange.request = read_body(posted, media_type_of(posted["mimeType"].as_string()), file);
  if (exchange.request.state == State::kEmpty) {
    exchange.request = Body::of(join(mapped(posted["params"].items(),
                                            [](const Value& field) {
                                              return percent_encode(field["name"].as_string()) +
                                                     "=" +
                                                     percent_encode(field["value"].as_string());
                                            }),
                                     "&"),
                                "");
  }
  const Value& content = response["content"];
  const std::string declared = header_value(exchange.headers, "content-type");
  exchange.media_type =
      media_type_of(declared.empty() ? content["mimeType"].as_string() : declared);
  exchange.response = read_body(content, exchange.media_type, file);
  const bool may_have_body =
      exchange.method != "HEAD" && exchange.status != 204 && exchange.status != 304;
  if (!may_have_body && exchange.response.is_unknown()) {
    exchange.response = {};
  } else if (exchange.status == 0 || (may_have_body && is_left_out(response, exchange))) {
    exchange.response = {State::kMissing};
  }
  exchange.identity = entry["_identity"].as_string();
  exchange.sent_at = time_of(entry, exchange.headers);
  return exchange;
}

Value write_pairs(const Pairs& pairs) {
  return Value::array(mapped(pairs, [](const auto& pair) {
    return Value().set("name", Value::string(pair.first)).set("value", Value::string(pair.second));
  }));
}

Value write_body(const Body& body, const std::string& content_type, const char* encoding_key) {
  const std::string bytes = bytes_of(body);
  const bool is_binary = find_invalid_utf8(bytes) || body.state == State::kBinary;
  Value content;
  content.set("size", count_value(bytes.size()))
      .set("mimeType", Value::string(content_type))
      .set("text", Value::string(is_binary ? encode_base64(bytes) : bytes));
  return is_binary ? content.set(encoding_key, Value::string("base64")) : content;
}

Value write_entry(const Exchange& exchange, const Circumstances& around) {
  const auto message = [&](const Pairs& headers, const Body& body) {
    return Value()
        .set("httpVersion", Value::string(around.http_version))
        .set("cookies", Value::array())
        .set("headers", write_pairs(headers))
        .set("headersSize", Value::integer(-1))
        .set("bodySize", count_value(bytes_of(body).size()));
  };
  Value request = message(exchange.request_headers, exchange.request);
  request.set("method", Value::string(exchange.method))
      .set("url", Value::string(exchange.origin + exchange.target))
      .set("queryString", write_pairs(query_of(exchange.target)));
  if (exchange.request.state != State::kEmpty) {
    Value posted = write_body(exchange.request,
                              header_value(exchange.request_headers, "content-type"), "_encoding");
    posted.erase("size");
    request.set("postData", std::move(posted));
  }
  Value response = message(exchange.headers, exchange.response);
  response.set("status", Value::integer(exchange.status))
      .set("statusText", Value::string(around.status_text))
      .set("content", write_body(exchange.response, header_value(exchange.headers, "content-type"),
                                 "encoding"))
      .set("redirectURL", Value::string(header_value(exchange.headers, "location")));
  const Value time = Value::integer(std::llround(around.milliseconds));
  Value entry;
  entry.set("comment", Value::string(exchange.step))
      .set("startedDateTime", Value::string(around.started))
      .set("time", time)
      .set("request", std::move(request))
      .set("response", std::move(response))
      .set("cache", Value::object())
      .set("timings", Value()
                          .set("send", Value::integer(0))
                          .set("wait", time)
                          .set("receive", Value::integer(0)));
  if (!exchange.identity.empty()) {
    entry.set("_identity", Value::string(exchange.identity));
  }
  return entry;
}

}  // namespace

bool is_har(const Value& root) { return root["log"].find("entries") != nullptr; }

std::vector<Exchange> read_har(const Document& document) {
  require_conforms(document, "recording.schema.json");
  std::size_t index = 0;
  std::vector<Exchange> exchanges =
      mapped(document.root["log"]["entries"].items(),
             [&](const Value& entry) { return read_entry(entry, index++, document.name); });
  // A comment is free text. One that several entries have, such as "captured by proxy", names none.
  std::unordered_map<std::string, std::size_t> uses;
  for (const Exchange& exchange : exchanges) {
    ++uses[exchange.step];
  }
  for (Exchange& exchange : exchanges) {
    if (uses.at(exchange.step) > 1) {
      exchange.step.clear();
    }
  }
  return exchanges;
}

Exchange read_lone_response(const Document& document, std::size_t index) {
  const Value& root = document.root;
  const bool is_wrapped = root.find("body") != nullptr && root["status"].is_number();
  Exchange exchange{.index = index,
                    .location = {document.name, root.position(), is_wrapped ? "/body" : ""}};
  exchange.response = {State::kJson, is_wrapped ? root["body"] : root};
  if (is_wrapped) {
    exchange.status = static_cast<int>(root["status"].as_integer());
    exchange.method = root["method"].as_string();
    exchange.target = root["path"].as_string();
    exchange.request = {root.find("request") != nullptr ? State::kJson : State::kEmpty,
                        root["request"]};
  }
  return exchange;
}

Value write_har(const std::vector<Exchange>& exchanges,
                const std::vector<Circumstances>& circumstances, std::string_view creator_version) {
  Value log;
  log.set("version", Value::string("1.2"))
      .set("creator", Value()
                          .set("name", Value::string("semproof"))
                          .set("version", text_value(creator_version)))
      .set("entries", Value::array(mapped(exchanges, [&](const Exchange& each) {
             return write_entry(each, circumstances[each.index]);
           })));
  return Value().set("log", std::move(log));
}

std::string bytes_of(const Body& body) {
  return body.is_json() && body.bytes.empty() ? to_json(body.json) : body.bytes;
}

}  // namespace semproof::traffic
