#pragma once

// semproof's public interface. Nothing outside this folder is promised to stay.
//
//     const auto schema = semproof::Schema::from_text(R"({"type": "integer"})");
//     const semproof::Result result = schema.validate("1.5");

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace semproof::inline v1 {

/// A schema cannot be read or is broken. `what()` gives the file, the position and the cause.
class SchemaError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One reason why a document is not valid.
struct Problem {
  std::string message;
  std::string pointer;  ///< A JSON Pointer into the document.
  unsigned line = 0;    ///< From 1.
  unsigned column = 0;  ///< From 1, in code points.
};

struct Result {
  enum class Status : std::uint8_t {
    kValid,
    kInvalid,      ///< Also for text that is not JSON.
    kNotMeasured,  ///< The answer depends on something that could not be judged.
  };
  Status status = Status::kNotMeasured;
  std::vector<Problem> problems;

  [[nodiscard]] bool valid() const { return status == Status::kValid; }
};

struct SchemaOptions {
  /// For a schema without `$schema`: "4", "6", "7", "2019-09" or "2020-12".
  std::string dialect = "2020-12";
  bool assert_formats = false;
  /// Where references are looked up: `DIR` by `$id`, or `URI=DIR` by prefix. Nothing is fetched.
  std::vector<std::string> resolve;
};

/// A compiled JSON Schema. Copies are cheap, and any number of threads may validate at once.
class Schema {
 public:
  /// Reads JSON or YAML, by the file's extension. Throws SchemaError.
  static Schema from_file(const std::string& path, const SchemaOptions& options = {});
  /// Reads JSON. Throws SchemaError.
  static Schema from_text(std::string_view json, const SchemaOptions& options = {});

  [[nodiscard]] Result validate(std::string_view json) const;

 private:
  struct State;
  explicit Schema(std::shared_ptr<const State> state);

  std::shared_ptr<const State> state_;
};

}  // namespace semproof::inline v1
