#include "tests/gates/probe/service/orders.h"

#include <fmt/core.h>

#include <chrono>
#include <functional>

#include "validator/base/date.h"
#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/number.h"
#include "validator/document/reader.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

using traffic::header_value;

const Value& products() {
  static const Value kProducts = parse_json(R"([{"sku": "BOLT-10", "name": "Bolt", "cents": 35},
    {"sku": "GEAR-22", "name": "Gear", "cents": 1999}, {"sku": "PUMP-07", "name": "Pump", "cents": 24950}])");
  return kProducts;
}

[[noreturn]] void refuse(int status, const char* code, const char* message) {
  throw Answer{
      status,
      Value().set("error",
                  Value().set("code", text_value(code)).set("message", text_value(message)))};
}

void conflict_unless(bool holds, const char* message) {
  if (!holds) {
    refuse(409, "CONFLICT", message);
  }
}

bool is_within(const Value& text, std::int64_t least, std::int64_t most) {
  const auto length = static_cast<std::int64_t>(count_code_points(text.as_string()));
  return text.is_string() && length >= least && length <= most;
}

Value public_part(Value row) {
  row.erase("tenant");
  return row;
}

}  // namespace

void Orders::demand(bool holds, const char* message) const {
  if (!holds) {
    refuse(has("invalid-is-400") ? 400 : 422, "INVALID", message);
  }
}

std::string Orders::new_id(const char* prefix) {
  return has("random-ids") ? to_hex(random_()) + to_hex(random_()).substr(8)
                           : fmt::format("{}_{}", prefix, ++serial_);
}

Value& Orders::find(Table& table, const char* leak, const char* undeletion) {
  Value* row = first_of(table, [&](const Value& each) { return each["id"].as_string() == id_; });
  if (row == nullptr ||
      (row->find("deleted") != nullptr && !has(undeletion) && !has("soft-deleted")) ||
      ((*row)["tenant"].as_string() != user_.tenant && !has(leak))) {
    refuse(404, has("not-found-code") ? "MISSING" : "NOT_FOUND", "there is no such thing");
  }
  return *row;
}

Orders::Table Orders::rows_of(const Table& table, const char* leak) const {
  Table rows;
  for (const Value& row : table) {
    if ((row.find("deleted") == nullptr || has("deleted-listed")) &&
        (row["tenant"].as_string() == user_.tenant || has(leak))) {
      rows.push_back(row);
    }
  }
  return rows;
}

std::string Orders::parameter(const char* name, const std::string& fallback) const {
  const std::string value = header_value(traffic::query_of(call_->target), name);
  return value.empty() ? fallback : value;
}

std::int64_t Orders::total_of(const Value& order) const {
  const std::span<const Value> all = products().items();
  const Value* product =
      first_of(all, [&](const Value& each) { return each["sku"] == order["sku"]; });
  const std::int64_t cents = (*product)["cents"].as_integer() * order["quantity"].as_integer();
  return order["quantity"].as_integer() >= limit("discount-later", 50, 100) ? cents * 9 / 10
                                                                            : cents;
}

Value Orders::shown(const Value& order) const {
  Value result = public_part(order);
  result.erase("deleted");
  result.set("total", has("total-as-text") ? Value::string(std::to_string(total_of(order)))
                                           : Value::integer(total_of(order)));
  if (!has("time-as-number")) {
    result.set("createdAt", Value::string(format_timestamp(order["createdAt"].as_integer())));
  }
  if (has("status-undocumented") && order["status"].as_string() == "shipped") {
    result.set("status", text_value("in_transit"));
  }
  if (has("currency-added")) {
    result.set("currency", text_value("EUR"));
  }
  result.erase(has("tags-gone") ? "tags" : "");
  return result;
}

void Orders::check_quantity_and_note(const Value& body) const {
  const std::int64_t quantity = body["quantity"].as_integer(-1);
  demand(body.find("quantity") == nullptr || (quantity >= limit("zero-quantity", 1, 0) &&
                                              quantity <= limit("quantity-limit", 1000, 500)),
         "quantity is out of range");
  demand(quantity != 20 || !has("twenty-refused"), "there is no such pack");
  demand(body["note"].as_string().size() <= 280 || !has("note-in-bytes"), "bad note");
  const Value* note = body.find("note");
  demand(note == nullptr || (note->is_null() && !has("null-note-refused")) ||
             is_within(*note, 0, limit("note-limit", 280, 140)),
         "bad note");
}

