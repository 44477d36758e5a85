// Compiles a schema once, and validates each argument on a thread of its own.

#include <semproof/semproof.h>

#include <future>
#include <iostream>
#include <vector>

int main(int count, char** arguments) {
  try {
    const auto schema = semproof::Schema::from_text(R"({"required": ["sku"]})");
    std::vector<std::future<semproof::Result>> results;
    for (int index = 1; index < count; ++index) {
      results.push_back(
          std::async(std::launch::async, [=] { return schema.validate(arguments[index]); }));
    }
    for (auto& future : results) {
      const semproof::Result result = future.get();
      std::cout << (result.valid() ? "valid" : result.problems.front().message) << '\n';
    }
  } catch (const semproof::SchemaError& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
