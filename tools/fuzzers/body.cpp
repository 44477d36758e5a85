#include "ledgers/traffic/identifiers.h"
#include "ledgers/traffic/moments.h"
#include "ledgers/traffic/tables.h"
#include "tools/fuzzers/target.h"

using namespace semproof;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return fuzzing::run_on_bytes(bytes, size, [](const std::string& text) {
    // A media type and an answer's bytes: CSV, NDJSON, events, multipart, or text with times and
    // ids.
    const auto [type, body] = fuzzing::halves(text);
    const traffic::Exchange exchange{.media_type = type, .response = traffic::Body::of(body, type)};
    if (const std::optional<Value> records = traffic::read_records(exchange)) {
      fuzzing::require(records->is_array());
    }
    if (const std::optional<traffic::Table> table = traffic::read_table(exchange)) {
      for (const std::vector<std::string>& row : table->rows) {
        fuzzing::require(row.size() == table->columns.size());
      }
    }
    if (const std::optional<traffic::Moment> moment = traffic::leading_moment(body)) {
      fuzzing::require(moment->length <= body.size());
    }
    (void)traffic::parse_moment(body);
    (void)traffic::Identifiers({exchange}).abstract(traffic::without_boundary(body));
  });
}