Value Orders::draft_order(const Value& body) const {
  Value order = parse_json(
      R"({"id": "", "sku": "", "quantity": 0, "customerId": null, "priority": "normal", "note": null, "tags": []})");
  for (const Member& member : body.members()) {
    const bool is_known = member.key != "id" && order.find(member.key) != nullptr;
    demand(is_known || !has("unknown-refused"), "unknown member");
    if (is_known) {
      order.set(member.key, member.value);
    }
  }
  const std::span<const Value> all = products().items();
  const Value* product = first_of(all, [&](const Value& each) {
    return has("sku-case")
               ? each["sku"] == body["sku"]
               : to_lower_ascii(each["sku"].as_string()) == to_lower_ascii(body["sku"].as_string());
  });
  demand(product != nullptr && body.find("quantity") != nullptr,
         "an order needs a product and a quantity");
  check_quantity_and_note(body);
  const std::string_view priority = order["priority"].as_string();
  demand(!has("priority-required") || body.find("priority") != nullptr, "priority is required");
  demand(priority == "normal" || (priority == "express" && !has("express-refused")),
         "bad priority");
  const Value& tags = order["tags"];
  demand(tags.is_array() && std::ssize(tags.items()) <= limit("tag-limit", 8, 5) &&
             all_of(tags.items(), std::mem_fn(&Value::is_string)),
         "bad tags");
  demand(order["customerId"].is_null() ||
             any_of(rows_of(customers_, "foreign-customer"),
                    [&](const Value& each) { return each["id"] == order["customerId"]; }),
         "there is no such customer");
  return order.set("sku", (*product)["sku"])
      .set("status", text_value("open"))
      .set("tenant", text_value(user_.tenant));
}

Value Orders::keep_order(Value draft) {
  const auto now = std::chrono::duration_cast<std::chrono::milliseconds>(
      std::chrono::system_clock::now().time_since_epoch());
  orders_.push_back(
      draft.set("id", Value::string(new_id("ord"))).set("createdAt", Value::integer(now.count())));
  return draft;
}

Answer Orders::list_orders() {
  const std::int64_t size =
      parse_integer(parameter("limit", has("smaller-page") ? "10" : "20")).value_or(0);
  demand(size >= 1 && size <= limit("page-limit", 100, 50), "limit is out of range");
  const std::string cursor = parameter("cursor", "from-0");
  const std::int64_t start =
      cursor.starts_with("from-") ? parse_integer(cursor.substr(5)).value_or(-1) : -1;
  const std::string sort = parameter("sort");
  demand(start >= 0 && start < 1'000'000 && (sort.empty() || sort == "total" || sort == "-total"),
         "bad cursor or sort");
  Table rows = rows_of(orders_, "list-leaks");
  const std::string status = has("filter-ignored") ? "" : parameter("status");
  std::erase_if(rows, [&](const Value& each) {
    return !status.empty() && each["status"].as_string() != status;
  });
  if (!sort.empty()) {
    const int sign = sort == "-total" && !has("descending-ignored") ? -1 : 1;
    std::stable_sort(rows.begin(), rows.end(), [&](const Value& left, const Value& right) {
      return sign * total_of(left) < sign * total_of(right);
    });
  } else if (has("newest-first")) {
    std::reverse(rows.begin(), rows.end());
  }
  const std::int64_t from = start + (start > 0 && has("page-skips-a-row") ? 1 : 0);
  Value items = Value::array();
  for (std::int64_t index = from; index < std::min<std::int64_t>(from + size, std::ssize(rows));
       ++index) {
    items.push_back(shown(rows[static_cast<std::size_t>(index)]));
  }
  return {200, Value()
                   .set("items", items)
                   .set("next", start + size < std::ssize(rows)
                                    ? Value::string(fmt::format("from-{}", start + size))
                                    : Value())};
}

Answer Orders::create_order() {
  const Value draft = draft_order(body_);
  const std::string key = has("key-ignored") ? "" : header_value(call_->headers, "idempotency-key");
  Value& order = by_idempotency_key_[user_.tenant + key];
  if (key.empty() || order.is_null()) {
    order = keep_order(draft);
  }
  return {201,
          shown(order),
          {{has("location-gone") ? "x-made" : "location",
            fmt::format("/orders/{}", order["id"].as_string())}}};
}

