#include "gates/traffic/comparison/headers.h"
#include "ledgers/traffic/secrets.h"
#include "tools/fuzzers/target.h"

using namespace semproof;

namespace {

traffic::Exchange exchange_with(const std::string& name, const std::string& value) {
  return {.method = "GET",
          .target = "/orders",
          .request_headers = {{"cookie", value}},
          .status = 200,
          .headers = {{name, value}},
          .media_type = "text/plain",
          .response = traffic::Body::of("ok", "text/plain")};
}

std::size_t count_differences(const traffic::Exchange& before, const traffic::Exchange& after) {
  traffic::Identifiers old({before});
  traffic::Identifiers now({after});
  traffic::Noise::Counts counts;
  traffic::Noise noise(old, now, counts);
  noise.advance(before, after);
  const std::vector<std::string> keys;
  return traffic::compare_headers({before, after, noise, nullptr, keys}, {}).size();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return fuzzing::run(bytes, size, [](const std::string& text) {
    // A header's name, and its value in two answers: cookies, links, caching, challenges and so on.
    const auto [name, rest] = fuzzing::halves(text);
    const auto [old, now] = fuzzing::halves(rest);
    std::vector<traffic::Exchange> exchanges{exchange_with(name, old), exchange_with(name, now)};
    fuzzing::require(count_differences(exchanges[0], exchanges[0]) == 0);
    (void)count_differences(exchanges[0], exchanges[1]);
    traffic::redact_all(exchanges);
  });
}
