#include "gates/contracts/openapi/openapi.h"

#include <fmt/core.h>

#include "gates/contracts/openapi/components.h"
#include "gates/contracts/openapi/operation.h"
#include "gates/contracts/openapi/rules.h"
#include "gates/contracts/openapi/security.h"
#include "gates/contracts/schema/schema_file.h"
#include "gates/contracts/version.h"
#include "gates/workspace/parallel.h"
#include "ledgers/openapi/messages.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::contracts {
namespace {

using openapi::Api;

Api read_side(const ApiSide& side, const ApiSide& other, openapi::CommonResponses& common) {
  static const Value kNothing = Value::object();
  try {
    return side.document ? openapi::read_api(side.document, side.load, &common)
                         : Api{{other.document, &kNothing}};
  } catch (const InputError& error) {
    throw side.describe(error);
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
  ApiComparison(const std::string& name, const ApiSide& before, const ApiSide& after,
                const Options& options, SameFiles* same_files)
      : name_(name),
        old_document_(before.document),
        new_document_(after.document),
        options_(options),
        common_{[same_files](const DocumentPtr& file) {
          return same_files != nullptr && same_files->has(file);
        }},
        before_(read_side(before, after, common_)),
        after_(read_side(after, before, common_)),
        judges_(before_, after_, options, {before.describe, after.describe}, same_files) {}

  Measurement run() {
    result_.subjects.push_back({.name = name_, .file = after_.root.document->name});
    const std::vector<OperationPair> pairs = pair_operations(before_.operations, after_.operations);
    for (const OperationPair& pair : pairs) {
      add((pair.after != nullptr ? pair.after : pair.before)->name,
          compare_operation(pair, judges_));
    }
    const bool offers_components = before_.operations.empty();
    if (offers_components) {
      for (ComponentChange& change : compare_offered_components(judges_)) {
        add(change.name, std::move(change.findings));
      }
    }
    // What only an unused component gets wrong is not worth a warning.
    std::vector<schema::Warning> warnings = judges_.payloads.after.warnings();
    if (old_document_ && new_document_) {
      compare_servers(pairs);
      add_to_file(compare_schemes(before_, after_, judges_.texts));
      add_to_file(judges_.texts.compare(before_.unread, after_.unread, "the description"));
      if (!offers_components) {
        add_to_file(compare_unused_components(judges_));
      }
    }
    if (const openapi::Part& dialect = after_.unknown_dialect) {
      warnings.push_back(
          {schema::Warning::Cause::kUnknownDialect, dialect.location(),
           fmt::format("jsonSchemaDialect names the unknown dialect {}; reading it as 2020-12",
                       to_json(dialect.get()))});
    }
    judge_whole(warnings);
    return std::move(result_);
  }

 private:
  void add(const std::string& part, std::vector<Finding> findings) {
    const std::string name = name_ + "#" + part;
    result_.subjects.push_back({name, result_.subjects.front().file, change_of(findings)});
    for (Finding& finding : findings) {
      finding.subject = name;
      result_.findings.push_back(std::move(finding));
    }
  }

  void add_to_file(std::vector<Finding> findings) {
    for (Finding& finding : findings) {
      add_to_file(std::move(finding));
    }
  }

  void add_to_file(Finding finding) {
    finding.subject = name_;
    result_.findings.push_back(std::move(finding));
  }

  [[nodiscard]] Location top() const {
    const Document& document = *after_.root.document;
    return {document.name, document.root.position(), {}};
  }

  /// Nothing is left to say if every operation kept its URLs. Another list of servers is reported
  /// even beside a lost URL, since a waiver may name that finding.
  void compare_servers(std::vector<OperationPair> pairs) {
    std::erase_if(pairs, [](const OperationPair& pair) {
      return pair.before == nullptr || pair.after == nullptr || !pair.before->is_served() ||
             !pair.before->servers.empty() || !pair.after->servers.empty();
    });
    const auto has_moved = [this](const OperationPair& pair) {
      return !has_same_urls(pair) && (before_.servers != after_.servers || !lost_address(pair));
    };
    if (pairs.empty() ? *before_.addresses == *after_.addresses : !any_of(pairs, has_moved)) {
      return;
    }
    const auto words = [this](const Api& api) {
      return before_.servers == after_.servers ? describe_addresses(*api.addresses)
                                               : join(api.servers, ", ");
    };
    add_to_file(change_finding(
        kServersChanged, top(),
        fmt::format("the servers changed from [{}] to [{}]", words(before_), words(after_)),
        Effect::kSemantic, Level::kMinor));
  }

  void judge_whole(const std::vector<schema::Warning>& warnings) {
    if (result_.findings.empty() &&
        (!old_document_ || !new_document_ || differ(old_document_->root, new_document_->root))) {
      add_to_file(
          change_finding(kApiReworded, top(),
                         "the document is written differently, and every operation means the same",
                         Effect::kCosmetic, Level::kPatch));
    }
    Subject& whole = result_.subjects.front();
    whole.change = change_of(result_.findings);
    result_.versions.push_back({name_, before_.version, after_.version});
    whole.fields.set("versions", Value()
                                     .set("before", Value::string(before_.version))
                                     .set("after", Value::string(after_.version)));
    for (const schema::Warning& warning : warnings) {
      if (!result_.findings.empty() || warning.cause == schema::Warning::Cause::kMissingDocument) {
        result_.findings.push_back(warning_finding(warning, name_));
      }
    }
    if (options_.check_version && old_document_ && new_document_) {
      if (std::optional<Finding> fault =
              hold_version("info.version", after_.root.at("info").at("version").location(),
                           before_.version, after_.version, whole.change->level)) {
        add_to_file(*std::move(fault));
      }
    }
  }

  const std::string& name_;
  DocumentPtr old_document_;
  DocumentPtr new_document_;
  const Options& options_;
  openapi::CommonResponses common_;
  Api before_;
  Api after_;
  ApiJudges judges_;
  Measurement result_;
};

Measurement compare_file(const FilePair& file, const Comparison& comparison) {
  SameFiles same_files(file, comparison.before, comparison.after);
  const auto side_of = [&](const DocumentPtr& document, Source& source) {
    return ApiSide{document,
                   document ? same_files.watching(source.loader(document->name)) : nullptr,
                   [&source](const InputError& error) { return source.described(error); }};
  };
  const ApiSide before = side_of(file.before, comparison.before);
  const ApiSide after = side_of(file.after, comparison.after);
  Measurement result =
      ApiComparison(file.name, before, after, comparison.options, &same_files).run();
  if (same_files.was_mistaken()) {
    return compare_descriptions(file.name, before, after, comparison.options);
  }
  return result;
}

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

Measurement compare_descriptions(const std::string& name, const ApiSide& before,
                                 const ApiSide& after, const Options& options) {
  return ApiComparison(name, before, after, options, nullptr).run();
}

Measurement compare_openapi(const Comparison& comparison) {
  Measurement result;
  for (Measurement& part : parallel_map(
           comparison.files.size(), comparison.options.jobs,
           [&](std::size_t index) { return compare_file(comparison.files[index], comparison); })) {
    result.append(std::move(part));
  }
  return result;
}

}  // namespace semproof::contracts