Answer Orders::create_orders() {
  const std::span<const Value> rows = body_["orders"].items();
  demand(!rows.empty() && std::ssize(rows) <= limit("batch-limit", 50, 25), "bad batch");
  if (!has("batch-not-atomic")) {
    mapped(rows, [&](const Value& row) { return draft_order(row); });
  }
  return {201, Value().set("items", Value::array(mapped(rows, [&](const Value& row) {
                             return shown(keep_order(draft_order(row)));
                           })))};
}

Answer Orders::export_orders() {
  std::vector<std::string> columns{"id", "sku", "quantity", "status", "note"};
  std::erase(columns, has("column-gone") ? "status" : "");
  std::string text = join(columns, ",") + "\n";
  for (const Value& order : rows_of(orders_)) {
    const auto cell = [&](const std::string& column) {
      const std::string value(order[column].is_number() ? order[column].number_text()
                                                        : order[column].as_string());
      return value.find_first_of("\",\n") == std::string::npos || has("export-unquoted")
                 ? value
                 : '"' + replace_all(value, "\"", "\"\"") + '"';
    };
    text += join(mapped(columns, cell), ",") + "\n";
  }
  return {200, Value::string(text)};
}

Answer Orders::read_order() {
  const Value order = shown(find(orders_, "read-leaks", "deleted-readable"));
  const std::string tag = quote(to_hex(order.hash()));
  if (has("etag-gone")) {
    return {200, order};
  }
  const bool is_fresh = header_value(call_->headers, "if-none-match") == tag;
  return {is_fresh ? 304 : 200, is_fresh ? Value() : order, {{"etag", tag}}};
}

Answer Orders::change_order() {
  Value& order = find(orders_);
  conflict_unless(order["status"].as_string() == "open" ||
                      (order["status"].as_string() == "paid" && !has("paid-is-frozen")),
                  "too late");
  check_quantity_and_note(body_);
  for (const std::string_view key : {"quantity", "note"}) {
    if (body_.find(key) != nullptr || (key == "note" && has("patch-clears-note"))) {
      order.set(key, body_[key]);
    }
  }
  return {200, shown(order)};
}

Answer Orders::delete_order() {
  find(orders_).set("deleted", Value::boolean(true));
  std::erase_if(orders_, [&](const Value& each) {
    return each.find("deleted") != nullptr && !has("deleted-readable") && !has("deleted-listed") &&
           !has("soft-deleted");
  });
  return {204};
}

Answer Orders::move_order(const char* from, const char* to) {
  Value& order = find(orders_);
  conflict_unless(order["status"].as_string() == from ||
                      (has("ships-unpaid") && std::string_view(to) == "shipped"),
                  "the order is in another state");
  return {200, shown(order.set("status", text_value(to)))};
}

Answer Orders::list_customers() {
  const auto fold = [&](std::string_view text) {
    return has("search-minds-case") ? std::string(text) : to_lower_ascii(text);
  };
  Table rows = rows_of(customers_);
  const std::string wanted = fold(parameter("q"));
  std::erase_if(
      rows, [&](const Value& each) { return !contains(fold(each["name"].as_string()), wanted); });
  if (has("random-ids")) {
    std::sort(rows.begin(), rows.end(), [](const Value& left, const Value& right) {
      return left["id"].as_string() < right["id"].as_string();
    });
  }
  return {200, Value::array(mapped(rows, public_part))};
}

Answer Orders::create_customer() {
  const Value name = text_value(trim(body_["name"].as_string()));
  demand(is_within(name, limit("longer-names", 1, 3), 80), "bad name");
  const std::string_view email = body_["email"].as_string();
  const std::vector<std::string_view> parts = split(email, '@');
  demand(is_within(body_["email"], 3, 254) && parts.size() == 2 && !parts[0].empty() &&
             contains(parts[1], ".") && !contains(email, " ") &&
             !(has("plus-refused") && contains(email, "+")),
         "bad email");
  conflict_unless(has("email-twice") ||
                      !any_of(rows_of(customers_, "email-across-tenants"),
                              [&](const Value& each) { return each["email"] == body_["email"]; }),
                  "the email is taken");
  conflict_unless(
      !has("email-stays-taken") || emails_.emplace(user_.tenant + std::string(email)).second,
      "the email is taken");
  customers_.push_back(Value()
                           .set("id", Value::string(new_id("cus")))
                           .set("name", has("name-untrimmed") ? body_["name"] : name)
                           .set("email", body_["email"])
                           .set("tenant", text_value(user_.tenant)));
  return {201, public_part(customers_.back())};
}

