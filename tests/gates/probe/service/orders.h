#pragma once

#include <map>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "ledgers/traffic/exchange.h"

namespace semproof::testing {

struct Call {
  std::string method;
  std::string target;
  traffic::Pairs headers;  ///< Names are in lower case.
  std::string body;
};

/// Thrown, if it is a refusal.
struct Answer {
  int status = 200;
  Value body{};  ///< A string is sent as CSV, and null as no body.
  traffic::Pairs headers{};
};

/// The service of tests/examples/orders/openapi.yaml: tenants, roles, paging, a batch and an
/// export. Each of `changes` switches on a change that the document does not show. With
/// `random-ids`, ids are random and customers are listed in no order.
class Orders {
 public:
  explicit Orders(std::set<std::string> changes) : changes_(std::move(changes)) {}

  Answer serve(const Call& call);

 private:
  struct User {
    std::string tenant;
    bool is_admin = false;
  };
  using Table = std::vector<Value>;

  [[nodiscard]] bool has(const char* change) const { return changes_.contains(change); }
  [[nodiscard]] std::int64_t limit(const char* change, std::int64_t usual,
                                   std::int64_t changed) const {
    return has(change) ? changed : usual;
  }
  void demand(bool holds, const char* message) const;
  std::string new_id(const char* prefix);
  Value& find(Table& table, const char* leak = "", const char* undeletion = "");
  [[nodiscard]] Table rows_of(const Table& table, const char* leak = "") const;
  [[nodiscard]] std::string parameter(const char* name, const std::string& fallback = {}) const;

  [[nodiscard]] std::int64_t total_of(const Value& order) const;
  [[nodiscard]] Value shown(const Value& order) const;
  void check_quantity_and_note(const Value& body) const;
  [[nodiscard]] Value draft_order(const Value& body) const;
  Value keep_order(Value draft);

  Answer route();
  Answer log_in();
  Answer list_orders();
  Answer create_order();
  Answer create_orders();
  Answer export_orders();
  Answer read_order();
  Answer change_order();
  Answer delete_order();
  Answer move_order(const char* from, const char* to);
  Answer list_customers();
  Answer create_customer();
  Answer delete_customer();
  void parse_body();

  std::set<std::string> changes_;
  std::mt19937_64 random_{std::random_device()()};
  int serial_ = 1000;
  std::map<std::string, User> sessions_;
  std::map<std::string, Value> by_idempotency_key_;
  std::set<std::string> emails_;
  Table orders_;
  Table customers_;

  // The request in hand.
  const Call* call_ = nullptr;
  User user_;
  std::string id_;
  Value body_;
};

}  // namespace semproof::testing
