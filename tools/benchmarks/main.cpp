// semproof-bench SOURCE NODE_MODULES CORPORA [GROUP...], in a scratch folder. tools/bench calls it.

#include <fmt/core.h>

#include <exception>

#include "gates/workspace/files.h"
#include "tools/benchmarks/bench.h"
#include "validator/base/sequence.h"

int main(int count, char** arguments) try {
  using namespace semproof::bench;
  if (count < 4) {
    fmt::print(stderr, "run this through tools/bench\n");
    return 2;
  }
  const Places places{arguments[1], arguments[2], arguments[3]};
  const std::vector<std::string_view> wanted(arguments + 4, arguments + count);
  Rows rows;
  for (const auto& [group, measure] : {std::pair{"streams", &measure_streams},
                                       {"overhead", &measure_overhead},
                                       {"parsed", &measure_parsed},
                                       {"cold", &measure_cold},
                                       {"launcher", &measure_launcher},
                                       {"pairs", &measure_pairs},
                                       {"openapi", &measure_openapi},
                                       {"releases", &measure_releases},
                                       {"staged", &measure_staged},
                                       {"typescript", &measure_typescript},
                                       {"probe", &measure_probe},
                                       {"scaling", &measure_scaling},
                                       {"growth", &measure_growth},
                                       {"many-files", &measure_many_files}}) {
    if (wanted.empty() || semproof::holds(wanted, group)) {
      fmt::print(stderr, "{}\n", group);
      const Rows measured = measure(places);
      fmt::print(stderr, "{}", to_table(measured));
      semproof::append(rows, measured);
    }
  }
  fmt::print("{}", to_table(rows));
  semproof::write_file_atomically(places.source + "/build/performance.svg", to_chart(rows));
  return rows.empty() ? 2 : 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "semproof-bench: {}\n", error.what());
  return 1;
}