Answer Orders::delete_customer() {
  const Value id = find(customers_)["id"];
  conflict_unless(!has("customer-in-use") ||
                      !any_of(orders_, [&](const Value& each) { return each["customerId"] == id; }),
                  "it has orders");
  std::erase_if(customers_, [&](const Value& each) { return each["id"] == id; });
  return {204};
}

void Orders::parse_body() {
  try {
    body_ = call_->body.empty() ? Value::object() : parse_json(call_->body);
  } catch (const InputError&) {
    refuse(has("malformed-is-500") ? 500 : 400, "MALFORMED", "the body is not JSON");
  }
  demand(body_.is_object(), "the body is no object");
}

Answer Orders::log_in() {
  const std::map<std::string, User> users{{"ada:ada-knows-best", {"acme", true}},
                                          {"vic:vic-only-looks", {"acme", false}},
                                          {"gus:gus-next-door", {"globex", true}}};
  parse_body();
  const auto user =
      users.find(fmt::format("{}:{}", body_["user"].as_string(), body_["password"].as_string()));
  if (user == users.end()) {
    refuse(401, "BAD_LOGIN", "wrong user or password");
  }
  const std::string token = "tok" + to_hex(random_());
  sessions_["Bearer " + token] = user->second;
  return {200, Value().set("token", Value::string(token))};
}

Answer Orders::route() {
  using Handler = std::function<Answer(Orders&)>;
  static const std::map<std::string, Handler> kRoutes{
      {"GET /products", [](Orders&) { return Answer{200, products()}; }},
      {"GET /customers", &Orders::list_customers},
      {"POST /customers", &Orders::create_customer},
      {"GET /customers/:id",
       [](Orders& self) { return Answer{200, public_part(self.find(self.customers_))}; }},
      {"DELETE /customers/:id", &Orders::delete_customer},
      {"GET /orders", &Orders::list_orders},
      {"POST /orders", &Orders::create_order},
      {"POST /orders/batch", &Orders::create_orders},
      {"GET /orders/export", &Orders::export_orders},
      {"GET /orders/:id", &Orders::read_order},
      {"PATCH /orders/:id", &Orders::change_order},
      {"DELETE /orders/:id", &Orders::delete_order},
      {"POST /orders/:id/pay", [](Orders& self) { return self.move_order("open", "paid"); }},
      {"POST /orders/:id/ship", [](Orders& self) { return self.move_order("paid", "shipped"); }},
      {"POST /logout", [](Orders& self) {
         self.sessions_.erase(
             self.has("logout-ignored") ? "" : header_value(self.call_->headers, "authorization"));
         return Answer{204};
       }}};
  std::string name = call_->method + " " + call_->target.substr(0, call_->target.find('?'));
  if (name == "GET /health" || name == "POST /login") {
    return name == "GET /health" ? Answer{200, Value::object()} : log_in();
  }
  if (std::vector<std::string_view> segments = split(name, '/');
      segments.size() > 2 && !kRoutes.contains(name)) {
    id_ = std::exchange(segments[2], ":id");
    name = join(segments, "/");
  }
  if (!kRoutes.contains(name)) {
    refuse(404, "NO_ROUTE", "there is no such route");
  }
  const auto session = sessions_.find(header_value(call_->headers, "authorization"));
  const bool is_export = name == "GET /orders/export";
  if (session == sessions_.end() && !(is_export && has("export-open"))) {
    refuse(401, "UNAUTHENTICATED", "log in first");
  }
  user_ = session != sessions_.end() ? session->second : User{"acme"};
  const bool is_for_viewers =
      (call_->method == "GET" && !(is_export && has("viewer-cannot-export"))) ||
      name == "POST /logout" || (name == "DELETE /orders/:id" && has("viewer-deletes"));
  if (!user_.is_admin && !is_for_viewers) {
    refuse(403, "FORBIDDEN", "only an admin may do this");
  }
  parse_body();
  return kRoutes.at(name)(*this);
}

Answer Orders::serve(const Call& call) {
  call_ = &call;
  try {
    return route();
  } catch (const Answer& refusal) {
    return refusal;
  }
}

}  // namespace semproof::testing
