#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace semproof::format {

/// The editions of JSON Schema, oldest first.
enum class Edition : std::uint8_t { kDraft4, kDraft6, kDraft7, kDraft2019, kDraft2020 };

/// Whether a UTF-8 string has a format. Safe to call from many threads. The internationalised
/// formats throw NotMeasured if they meet non-ASCII text and Unicode's tables cannot be loaded.
using Checker = bool (*)(std::string_view text);

/// The checker of a standard format as `edition` defines it. Null for a name that the edition does
/// not define, which a validator must let pass.
[[nodiscard]] Checker find_checker(std::string_view name, Edition edition = Edition::kDraft2020);

/// A few distinct strings of the format, the most natural first. Covers the standard formats and
/// common other ones (`url`, `byte`, `ulid`, ...); empty for an unknown or a numeric format.
[[nodiscard]] std::span<const std::string_view> samples(std::string_view name);

/// Whether every value of format `inner` is known to have format `outer` too: `int32` in `int64`,
/// `uri` in `iri-reference`. Reflexive and transitive.
[[nodiscard]] bool contains(std::string_view outer, std::string_view inner);

}  // namespace semproof::format
