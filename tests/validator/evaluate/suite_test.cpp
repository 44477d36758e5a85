#include <gtest/gtest.h>

#include <filesystem>
#include <set>

#include "tests/support/places.h"
#include "validator/document/reader.h"
#include "validator/document/writer.h"
#include "validator/evaluate/evaluate.h"
#include "validator/fast/screen.h"
#include "validator/schema/graph.h"

namespace semproof::testing {
namespace {

namespace fs = std::filesystem;
using evaluate::Validity;

struct Score {
  int total = 0;
  std::set<std::string> misses;
};

std::shared_ptr<const Document> load_remote(const schema::Request& request) {
  constexpr std::string_view kPrefix = "http://localhost:1234/";
  if (!request.uri.starts_with(kPrefix)) {
    return nullptr;
  }
  const std::string path = corpus_path("test-suite/remotes/" + request.uri.substr(kPrefix.size()));
  return fs::is_regular_file(path) ? std::make_shared<const Document>(load_document(path))
                                   : nullptr;
}

/// The exact verdict. The fast path must give the same one, or none.
bool is_right(const schema::Node& root, const Value& test, bool formats) {
  const bool valid = test["valid"].as_boolean();
  const std::string text = to_json(test["data"]);
  const std::string padded = text + std::string(fast::Parser::kPadding, ' ');
  fast::Parser parser;
  const fast::Tape* tape = parser.parse(std::string_view(padded).substr(0, text.size()));
  const Validity exact = evaluate::validate(root, test["data"], {.assert_formats = formats});
  if (tape != nullptr) {
    EXPECT_NE(fast::Screen(root, formats).judge(*tape),
              exact == Validity::kValid ? fast::Screening::kInvalid : fast::Screening::kValid)
        << test["description"].as_string();
  }
  return exact == (valid ? Validity::kValid : Validity::kInvalid);
}

void run_file(const fs::path& file, schema::Dialect dialect, bool formats, Score& score) {
  const Document groups = load_document(file);
  for (const Value& group : groups.root.items()) {
    schema::Graph graph({.dialect = dialect, .loader = load_remote});
    for (const Value& test : group["tests"].items()) {
      const std::string name = fs::relative(file, corpus_path("test-suite/tests")).string() + ": " +
                               std::string(test["description"].as_string());
      ++score.total;
      try {
        const schema::Node& root = graph.root(group["schema"], "schema.json");
        graph.verify(root);
        if (!is_right(root, test, formats)) {
          score.misses.insert(name);
        }
      } catch (const InputError& error) {
        score.misses.insert(name + ": " + error.what());
      }
    }
  }
}

Score run_suite(std::string_view part, bool formats) {
  using schema::Dialect;
  Score score;
  for (const auto& [draft, dialect] : {std::pair{"draft4", Dialect::kDraft4},
                                       {"draft6", Dialect::kDraft6},
                                       {"draft7", Dialect::kDraft7},
                                       {"draft2019-09", Dialect::k2019},
                                       {"draft2020-12", Dialect::k2020}}) {
    for (const auto& entry :
         fs::directory_iterator(fs::path(corpus_path("test-suite/tests")) / draft / part)) {
      if (entry.is_regular_file()) {
        run_file(entry.path(), dialect, formats, score);
      }
    }
  }
  return score;
}

TEST(OfficialSuite, EveryRequiredTestPasses) {
  SEMPROOF_NEEDS_CORPORA();
  const Score score = run_suite("", false);
  EXPECT_EQ(score.total, 4942);
  EXPECT_EQ(score.misses, std::set<std::string>{});
}

TEST(OfficialSuite, OptionalTestsPassButForTheListedOnes) {
  SEMPROOF_NEEDS_CORPORA();
  const Score score = run_suite("optional", false);
  EXPECT_EQ(score.total, 644);
  // Draft 7 lets a validator decode `contentEncoding` and `contentMediaType`. Here they annotate,
  // as they must in later drafts.
  const std::string file = "draft7/optional/content.json: ";
  EXPECT_EQ(score.misses, (std::set{file + "a validly-encoded invalid JSON document",
                                    file + "an invalid JSON document",
                                    file + "an invalid base64 string (% is not a valid character)",
                                    file + "an invalid base64 string that is valid JSON"}));
}

TEST(OfficialSuite, FormatTestsPass) {
  SEMPROOF_NEEDS_CORPORA();
  const Score score = run_suite("optional/format", true);
  EXPECT_EQ(score.total, 2741);
  EXPECT_EQ(score.misses, std::set<std::string>{});
}

}  // namespace
}  // namespace semproof::testing
