#include "ledgers/seed/order.h"

#include <fmt/core.h>

#include <set>

#include "validator/base/sequence.h"

namespace semproof::seed {
namespace {

using Edges = std::map<std::string, std::vector<std::string>>;

void find_cycles(const Edges& needs, std::vector<std::string>& path, std::set<std::string>& visited,
                 LoadOrder& order) {
  for (const std::string& next : needs.at(path.back())) {
    if (const auto start = std::find(path.begin(), path.end(), next); start != path.end()) {
      order.cycles.emplace_back(start, path.end()).push_back(next);
    } else if (visited.insert(next).second) {
      path.push_back(next);
      find_cycles(needs, path, visited, order);
      path.pop_back();
    }
  }
}

bool reaches(const Edges& needs, const std::string& from, const std::string& to,
             std::set<std::string>& visited) {
  return from == to ||
         (visited.insert(from).second && any_of(needs.at(from), [&](const std::string& next) {
            return reaches(needs, next, to, visited);
          }));
}

void add_declared_edges(const std::vector<const Dataset*>& datasets, Edges& needs,
                        LoadOrder& order) {
  for (const Dataset* dataset : datasets) {
    for (const std::string& target : dataset->depends_on) {
      std::set<std::string> visited;
      if (!needs.contains(target) || reaches(needs, target, dataset->object, visited)) {
        const std::string_view why = target == dataset->object ? "is itself" : "closes a cycle";
        order.refusal = fmt::format("dependsOn names {}, which {}", target,
                                    needs.contains(target) ? why : "is not in this load");
        order.refusing = dataset;
        return;
      }
      if (!holds(needs.at(dataset->object), target)) {
        needs.at(dataset->object).push_back(target);
      }
    }
  }
}

}  // namespace

LoadOrder order_objects(const std::vector<const Dataset*>& datasets, const Objects& objects) {
  std::vector<std::string> declared;
  Edges needs;
  for (const Dataset* dataset : datasets) {
    if (needs.try_emplace(dataset->object).second) {
      declared.push_back(dataset->object);
    }
  }
  for (auto& [name, targets] : needs) {
    for (const Field& field :
         objects.contains(name) ? std::span(objects.at(name).fields) : std::span<const Field>()) {
      if (field.reference != name && needs.contains(field.reference) &&
          !holds(targets, field.reference)) {
        targets.push_back(field.reference);
      }
    }
  }
  LoadOrder order;
  add_declared_edges(datasets, needs, order);
  Edges needed_by;
  std::map<std::string, std::size_t> waiting;
  for (const std::string& name : declared) {
    waiting[name] = needs.at(name).size();
    if (waiting[name] == 0) {
      order.objects.push_back(name);
    }
    for (const std::string& target : needs.at(name)) {
      needed_by[target].push_back(name);
    }
  }
  for (std::size_t next = 0; next < order.objects.size();
       ++next) {  // NOLINT(modernize-loop-convert)
    for (const std::string& name : needed_by[order.objects[next]]) {
      if (--waiting[name] == 0) {
        order.objects.push_back(name);
      }
    }
  }
  std::set<std::string> visited(order.objects.begin(), order.objects.end());
  for (const std::string& name : declared) {
    if (waiting[name] > 0) {
      order.objects.push_back(name);
    }
    if (std::vector<std::string> path{name}; visited.insert(name).second) {
      find_cycles(needs, path, visited, order);
    }
  }
  return order;
}

}  // namespace semproof::seed
