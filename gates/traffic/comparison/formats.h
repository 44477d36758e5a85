#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "gates/traffic/comparison/clocks.h"
#include "validator/document/value.h"

namespace semproof::traffic {

/// A value that is written in another way, so that a client which parses it fails or misreads it.
struct FormatChange {
  std::string reason;  ///< "seconds became milliseconds".
  /// Whether a value that merely varies can look like this, as 12 and 12.5 do.
  bool may_be_chance = false;
};

/// For two scalars of one kind that differ, found under `name`.
std::optional<FormatChange> change_of_format(std::string_view name, const Value& before,
                                             const Value& after, const Clocks& clocks);

/// A number, or a string of one, that is written with a fraction.
bool has_fraction(const Value& value);

/// A number that counts from 1970.
struct Epoch {
  std::int64_t milliseconds = 0;
  std::string_view unit{};  ///< "seconds", "milliseconds", "microseconds" or "nanoseconds".
};

/// Nothing unless the name or the nearness to the run shows the number to be a time.
std::optional<Epoch> epoch_of(std::string_view name, const Value& value, const Clocks& clocks);

}  // namespace semproof::traffic
