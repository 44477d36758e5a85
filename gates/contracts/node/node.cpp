#include "gates/contracts/node/node.h"

#include <fmt/core.h>

#include <cstdlib>
#include <optional>
#include <utility>

#include "gates/workspace/cache.h"
#include "gates/workspace/files.h"
#include "gates/workspace/process.h"
#include "validator/base/error.h"
#include "validator/base/hash.h"
#include "validator/base/text.h"

namespace semproof::node {
namespace {

/// The folder with the children and the compiler: share/semproof/node, beside the program's bin.
/// Under npm the compiler is a dependency, so the launcher says where the children can find it.
std::string home_of(std::string_view child) {
  const char* given = std::getenv("SEMPROOF_NODE_HOME");
  std::string home =
      given != nullptr ? given
                       : normalise_path(parent_path(own_executable()) + "/../share/semproof/node");
  if (!is_file(fmt::format("{}/{}/main.js", home, child))) {
    throw NotMeasured({}, fmt::format("the TypeScript compiler is not in {}", home),
                      "install semproof whole, with its share folder, or run tools/build");
  }
  return home;
}

/// The line of Node's output that says what went wrong, without the stack trace.
std::string_view complaint(std::string_view errors) {
  for (const std::string_view line : split_lines(errors)) {
    if (contains(line, "Error") && contains(line, ": ") && !line.starts_with(' ')) {
      return line;
    }
  }
  return trim(errors).substr(0, trim(errors).find('\n'));
}

NotMeasured failure(const ProcessResult& result, const Limits& limits) {
  if (result.timed_out) {
    return {{},
            fmt::format("the TypeScript compiler needed more than {} seconds", limits.seconds),
            "raise `typescript.seconds` in semproof.yaml"};
  }
  if (contains(result.errors, "heap out of memory")) {
    return {{},
            fmt::format("the TypeScript compiler needed more than {} MiB", limits.heap_megabytes),
            "raise `typescript.megabytes` in semproof.yaml"};
  }
  return {{},
          fmt::format("Node {}: {}", describe_ending(result), complaint(result.errors)),
          "check that `node --version` gives 18 or later"};
}

}  // namespace

std::string run_child(std::string_view child, std::string request, const Limits& limits) {
  const std::string home = home_of(child);
  const std::vector<std::string> arguments{
      "node", fmt::format("--max-old-space-size={}", limits.heap_megabytes),
      // The compiler allocates much that lives long, so V8's small nursery only copies it about.
      "--min-semi-space-size=64", "--max-semi-space-size=64", "--stack-size=4000",
      // Inlining its mutually recursive functions costs V8 more time than a run gets back.
      "--no-turbo-inlining", home + "/launcher/main.js", std::string(child),
      join_path(cache_folder("node-1"),
                fmt::format("{}-{}", child, sha256_hex(read_file(home + "/package.json"))))};
  // Yarn's Plug'n'Play sets NODE_OPTIONS to load a script of the repository's, which must not run.
  const ProcessOptions options{
      .environment = {{"NODE_OPTIONS", std::nullopt}, {"NODE_PATH", std::nullopt}},
      .input = std::move(request),
      .time_limit_seconds = limits.seconds};
  ProcessResult result;
  try {
    result = run_process(arguments, options);
  } catch (const NotMeasured& error) {
    throw NotMeasured({}, "TypeScript is read with Node, and " + error.cause(),
                      "install Node 18 or later, so that `node` is on the PATH");
  }
  if (!result.succeeded()) {
    throw failure(result, limits);
  }
  return std::move(result.output);
}

std::string child_digest(std::string_view child) {
  const std::string home = home_of(child);
  const std::string folder = join_path(home, child);
  std::string code = read_file(home + "/package.json");
  for (const std::string& file : list_files(folder)) {
    code += read_file(join_path(folder, file));
  }
  return sha256_hex(code);
}

}  // namespace semproof::node
