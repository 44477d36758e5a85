#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace semproof::causes {

/// Tells which marks can be reached from a node of a directed graph that grows. Each cycle is
/// folded into one node, and a path without marks into its end. So where a thousand components all
/// lead to one change, asking from each of them takes a step, not a thousand.
class Reach {
 public:
  using Id = std::uint32_t;

  Id add();
  /// `from` must have been added since the last `close`.
  void link(Id from, Id to) { open_[from - closed_.size()].edges.push_back(to); }
  void mark(Id node, std::size_t mark) { open_[node - closed_.size()].marks.push_back(mark); }
  /// Makes the nodes that were added ready for questions.
  void close();

  /// Each mark once, those of the node's own cycle first.
  [[nodiscard]] std::vector<std::size_t> marks_from(Id node) const;
  /// About how many nodes it reaches. One that it reaches in two ways may count twice.
  [[nodiscard]] std::size_t extent(Id node) const { return closed_[node].extent; }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  struct Open {
    std::vector<Id> edges;
    std::vector<std::size_t> marks;
    std::uint32_t order = kNone;  ///< Its position on the stack of Tarjan's algorithm.
    bool is_folded = false;
  };
  struct Closed {
    std::uint32_t summary = kNone;  ///< kNone if it reaches no mark.
    std::uint32_t extent = 0;
  };
  struct Summary {
    std::vector<std::size_t> marks;
    std::vector<std::uint32_t> below;
  };

  void search(Id start, Id first);
  void fold(const std::vector<Id>& cycle, Id first);

  std::vector<Open> open_;
  std::vector<Closed> closed_;
  std::vector<Summary> summaries_;
};

}  // namespace semproof::causes
