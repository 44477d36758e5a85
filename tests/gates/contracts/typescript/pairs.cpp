#include "tests/gates/contracts/typescript/pairs.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/support/places.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::testing {

std::string Judgement::level() const {
  if (change["breaking"].is_null()) {
    return "unknown";
  }
  return std::string(change["level"].as_string() == "none" ? "patch" : change["level"].as_string());
}

std::set<std::string> Judgement::summary() const {
  std::set<std::string> lines;
  for (const Value& finding : findings) {
    lines.emplace(
        trim(fmt::format("{} {}", finding["rule"].as_string(), finding["member"].as_string())));
  }
  return lines;
}

Pairs::Pairs() {
  for (const std::string side : {"before", "after"}) {
    sandbox_.write(side + "/package.json", R"({"private": true, "workspaces": ["packages/*"]})");
  }
}

void Pairs::add(const std::string& name, const Files& before, const Files& after) {
  for (auto [side, files] : {std::pair("before", before), std::pair("after", after)}) {
    const std::string types = files.contains("index.ts") ? "index.ts" : "index.d.ts";
    files.try_emplace("package.json", fmt::format(R"({{"type": "module", "types": "{}"}})", types));
    files["package.json"] = to_json(json(files["package.json"]).set("name", text_value(name)));
    for (const auto& [path, text] : files) {
      sandbox_.write(fmt::format("{}/packages/{}/{}", side, name, path), text);
      sandbox_.write(fmt::format("installed-{}/node_modules/{}/{}", side, name, path), text);
    }
  }
}

Judgements Pairs::run(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), {"diff", "--kind", "typescript"});
  const Value report = sandbox_.report(std::move(arguments)).json();
  Judgements judgements;
  for (const Value& subject : report["subjects"].items()) {
    judgements[std::string(subject["name"].as_string())].change = subject;
  }
  for (const Value& finding : report["findings"].items()) {
    judgements[std::string(finding["subject"].as_string())].findings.push_back(finding);
  }
  return judgements;
}

Judgements Pairs::compare(const std::vector<std::string>& options) const {
  std::vector<std::string> arguments{"before", "after"};
  arguments.insert(arguments.end(), options.begin(), options.end());
  return run(std::move(arguments));
}

Judgements Pairs::compare_swapped() const { return run({"after", "before"}); }

std::set<std::string> Pairs::refused(const std::string& side, const Files& modules) const {
  std::vector<std::string> command{
      "node",           build_path("share/semproof/node/node_modules/typescript/lib/tsc.js"),
      "--ignoreConfig", "--noEmit",
      "--strict",       "--skipLibCheck",
      "--module",       "nodenext",
      "--lib",          "esnext"};
  const std::string folder = fmt::format("installed-{}/", side);
  for (const auto& [name, text] : modules) {
    command.push_back(folder + name + ".mts");
    sandbox_.write(command.back(), text);
  }
  const Outcome outcome = sandbox_.run(command);
  std::set<std::string> names;
  for (std::string_view line : split_lines(outcome.out)) {
    if (consume(line, folder)) {
      names.emplace(line.substr(0, line.find(".mts(")));
    }
  }
  return names;
}

std::size_t Pairs::confirm(const Judgements& judgements) const {
  Files programs;
  std::set<std::string> widenings;
  for (const auto& [package, judgement] : judgements) {
    for (const Value& finding : judgement.findings) {
      const std::string_view effect = finding["effect"].as_string();
      if (effect == "narrowing" || effect == "widening") {
        const std::string name = fmt::format("{}-{}", package, programs.size());
        programs[name] = finding["witness"]["program"].as_string();
        EXPECT_TRUE(finding["witness"]["diagnostic"].as_string().starts_with("TS")) << name;
        if (effect == "widening") {
          widenings.insert(name);
        }
      }
    }
  }
  const std::set<std::string> before = refused("before", programs);
  const std::set<std::string> after = refused("after", programs);
  for (const auto& [name, program] : programs) {
    EXPECT_EQ(before.contains(name), widenings.contains(name)) << name << " before:\n" << program;
    EXPECT_NE(after.contains(name), widenings.contains(name)) << name << " after:\n" << program;
  }
  return programs.size();
}

}  // namespace semproof::testing
