#include "validator/causes/reach.h"

#include <algorithm>
#include <unordered_set>

#include "validator/base/sequence.h"

namespace semproof::causes {
namespace {

constexpr std::size_t kMaxExtent = 1'000'000;

}  // namespace

Reach::Id Reach::add() {
  open_.emplace_back();
  return static_cast<Id>(closed_.size() + open_.size() - 1);
}

void Reach::close() {
  const auto first = static_cast<Id>(closed_.size());
  closed_.resize(closed_.size() + open_.size());
  for (Id node = first; node < closed_.size(); ++node) {
    if (open_[node - first].order == kNone) {
      search(node, first);
    }
  }
  open_.clear();
}

// Tarjan's algorithm, with its stack on the heap because chains of references can be long.
void Reach::search(Id start, Id first) {
  struct Visit {
    Id node;
    std::uint32_t low;
    std::size_t next_edge = 0;
  };
  std::vector<Visit> visits;
  std::vector<Id> unfolded;
  const auto enter = [&](Id node) {
    open_[node - first].order = static_cast<std::uint32_t>(unfolded.size());
    visits.push_back({node, open_[node - first].order});
    unfolded.push_back(node);
  };
  for (enter(start); !visits.empty();) {
    Visit& visit = visits.back();
    const Open& node = open_[visit.node - first];
    if (visit.next_edge < node.edges.size()) {
      const Id next = node.edges[visit.next_edge++];
      if (next < first || open_[next - first].is_folded) {
        continue;
      }
      if (open_[next - first].order == kNone) {
        enter(next);
      } else {
        visit.low = std::min(visit.low, open_[next - first].order);
      }
      continue;
    }
    const std::uint32_t low = visit.low;
    visits.pop_back();
    if (low == node.order) {
      fold({unfolded.begin() + low, unfolded.end()}, first);
      unfolded.resize(low);
    } else {
      visits.back().low = std::min(visits.back().low, low);
    }
  }
}

void Reach::fold(const std::vector<Id>& cycle, Id first) {
  Summary summary;
  std::size_t extent = cycle.size();
  for (const Id member : cycle) {
    Open& node = open_[member - first];
    node.is_folded = true;
    append(summary.marks, node.marks);
    // The cycle's own members have neither a summary nor an extent yet.
    for (const Id next : node.edges) {
      summary.below.push_back(closed_[next].summary);
      extent += closed_[next].extent;
    }
  }
  std::erase(summary.below, kNone);
  sort_distinct(summary.below);
  Closed result{summary.below.empty() ? kNone : summary.below.front(),
                static_cast<std::uint32_t>(std::min(extent, kMaxExtent))};
  if (!summary.marks.empty() || summary.below.size() > 1) {
    result.summary = static_cast<std::uint32_t>(summaries_.size());
    summaries_.push_back(std::move(summary));
  }
  for (const Id member : cycle) {
    closed_[member] = result;
  }
}

std::vector<std::size_t> Reach::marks_from(Id node) const {
  std::vector<std::size_t> marks;
  std::vector<std::uint32_t> pending{closed_[node].summary};
  std::unordered_set<std::uint32_t> seen{kNone};
  while (!pending.empty()) {
    const std::uint32_t next = pending.back();
    pending.pop_back();
    if (seen.insert(next).second) {
      append(marks, summaries_[next].marks);
      pending.insert(pending.end(), summaries_[next].below.rbegin(), summaries_[next].below.rend());
    }
  }
  return marks;
}

}  // namespace semproof::causes
