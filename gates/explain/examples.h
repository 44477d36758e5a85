#pragma once

// Each rule has one example in a file of examples/, under its id. `explain` shows it, and a test
// runs it:
//
//     value-refused:
//       before: {mode.json: '{"enum": ["merge", "replace"]}'}
//       after: {mode.json: '{"enum": ["merge"]}'}
//       run: semproof diff main:mode.json mode.json
//       at: mode.json:1
//
// `before` is committed to the branch main. `after` is laid over it on another branch, and null
// there deletes a file. Either may be left out. `run` is a shell script, in which the last
// `semproof` must report the rule `at` that file and line; `at` is only a file, or "", for a
// finding without one.

#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "schemas/embedded.h"

namespace semproof {

std::span<const EmbeddedFile> embedded_examples();

namespace explain {

struct ExampleFile {
  std::string path;
  std::optional<std::string> text;  ///< Nothing if it is deleted.
};

struct Example {
  std::string area;  ///< The name of the file that holds it, without its extension.
  std::vector<ExampleFile> before;
  std::vector<ExampleFile> after;
  std::string run;
  std::string at;
};

/// By rule id. Throws `InputError` if a rule has two.
std::map<std::string, Example, std::less<>> read_examples();

/// As `explain` shows it, without a final line break.
std::string to_text(const Example& example);

}  // namespace explain
}  // namespace semproof
