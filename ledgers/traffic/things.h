#pragma once

#include <string>
#include <string_view>

#include "ledgers/traffic/exchange.h"
#include "ledgers/traffic/identifiers.h"

// A thing is what a server keeps under an id: an order, a user, a row of a list.

namespace semproof::traffic {

/// A string or a number as text; empty for any other value.
std::string_view scalar_text(const Value& value);

/// The member by which an object of this collection is known, or null: `id`, `order_id` among
/// `orders`, or a `ref` or a `slug`.
const Member* id_member(const Value& object, std::string_view collection);

/// Names a thing within one run. A counter starts again in each collection, so its name is
/// `orders/7`; a long id stands alone.
std::string thing_name(std::string_view collection, std::string_view id);
/// The name of an object; empty if it has no id.
std::string thing_name(const Value& object, std::string_view collection);

/// `orders`, for `/v1/orders` and for `/v1/orders/7`.
std::string_view collection_of(std::string_view path, const Identifiers& identifiers);

/// The id of the one thing that an answer is about: in the body, in a wrapper such as `data`, or at
/// the end of `Location`. Empty if there is none.
std::string answered_id(const Exchange& exchange, std::string_view collection);

}  // namespace semproof::traffic
