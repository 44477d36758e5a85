#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gates/traffic/probing/probing.h"
#include "gates/traffic/session/client.h"
#include "gates/traffic/session/server.h"
#include "validator/base/error.h"

namespace semproof::probing {

/// What the servers said to one step, with secrets redacted.
struct Answers {
  traffic::Exchange before{};
  traffic::Exchange after{};
  std::optional<traffic::Exchange> repeat{};  ///< From the old build again.
  bool old_accepts = false;
  bool new_accepts = false;
  bool captured = true;  ///< Whether each server gave every value that the step captures.

  [[nodiscard]] bool diverge() const { return old_accepts != new_accepts; }
};

/// A server gave no answer that can be compared.
class Outage : public NotMeasured {
 public:
  enum class Kind : std::uint8_t {
    kDied,
    kHung,
    kThrottled,
    kDropped,       ///< It closed the connection, and is still there.
    kDroppedByAll,  ///< So did the others, as they may for a request that none can parse.
    kLoginRefused,
    kDown,  ///< It did not start again.
  };
  Outage(Kind what, std::string cause, std::string remedy = {})
      : NotMeasured({}, std::move(cause), std::move(remedy)), kind(what) {}

  Kind kind;
};

/// The servers that answer side by side: the old build, the new one and, if both are ours to start,
/// the old one again. Each has its own captured values, tokens and cookies.
class Panel {
 public:
  /// Checks the hosts, and then starts the servers. The arguments must outlive the panel.
  Panel(const traffic::Scenario& scenario, const Build& before, const Build& after,
        const Options& options);
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;
  ~Panel() { stop(); }

  [[nodiscard]] bool can_restart() const { return lanes_.size() == 3; }
  /// Throws `Outage` if they do not come up again, and from then on at once.
  void restart();
  /// Whether the last start took so long that further ones should be spared.
  [[nodiscard]] bool starts_slowly() const;
  /// Whether no server has accepted a write since it started.
  [[nodiscard]] bool is_pristine() const { return is_pristine_; }

  /// Whether every server has a value for each variable of the step.
  bool can_ask(const traffic::Step& step);
  /// Throws `Outage`.
  Answers ask(const traffic::Step& step);
  /// Sends the step to the servers that have its variables, as to undo what only one accepted.
  void tell(const traffic::Step& step);
  /// Whether what `write` does on the old server makes `list` longer on another.
  bool shares_state(const traffic::Step& write, const traffic::Step& list);

  /// On the old server; null if it is unbound.
  const Value* value_of(const std::string& variable);
  /// How many requests the old build's first server has had, over all restarts.
  [[nodiscard]] std::size_t sent() const { return sent_; }
  [[nodiscard]] std::size_t starts() const { return starts_; }

 private:
  struct Lane {
    const Build* build = nullptr;
    std::unique_ptr<traffic::Client> client{};
    std::unique_ptr<traffic::RunningServer> server{};
    std::size_t known_secrets = 0;
  };

  void aim();
  void start();
  void stop();
  traffic::Reply send(std::size_t lane, const traffic::Step& step);
  [[nodiscard]] Outage outage_of(std::size_t lane, const traffic::Reply& reply) const;
  void require_answers(const std::vector<traffic::Reply>& replies) const;

  const traffic::Scenario& scenario_;
  const Options& options_;
  std::vector<Lane> lanes_;
  std::array<traffic::Preparation, 2> preparations_{};
  traffic::Secrets secrets_;
  std::optional<Outage> failure_;
  bool is_pristine_ = true;
  double start_seconds_ = 0;
  double waited_seconds_ = 0;
  std::size_t sent_ = 0;
  std::size_t starts_ = 0;
};

/// Whether the method promises to change nothing.
bool is_read(const traffic::Step& step);

/// The longest list in an answer, or its own items. Empty if it has none.
std::span<const Value> rows_of(const Value& answer);

}  // namespace semproof::probing
