#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "ledgers/traffic/exchange.h"
#include "validator/finding/finding.h"

// Each finding here has only a pointer into the response's body as its location.

namespace semproof::envelope {

enum class Profile : std::uint8_t { kEnvelope, kSuccess, kError, kBatch, kReceipt, kProblem };

std::string_view to_string(Profile profile);
std::optional<Profile> parse_profile(std::string_view name);

/// The profile that a JSON response looks meant to follow, if any.
std::optional<Profile> profile_by_shape(const traffic::Exchange& exchange);

/// Holds a JSON response to a profile's schema and to its rules across fields.
std::vector<Finding> check_profile(Profile profile, const traffic::Exchange& exchange);

/// The rules across fields alone. `request` is null if it is unknown.
std::vector<Finding> check_batch(const Value& body, const Value* request);
/// `body` is a receipt, or holds one as `seedApplied`.
std::vector<Finding> check_receipt(const Value& body);

/// The receipt in a body and its pointer; the body itself if it has no `seedApplied`.
std::pair<const Value*, std::string> find_receipt(const Value& body);

}  // namespace semproof::envelope
