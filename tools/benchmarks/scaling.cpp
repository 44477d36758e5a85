// What ten times the input costs.

#include <fmt/core.h>

#include "gates/workspace/files.h"
#include "tools/benchmarks/bench.h"

namespace semproof::bench {
namespace {

/// The pattern for each number below `count`, which stands in it as `{0}`.
std::string repeated(int count, std::string_view pattern, std::string_view separator = ",") {
  std::string text;
  for (int index = 0; index < count; ++index) {
    text.append(index == 0 ? "" : separator).append(fmt::format(fmt::runtime(pattern), index));
  }
  return text;
}

std::string write(int count, const std::string& name, const std::string& text) {
  std::string path = fmt::format("{}/{}", count, name);
  write_file_atomically(path, text);
  return path;
}

Command documents(int count) {
  return {"validate", "--schema",
          write(count, "item.json",
                R"({"properties": {"id": {"minimum": 0}, "sku": {"pattern": "^K\\d+$"}}})"),
          write(count, "items.jsonl", repeated(count, R"({{"id": {0}, "sku": "K{0}"}})", "\n"))};
}

Command invalid_stream(int count) {
  return {"validate", "--schema",
          write(count, "named.json", R"({"properties": {"name": {"type": "string"}}})"),
          write(count, "stream.yaml", repeated(count, "name: {0}\n", "---\n"))};
}

Command schemas(int count) {
  for (int index = 0; index < count; ++index) {
    for (const int side : {0, 1}) {
      write(count, fmt::format("side{}/{}.json", side, index),
            fmt::format(R"({{"type": "object", "properties": {{"p{}": {{"maximum": {}}}}}}})",
                        index, index + side));
    }
  }
  return {"diff", fmt::format("{}/side0", count), fmt::format("{}/side1", count)};
}

/// One property in ten changes.
Command properties(int count) {
  const auto schema = [&](const std::string& limit) {
    return R"({"type": "object", "properties": {)" +
           repeated(count / 10 * 9, R"("kept{0}": {{"maximum": {0}}})") + "," +
           repeated(count / 10, R"("changed{0}": {{"maximum": {0})" + limit + "}}") + "}}";
  };
  return {"diff", write(count, "narrow.json", schema("")), write(count, "wide.json", schema(".5"))};
}

Command seeds(int count) {
  return {"seed",
          "plan",
          "--env=dev",
          "--objects",
          write(count, "objects.json", R"([{"name": "depot", "fields": {"name": {"type": "text"}}},
            {"name": "van", "fields": {"name": {"type": "text"}, "depot": {"type": "lookup", "reference": "depot"}}}])"),
          write(count, "seeds.json",
                R"([{"object": "van", "records": [)" +
                    repeated(count / 2, R"({{"name": "v{0}", "depot": "d{0}"}})") +
                    R"(]}, {"object": "depot", "records": [)" +
                    repeated(count / 2, R"({{"name": "d{0}"}})") + "]}]")};
}

Command exchanges(int count) {
  const auto har = [&](const std::string& field) {
    return R"({"log": {"entries": [)" +
           repeated(
               count,
               R"({{"request": {{"method": "GET", "url": "http://localhost/vans/{0}"}}, "response": {{"status": 200,
             "content": {{"mimeType": "application/json", "text": "{{\"id\": {0})" +
                   field + "}}\"}}}}}}") +
           "]}}";
  };
  return {"behaviour", write(count, "old.har", har("")),
          write(count, "new.har", har(R"(, \"seats\": 2)"))};
}

}  // namespace

Rows measure_scaling(const Places& places) {
  Rows rows;
  for (const auto& [what, count, prepare, status] :
       {std::tuple{"documents", 500'000, &documents, 0},
        {"invalid YAML documents", 2000, &invalid_stream, 1},
        {"schemas", 500, &schemas, 0},
        {"properties", 2000, &properties, 0},
        {"seed records", 100'000, &seeds, 0},
        {"exchanges", 10'000, &exchanges, 0}}) {
    Command small = prepare(count);
    Command large = prepare(count * 10);
    small.insert(small.begin(), places.semproof());
    large.insert(large.begin(), places.semproof());
    rows.push_back(
        {fmt::format("{} {} over {}: time", count * 10, what, count),
         alternate(
             5, [&] { return seconds_of(large, status); },
             [&] { return seconds_of(small, status); }),
         12, true,
         fmt::format("memory {:.1f} times", peak_megabytes_of(large) / peak_megabytes_of(small))});
  }
  return rows;
}

}  // namespace semproof::bench
