#include "semproof/semproof.h"

#include "gates/judgement/judgement.h"
#include "validator/base/sequence.h"
#include "validator/document/reader.h"

namespace semproof::inline v1 {
namespace {

sources::SchemaSources sources_of(const SchemaOptions& options) {
  const std::optional<schema::Dialect> dialect = schema::dialect_from_name(options.dialect);
  if (!dialect) {
    throw SchemaError("there is no dialect " + options.dialect);
  }
  return {.resolve = options.resolve, .dialect = *dialect};
}

template <typename Load>
auto translating_errors(const Load& load) {
  try {
    return load();
  } catch (const Error& error) {
    throw SchemaError(error.what());
  }
}

}  // namespace

struct Schema::State {
  State(const SchemaOptions& options, const std::string& name, std::optional<Document> text)
      : schemas(sources_of(options)),
        formats(options.assert_formats ? judgement::Formats::kAssert : judgement::Formats::kIgnore),
        loaded(text ? schemas.get(*std::move(text)) : schemas.get(name)) {}

  sources::SchemaSet schemas;
  judgement::Formats formats;
  const sources::LoadedSchema& loaded;
};

Schema::Schema(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Schema Schema::from_file(const std::string& path, const SchemaOptions& options) {
  return Schema(
      translating_errors([&] { return std::make_shared<State>(options, path, std::nullopt); }));
}

Schema Schema::from_text(std::string_view json, const SchemaOptions& options) {
  return Schema(translating_errors([&] {
    return std::make_shared<State>(options, "", read_document(std::string(json), "<schema>"));
  }));
}

Result Schema::validate(std::string_view json) const {
  judgement::Tally tally;
  try {
    const ReadOptions reading{.repeated_keys = RepeatedKeys::kKeep, .keep_source = false};
    judge(state_->loaded, read_document(std::string(json), "<document>", reading),
          {state_->formats}, tally);
  } catch (const InputError& error) {
    tally.add_unreadable(error, "");
  } catch (const NotMeasured& error) {
    return {Result::Status::kNotMeasured, {{error.cause()}}};
  }
  const auto sound = tally.unmeasured > 0 ? Result::Status::kNotMeasured : Result::Status::kValid;
  return {tally.invalid > 0 ? Result::Status::kInvalid : sound,
          mapped(tally.findings, [](const Finding& finding) {
            const Location& where = finding.location;
            return Problem{finding.message, where.pointer, where.position.line,
                           where.position.column};
          })};
}

}  // namespace semproof::inline v1
