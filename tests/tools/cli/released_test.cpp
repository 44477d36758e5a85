// What a release has promised: its commands, options, rule ids, exit statuses, report fields and
// fingerprints. Each tests/examples/released/*.txt lists those facts as that release's own program
// gave them, one a line, and today's program must still give every one.
//
// To add a release: SEMPROOF_PIN=path/to/its/semproof SEMPROOF_PIN_TO=NAME.txt tools_cli_test

#include <gtest/gtest.h>

#include <cstdlib>
#include <set>

#include "gates/workspace/files.h"
#include "tests/support/places.h"
#include "tests/support/sandbox.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/reader.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

std::string released_path(std::string_view name) {
  return join_path(source_path("tests/examples/released"), name);
}

class Observer {
 public:
  explicit Observer(std::string program) : program_(std::move(program)) {}

  std::set<std::string> observe() {
    const Sandbox box;
    for (const std::string& name : list_folder(parent_path(program_))) {
      facts_.insert("program " + name);
    }
    observe_commands(box);
    const Value rules = box.run({program_, "explain", "--format=json"}).json();
    for (const Value& rule : rules["subjects"].items()) {
      facts_.insert("rule " + std::string(rule["name"].as_string()));
    }
    const Value cases = parse_yaml(slurp(released_path("cases.yaml")));
    for (const Member& each : cases.members()) {
      observe_case(each.key, each.value);
    }
    return facts_;
  }

 private:
  /// The first column of a help page's tables: "changeset lint", "-j, --jobs N".
  static std::string_view term_of(std::string_view line) {
    if (!consume(line, "  ") || line.starts_with(' ')) {
      return "";
    }
    return line.substr(0, line.find("  "));
  }

  void observe_commands(const Sandbox& box) {
    const std::string overview = box.run({program_, "--help"}).out;
    for (const std::string_view line :
         split_lines(std::string_view(overview).substr(overview.find("\nCommands:")))) {
      if (const std::string command(term_of(line)); !command.empty()) {
        facts_.insert("command " + command);
        observe_options(command, box.run(line_for(command + " --help")).out);
      }
    }
  }

  void observe_options(const std::string& command, const std::string& help) {
    // A description goes on in lines that are indented further.
    std::vector<std::string> entries;
    for (const std::string_view line : split_lines(help)) {
      if (line.starts_with("   ") && !entries.empty()) {
        entries.back() +=
            (contains(entries.back().substr(2), "  ") ? " " : "  ") + std::string(trim(line));
      } else if (!term_of(line).empty()) {
        entries.emplace_back(line);
      }
    }
    for (const std::string& entry : entries) {
      const std::vector<std::string_view> terms = words(term_of(entry), ", ");
      const std::string_view argument = terms.back().starts_with('-') ? "" : " VALUE";
      for (const std::string_view option : terms) {
        if (!option.starts_with('-') || !terms.front().starts_with('-')) {
          continue;
        }
        const std::string fact = "option " + command + " " + std::string(option);
        facts_.insert(fact + std::string(argument));
        if (entry.ends_with(']')) {
          for (const std::string_view choice :
               words(std::string_view(entry).substr(entry.rfind('[')), "[], ")) {
            facts_.insert(fact + "=" + std::string(choice));
          }
        }
      }
    }
  }

  [[nodiscard]] std::vector<std::string> line_for(std::string_view text) const {
    std::vector<std::string> line{program_};
    for (const std::string_view word : words(text)) {
      line.emplace_back(word);
    }
    return line;
  }

  static void write_files(const Sandbox& box, const Value& files) {
    for (const Member& file : files.members()) {
      box.write(file.key, file.value.is_string() ? std::string(file.value.as_string())
                                                 : to_pretty_json(file.value));
    }
  }

  void observe_case(const std::string& name, const Value& test) {
    const Sandbox box;
    if (const std::string example(test["example"].as_string()); !example.empty()) {
      const std::string folder = source_path("tests/examples/" + example);
      is_folder(folder + "/base") ? box.open_example(example) : box.copy_from(folder);
    }
    write_files(box, test["files"]);
    if (test.find("then") != nullptr) {
      box.fork();
      write_files(box, test["then"]);
    }
    for (const std::string& text : strings_of(test["runs"])) {
      std::vector<std::string> line = line_for(text);
      line.insert(std::find(line.begin(), line.end(), "--"), "--format=json");
      const Outcome outcome = box.run(line);
      const std::string run = "run " + name + ", " + text + ": ";
      facts_.insert(run + "exit " + std::to_string(outcome.status));
      if (outcome.out.empty()) {
        continue;
      }
      const Value report = outcome.json();
      observe_fields("field " + std::string(report["command"].as_string()) + " ", report);
      for (const Value& finding : report["findings"].items()) {
        facts_.insert(run + std::string(finding["rule"].as_string()) + " " +
                      std::string(finding["fingerprint"].as_string()));
      }
    }
  }

  /// A witness is the user's own document, so its keys are no fields of the report.
  void observe_fields(const std::string& path, const Value& value) {
    if (path.ends_with("witness")) {
      facts_.insert(path);
    } else if (value.is_object()) {
      for (const Member& member : value.members()) {
        observe_fields(path + "." + member.key, member.value);
      }
    } else if (value.is_array()) {
      facts_.insert(path + " list");
      for (const Value& item : value.items()) {
        observe_fields(path + "[]", item);
      }
    } else if (!value.is_null()) {
      facts_.insert(path + (value.is_string()   ? " string"
                            : value.is_number() ? " number"
                                                : " flag"));
    }
  }

  std::string program_;
  std::set<std::string> facts_;
};

TEST(Released, EverythingThatAReleasePromisedStillHolds) {
  const char* program = std::getenv("SEMPROOF_PIN");
  const char* name = std::getenv("SEMPROOF_PIN_TO");
  if (program != nullptr && name != nullptr) {
    const std::string facts = join(Observer(absolute_path(program)).observe(), "\n") + "\n";
    ASSERT_TRUE(create_file_atomically(released_path(name), facts)) << name << " exists already";
  }
  const std::set<std::string> today = Observer(build_path("bin/semproof")).observe();
  std::size_t promises = 0;
  for (const std::string& file : list_folder(released_path(""))) {
    const std::string text = file.ends_with(".txt") ? slurp(released_path(file)) : "";
    for (const std::string_view fact : split_lines(text)) {
      ++promises;
      EXPECT_TRUE(today.contains(std::string(fact))) << file << " promises: " << fact;
    }
  }
  EXPECT_GT(promises, 1000U);
}

}  // namespace
}  // namespace semproof::testing
