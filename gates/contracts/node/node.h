#pragma once

// Runs the parts of semproof that need the TypeScript compiler. A child is the TypeScript in a
// kind's child/ folder, which `semproof_node_child` in cmake/node.cmake builds. Its main.ts reads a
// request from standard input and writes an answer to standard output, and its
// `import ts from "typescript"` gives the pinned compiler, never the user's.

#include <cstddef>
#include <string>
#include <string_view>

namespace semproof::node {

struct Limits {
  double seconds = 600;
  std::size_t heap_megabytes = 4096;
};

/// The child's standard output. Throws `NotMeasured`, with a remedy, if Node or the child is not
/// installed, or if the child fails or passes a limit.
std::string run_child(std::string_view child, std::string request, const Limits& limits = {});

/// Changes whenever the child's code or the compiler's version does, so it belongs in the key of
/// every cached answer. Starts no process. Throws `NotMeasured` if the child is not installed.
std::string child_digest(std::string_view child);

}  // namespace semproof::node
