#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "gates/traffic/session/scenario.h"
#include "validator/document/number.h"

namespace semproof::probing {

using traffic::Step;

/// One part of a request that can be varied alone.
struct Field {
  enum class Place : std::uint8_t { kBody, kQuery, kHeader, kPath };
  Place place = Place::kBody;
  std::string key{};   ///< A JSON Pointer, the name of a parameter, or the index of a segment.
  std::string name{};  ///< Of the member or the parameter; a list's for its items.
  Value value{};       ///< An ordinary one.

  std::vector<Value> choices{};   ///< Other values that should be valid, such as an enum's.
  std::vector<Value> edges{};     ///< Values on either side of what the document demands.
  std::vector<Value> foreign{};   ///< Those of the choices that are another identity's.
  std::optional<Number> least{};  ///< The document's limits on its number, length or count.
  std::optional<Number> most{};
  bool takes_fractions = false;
  bool is_closed = false;     ///< It holds an enum's value or a date, so its length means nothing.
  bool is_reference = false;  ///< It holds the id of something.
  /// A variable for a new thing of the kind that it refers to, where the seed itself has none.
  std::string made{};
  std::string separator{};  ///< Between a list's items in a query; each is a parameter if empty.

  /// `items/0/sku`, `limit`.
  [[nodiscard]] std::string label() const;
};

/// A request that the old build accepts, as far as one was found, and what is known about it.
struct Seed {
  Step step{};          ///< A form is held in `json` until it is sent.
  std::string route{};  ///< `GET /orders/{id}`.
  std::vector<Field> fields{};
  std::vector<Step> alternatives{};  ///< Other requests that the document allows, or did.
  /// The members and headers whose text must be new in each request, such as an account's `email`.
  std::set<std::string> unique{};
  /// The seeds that must come first on the same thing: an order is paid before it is shipped.
  std::vector<std::size_t> after{};
  bool old_accepts = false;
  bool new_accepts = false;
  bool needs_credentials = false;
  bool is_repeatable = true;  ///< False if it uses up something that the probe cannot make.
  Value answer{};             ///< The old build's.
  traffic::Pairs answer_headers{};

  [[nodiscard]] bool is_sound() const { return old_accepts && new_accepts; }
};

/// The step with another value in a field, or without the field. Unchanged if its parent is absent.
Step with(Step step, const Field& field, const std::optional<Value>& value);

/// The fields that a step shows. Of a list they are those of the first item.
std::vector<Field> fields_of(const Step& step);

/// `text` with its last letters and digits taken from `serial`, each of its own class, so that
/// `SKU-001` stays a SKU and an address an address.
std::string freshened(std::string_view text, std::uint64_t serial);

/// Freshens each text that stands under one of `names`, and advances `serial` for each.
void freshen(Value& value, std::string_view name, const std::set<std::string>& names,
             std::uint64_t& serial);
void freshen(Step& step, const std::set<std::string>& names, std::uint64_t& serial);

/// The step as it is sent: with its `json` encoded as a form, if its Content-Type asks for one.
Step encoded(Step step);

/// Moves the query of the path into `query`, and a form into `json`, so that they have fields.
Step decoded(Step step);

/// The step as another identity, or `kAnonymous`, would send it.
Step as_identity(Step step, const std::string& identity);

/// The step with one more header, or with another value for it.
Step with_header(Step step, const std::string& name, const std::string& value);

/// The names in its query, sorted and distinct.
std::vector<std::string> parameters_of(const Step& step);

/// Equal for steps that send the same.
std::uint64_t signature_of(const Step& step);

/// Whether `path` is `prefix` or lies below it.
bool is_below(std::string_view path, std::string_view prefix);

}  // namespace semproof::probing
