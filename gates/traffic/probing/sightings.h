#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <vector>

#include "gates/traffic/probing/panel.h"
#include "gates/traffic/probing/seed.h"

namespace semproof::probing {

/// A place in a seed's answer whose value a later request may need.
struct Sighting {
  std::size_t seed = 0;
  std::string path{};          ///< The seed's.
  bool is_made = false;        ///< Whether the seed is a write, so that there can be more of it.
  traffic::Capture capture{};  ///< Without a name until a request uses it.
  std::string name{};          ///< Of the member or the header.
  std::string noun{};          ///< What it is a part of: `order`.
  std::size_t depth = 0;
  Value value{};  ///< On the old server.
  /// What every server has there from its start. A request can spell these out.
  std::vector<Value> constants{};
  std::vector<Value> foreign{};  ///< Constants that only other identities are shown.
};

/// What the answers have shown so far.
class Sightings {
 public:
  /// `is_pristine` says that the answers hold only what the servers started with.
  void learn(std::size_t seed, const Step& step, const Answers& answers, bool is_pristine);
  /// The same seed's answers to another identity, from pristine servers.
  void learn_foreign(std::size_t seed, const Step& step, const Answers& answers);

  /// Where the value of a field of this request may come from, the likeliest first.
  std::vector<Sighting*> sources_for(const Field& field, const Step& step);
  [[nodiscard]] std::size_t size() const { return all_.size(); }

 private:
  std::deque<Sighting> all_;
};

/// `order` for `orders`, `orderId` and `order_ids`; `category` for `categories`.
std::string noun_of(std::string_view name);

}  // namespace semproof::probing
