#include "gates/contracts/openapi/openapi.h"

#include <fmt/core.h>

#include "gates/contracts/openapi/operation.h"
#include "gates/contracts/openapi/rules.h"
#include "gates/contracts/schema/schema_file.h"
#include "gates/contracts/version.h"
#include "gates/workspace/parallel.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::contracts {
namespace {

using openapi::Api;
using openapi::Operation;

Api read_side(const DocumentPtr& document, const DocumentPtr& other, Source& side) {
  try {
    return document ? openapi::read_api(document, side.loader(document->name))
                    : Api{{other, &other->root}};
  } catch (const InputError& error) {
    throw side.described(error);
  }
}

/// Whether two descriptions differ in more than their version.
bool differ(const Value& before, const Value& after, int depth = 0) {
  return before.members().size() != after.members().size() ||
         any_of(before.members(), [&](const Member& member) {
           if (member.key == (depth == 0 ? "info" : "version")) {
             return depth == 0 && differ(member.value, after["info"], 1);
           }
           return member.value != after[member.key];
         });
}

class ApiComparison {
 public:
  ApiComparison(const FilePair& file, const Comparison& comparison)
      : file_(file),
        options_(comparison.options),
        before_(read_side(file.before, file.after, comparison.before)),
        after_(read_side(file.after, file.before, comparison.after)),
        payloads_(before_, after_, comparison),
        lifecycle_(options_) {}

  Measurement run() {
    result_.subjects.push_back({.name = file_.name, .file = after_.root.document->name});
    for (const auto& [key, old] : before_.operations) {
      const auto now = after_.operations.find(key);
      if (now == after_.operations.end()) {
        add(old, {removed(old)});
      } else {
        add(now->second,
            compare_operation(old, now->second, payloads_, lifecycle_, options_.strict));
      }
    }
    for (const auto& [key, now] : after_.operations) {
      if (!before_.operations.contains(key)) {
        verify(now);
        add(now, {change_finding(kOperationAdded, now.source.location(), now.name + " was added",
                                 Effect::kWidening, Level::kMinor)});
      }
    }
    judge_whole();
    return std::move(result_);
  }

 private:
  void verify(const Operation& operation) {
    std::vector<const openapi::Message*> messages =
        mapped(operation.responses, [](const auto& entry) { return &entry.second; });
    messages.push_back(&operation.body);
    for (const openapi::Message* message : messages) {
      for (const auto& [type, media] : message->content) {
        payloads_.verify(media.schema);
      }
    }
  }

  [[nodiscard]] Finding removed(const Operation& old) const {
    const std::optional<std::string> excuse = lifecycle_.excuse_for_removing(old.source.get());
    Finding finding = change_finding(kOperationRemoved, old.source.location(),
                                     old.name + " was removed" + (excuse ? " " + *excuse : ""),
                                     Effect::kNarrowing, excuse ? Level::kMinor : Level::kMajor);
    finding.witness =
        Value().set("method", Value::string(old.method)).set("path", Value::string(old.path));
    return finding;
  }

  void add(const Operation& operation, std::vector<Finding> findings) {
    const std::string name = file_.name + "#" + operation.name;
    result_.subjects.push_back({name, result_.subjects.front().file, change_of(findings)});
    for (Finding& finding : findings) {
      finding.subject = name;
      if (finding.rule == &kOperationAdded || finding.rule == &kOperationRemoved) {
        finding.before = finding.rule == &kOperationAdded ? "absent" : "present";
        finding.after = finding.rule == &kOperationAdded ? "present" : "absent";
      }
      result_.findings.push_back(std::move(finding));
    }
  }

  void add_to_file(Finding finding) {
    finding.subject = file_.name;
    result_.findings.push_back(std::move(finding));
  }

  void judge_whole() {
    const Location top = after_.root.location();
    if (file_.before && file_.after && before_.servers != after_.servers) {
      add_to_file(
          change_finding(kServersChanged, top,
                         fmt::format("the servers changed from [{}] to [{}]",
                                     join(before_.servers, ", "), join(after_.servers, ", ")),
                         Effect::kSemantic, Level::kMinor));
    }
    if (result_.findings.empty() &&
        (!file_.before || !file_.after || differ(file_.before->root, file_.after->root))) {
      add_to_file(
          change_finding(kApiReworded, top,
                         "the document is written differently, and every operation means the same",
                         Effect::kCosmetic, Level::kPatch));
    }
    Subject& whole = result_.subjects.front();
    whole.change = change_of(result_.findings);
    result_.versions.push_back({file_.name, before_.version, after_.version});
    whole.fields.set("versions", Value()
                                     .set("before", Value::string(before_.version))
                                     .set("after", Value::string(after_.version)));
    for (const schema::Warning& warning : payloads_.warnings()) {
      if (!result_.findings.empty() || warning.cause == schema::Warning::Cause::kMissingDocument) {
        result_.findings.push_back(warning_finding(warning, file_.name));
      }
    }
    if (options_.check_version && file_.before && file_.after) {
      if (std::optional<Finding> fault =
              hold_version("info.version", after_.root.at("info").at("version").location(),
                           before_.version, after_.version, whole.change->level)) {
        add_to_file(*std::move(fault));
      }
    }
  }

  const FilePair& file_;
  const Options& options_;
  Api before_;
  Api after_;
  PayloadJudge payloads_;
  Lifecycle lifecycle_;
  Measurement result_;
};

}  // namespace

Confidence detect_openapi(std::string_view /*path*/, const Value& root) {
  const bool is_manifest =
      root.find("dependencies") != nullptr || root.find("devDependencies") != nullptr;
  if (!openapi::claims_to_be_api(root) || is_manifest) {
    return Confidence::kNone;
  }
  return root.find("info") || root.find("paths") || root.find("components") || root.find("webhooks")
             ? Confidence::kPlain
             : Confidence::kLikely;
}

Measurement compare_openapi(const Comparison& comparison) {
  Measurement result;
  for (Measurement& part :
       parallel_map(comparison.files.size(), comparison.options.jobs, [&](std::size_t index) {
         return ApiComparison(comparison.files[index], comparison).run();
       })) {
    result.append(std::move(part));
  }
  return result;
}

}  // namespace semproof::contracts
