// Validation against Blaze, valijson and a bare parse, on SchemaStore's schemas and their valid
// examples.

#include <fmt/core.h>

#include <deque>
#include <map>
#include <stdexcept>

#include "gates/workspace/files.h"
#include "gates/workspace/process.h"
#include "tools/benchmarks/bench.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/reader.h"
#include "validator/document/writer.h"
#include "validator/evaluate/evaluate.h"
#include "validator/fast/screen.h"
#include "validator/schema/graph.h"

namespace semproof::bench {
namespace {

constexpr std::size_t kSchemas = 25;
constexpr std::size_t kStreamBytes = 50'000'000;
constexpr int kLoops = 1000;

struct Sample {
  std::string schema;
  std::size_t bytes = 0;
  std::vector<std::string> documents;

  [[nodiscard]] std::string lines() const { return join(documents, "\n") + "\n"; }
};

Command blaze(const Places& places, const Sample& sample, const std::string& file) {
  Command command{
      places.peers + "/@sourcemeta/jsonschema/build/github-releases/jsonschema-linux-x86_64",
      "validate", sample.schema, file, "--fast"};
  if (file.ends_with(".jsonl")) {
    command.emplace_back("--continue");
  }
  return command;
}

Command ours(const Places& places, const Sample& sample, const std::string& file, int jobs = 1) {
  return {
      places.semproof(), "validate", "--formats=ignore", fmt::format("--jobs={}", jobs), "--schema",
      sample.schema,     file};
}

/// The self-contained schemas that have valid examples, by size.
std::vector<Sample> all_samples(const Places& places) {
  const std::string store = places.corpora + "/schemastore/";
  std::map<std::string, std::vector<std::string>> documents;
  for (const Value& example : read_lines(store + "examples.jsonl")) {
    if (example["valid"].as_boolean() && !example["external_refs"].as_boolean()) {
      const Document document = load_document(store + std::string(example["file"].as_string()),
                                              {.repeated_keys = RepeatedKeys::kKeep});
      if (!document.has_repeated_keys) {
        documents[store + std::string(example["schema"].as_string())].push_back(
            to_json(document.root));
      }
    }
  }
  std::vector<Sample> samples = mapped(documents, [](const auto& entry) {
    return Sample{entry.first, read_file(entry.first).size(), entry.second};
  });
  std::stable_sort(samples.begin(), samples.end(), [](const Sample& left, const Sample& right) {
    return left.bytes < right.bytes;
  });
  return samples;
}

/// Leaves out what Blaze does not accept, and says so.
std::vector<Sample> agreed(const Places& places, std::vector<Sample> samples) {
  std::erase_if(samples, [&](const Sample& sample) {
    write_file_atomically("few.jsonl", sample.lines());
    const bool refused = cost_of(blaze(places, sample, "few.jsonl")).status != 0;
    if (refused) {
      fmt::print(stderr, "  left out, since Blaze refuses it: {}\n", file_name(sample.schema));
    }
    return refused;
  });
  return samples;
}

/// Evenly spread over the sizes of the schemas that have three examples or more.
std::vector<Sample> varied_samples(const Places& places) {
  std::vector<Sample> all = all_samples(places);
  std::erase_if(all, [](const Sample& sample) { return sample.documents.size() < 3; });
  all = agreed(places, std::move(all));
  std::vector<Sample> chosen(kSchemas);
  for (std::size_t index = 0; index < kSchemas; ++index) {
    chosen[index] = all.at(index * (all.size() - 1) / (kSchemas - 1));
  }
  return chosen;
}

double blaze_alone(const Places& places, const Sample& sample) {
  Command command = blaze(places, sample, "few.jsonl");
  command.insert(command.end(), {"--benchmark", "--loop", std::to_string(kLoops)});
  const std::string output = run_process(command).output;
  double microseconds = 0;
  for (const std::string_view line : split_lines(output)) {
    microseconds += std::stod(std::string(line.substr(line.find(": PASS ") + 7)));
  }
  return microseconds / 1e6;
}

double ours_alone(const Sample& sample) {
  schema::Graph graph;
  const schema::Node& root =
      graph.root(std::make_shared<const Document>(load_document(sample.schema)));
  fast::Screen screen(root, false);
  double seconds = 0;
  for (const std::string& text : sample.documents) {
    const std::string padded = text + std::string(fast::Parser::kPadding, ' ');
    fast::Parser parser;
    const fast::Tape* tape = parser.parse(std::string_view(padded).substr(0, text.size()));
    const Value value = parse_json(text);
    seconds += seconds_of([&] {
      for (int loop = 0; loop < kLoops; ++loop) {
        if ((tape == nullptr || screen.judge(*tape) != fast::Screening::kValid) &&
            evaluate::validate(root, value) != evaluate::Validity::kValid) {
          throw std::runtime_error("a valid example was refused by " + sample.schema);
        }
      }
    });
  }
  return seconds / kLoops;
}

/// Repeats the sample's documents in `many.jsonl`.
void write_stream(const Sample& sample) {
  const std::string lines = sample.lines();
  std::string stream;
  while (stream.size() < kStreamBytes) {
    stream += lines;
  }
  write_file_atomically("many.jsonl", stream);
}

void show(const Sample& sample, double ratio) {
  fmt::print(stderr, "  {:7.2f}  {} ({} kB)\n", ratio, file_name(sample.schema),
             sample.bytes / 1000);
}

}  // namespace

Rows measure_streams(const Places& places) {
  Row single{"JSONL, one thread: Blaze's time over ours", {}, 8};
  Row twin{"JSONL: our time on one thread over two", {}, 1.7};
  double peak = 0;
  for (const Sample& sample : varied_samples(places)) {
    write_stream(sample);
    const auto timed = [](const Command& command) { return [=] { return seconds_of(command); }; };
    const auto one = timed(ours(places, sample, "many.jsonl"));
    single.ratios.push_back(median(alternate(3, timed(blaze(places, sample, "many.jsonl")), one)));
    twin.ratios.push_back(median(alternate(7, one, timed(ours(places, sample, "many.jsonl", 2)))));
    peak = std::max(peak, peak_megabytes_of(ours(places, sample, "many.jsonl", 2)));
    show(sample, single.ratios.back());
  }
  twin.note = fmt::format("at most {:.0f} MB", peak);
  return {single, twin};
}

Rows measure_overhead(const Places& places) {
  Row row{"JSONL, one thread: our CPU time over simdjson's parse alone", {}, 2, true};
  for (const Sample& sample : varied_samples(places)) {
    write_stream(sample);
    const Command bare{places.source + "/build/benchmarks/semproof-bare-parse", "many.jsonl"};
    row.ratios.push_back(median(alternate(
        7, [&] { return cpu_seconds_of(ours(places, sample, "many.jsonl")); },
        [&] { return cpu_seconds_of(bare); })));
    show(sample, row.ratios.back());
  }
  return {row};
}

Rows measure_parsed(const Places& places) {
  Row against_blaze{"Parsed documents: Blaze's time over ours", {}, 1};
  Row against_valijson{"Parsed documents: valijson's time over ours", {}, 30};
  for (const Sample& sample : varied_samples(places)) {
    write_file_atomically("few.jsonl", sample.lines());
    const auto own = [&] { return ours_alone(sample); };
    against_blaze.ratios.push_back(
        median(alternate(3, [&] { return blaze_alone(places, sample); }, own)));
    show(sample, against_blaze.ratios.back());
    const auto peer = [&] { return valijson_seconds(read_file(sample.schema), sample.documents); };
    if (const double ratio = median(alternate(3, peer, own)); ratio > 0) {
      against_valijson.ratios.push_back(ratio);
    }
  }
  return {against_blaze, against_valijson};
}

Rows measure_cold(const Places& places) {
  Rows rows{{"One file, schemas of about 5 kB: Blaze's time over ours", {}, 1},
            {"One file, schemas over 200 kB: Blaze's time over ours", {}, 10}};
  const std::vector<Sample> examples = all_samples(places);
  const std::string folder = places.corpora + "/schemastore/schemas/json/";
  for (const std::string& name : list_files(folder)) {
    const Sample sample{folder + name, read_file(folder + name).size()};
    const bool is_large = sample.bytes > 200'000;
    if (!is_large && (sample.bytes < 4800 || sample.bytes > 5200)) {
      continue;
    }
    const Sample* example =
        first_of(examples, [&](const Sample& each) { return each.schema == sample.schema; });
    write_file_atomically("one.json", example != nullptr ? example->documents.front() : "{}");
    const Command peer = blaze(places, sample, "one.json");
    const Command own = ours(places, sample, "one.json");
    // Blaze says "invalid" with 2.
    const int status = cost_of(own).status;
    if (status > 1 || cost_of(peer).status != 2 * status) {
      fmt::print(stderr, "  left out, since one of the two gives no answer or another: {}\n", name);
      continue;
    }
    const double ratio = median(alternate(
        is_large ? 3 : 51, [&] { return seconds_of(peer, 2 * status); },
        [&] { return seconds_of(own, status); }));
    rows[is_large ? 1 : 0].ratios.push_back(ratio);
    show(sample, ratio);
  }
  return rows;
}

}  // namespace semproof::bench
