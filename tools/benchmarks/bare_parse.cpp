// The least that any program must do to read JSON Lines: no validation, no line numbers, and no
// look for repeated keys.

#include <simdjson.h>

#include <cstring>
#include <ctime>
#include <stdexcept>

#include "tools/benchmarks/bench.h"
#include "validator/document/byte_stream.h"

namespace semproof::bench {

double simdjson_cpu_seconds(const std::string& path) {
  constexpr std::size_t kPieceBytes = std::size_t{1} << 18U;  // As `validate` reads.
  const std::clock_t start = std::clock();
  ByteStream file = ByteStream::open(path, path);
  simdjson::dom::parser parser;
  std::string buffer;
  for (std::size_t held = 0, count = 1; count > 0;) {
    buffer.resize(std::max(buffer.size(), held + kPieceBytes + simdjson::SIMDJSON_PADDING));
    count = file.read(buffer.data() + held, kPieceBytes);
    std::string_view rest(buffer.data(), held + count);
    for (std::size_t end = rest.find('\n'); end != std::string_view::npos; end = rest.find('\n')) {
      if (parser.parse(rest.data(), end, false).error() != simdjson::SUCCESS) {
        throw std::runtime_error("simdjson refuses a line of " + path);
      }
      rest.remove_prefix(end + 1);
    }
    held = rest.size();
    std::memmove(buffer.data(), rest.data(), held);
  }
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

}  // namespace semproof::bench
