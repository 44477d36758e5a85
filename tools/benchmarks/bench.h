#pragma once

#include <functional>
#include <string>
#include <vector>

#include "validator/document/value.h"

namespace semproof::bench {

using Command = std::vector<std::string>;

/// Where things are. The current folder is a scratch one.
struct Places {
  std::string source;
  std::string peers;  ///< A node_modules folder.
  std::string corpora;

  [[nodiscard]] std::string semproof() const { return source + "/build/bin/semproof"; }
};

/// One line of the results.
struct Row {
  std::string work;
  std::vector<double> ratios;  ///< One for each input, or for each round of a single input.
  double target = 1;
  bool is_ceiling = false;  ///< Whether the target is the most that the ratio may be.
  std::string note{};

  [[nodiscard]] double mean() const;
  [[nodiscard]] bool met() const { return is_ceiling ? mean() <= target : mean() >= target; }
};

using Rows = std::vector<Row>;

struct Cost {
  int status = 0;
  double seconds = 0;
  double cpu_seconds = 0;  ///< With that of its children.
  double own_cpu_seconds = 0;
};

/// Runs a program with its output dropped.
Cost cost_of(const Command& command);
/// The wall time of a program that must end with this status; throws if it does not.
double seconds_of(const Command& command, int status = 0);
double cpu_seconds_of(const Command& command, int status = 0);
double seconds_of(const std::function<void()>& work);
double peak_megabytes_of(Command command);
/// `slow` over `fast`, once for each round, with the two taking turns.
std::vector<double> alternate(int rounds, const std::function<double()>& slow,
                              const std::function<double()>& fast);
double median(std::vector<double> values);
std::vector<Value> read_lines(const std::string& path);
/// Runs a shell command that must succeed.
void shell(const std::string& line);

Rows measure_streams(const Places& places);
Rows measure_overhead(const Places& places);
Rows measure_launcher(const Places& places);
Rows measure_parsed(const Places& places);
Rows measure_cold(const Places& places);
Rows measure_pairs(const Places& places);
Rows measure_releases(const Places& places);
Rows measure_staged(const Places& places);
Rows measure_openapi(const Places& places);
Rows measure_typescript(const Places& places);
Rows measure_scaling(const Places& places);
Rows measure_growth(const Places& places);
Rows measure_many_files(const Places& places);
Rows measure_probe(const Places& places);

/// valijson's seconds for one pass over the parsed documents; 0 unless it finds them all valid.
double valijson_seconds(const std::string& schema, const std::vector<std::string>& documents);

std::string to_table(const Rows& rows);
std::string to_chart(const Rows& rows);

}  // namespace semproof::bench
