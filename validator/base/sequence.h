#pragma once

// What C++23's ranges do in one call.

#include <algorithm>
#include <iterator>
#include <type_traits>
#include <utility>
#include <vector>

namespace semproof {

template <typename T, typename Range>
void append(std::vector<T>& to, const Range& more) {
  to.insert(to.end(), std::begin(more), std::end(more));
}

template <typename T>
void append(std::vector<T>& to, std::vector<T>&& more) {
  to.insert(to.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

template <typename T>
void sort_distinct(std::vector<T>& values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

template <typename Range, typename T>
bool holds(const Range& range, const T& value) {
  return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

template <typename Range, typename Test>
bool any_of(const Range& range, Test test) {
  return std::any_of(std::begin(range), std::end(range), std::move(test));
}

template <typename Range, typename Test>
bool all_of(const Range& range, Test test) {
  return std::all_of(std::begin(range), std::end(range), std::move(test));
}

template <typename Range, typename Test>
std::size_t count_of(const Range& range, Test test) {
  return static_cast<std::size_t>(
      std::count_if(std::begin(range), std::end(range), std::move(test)));
}

/// The first element that passes the test, or nullptr.
template <typename Range, typename Test>
auto first_of(Range& range, Test test) {
  const auto at = std::find_if(std::begin(range), std::end(range), std::move(test));
  return at == std::end(range) ? nullptr : &*at;
}

/// The result of `function` for each element.
template <typename Range, typename Function>
auto mapped(const Range& range, Function function) {
  std::vector<std::decay_t<decltype(function(*std::begin(range)))>> results;
  results.reserve(std::size(range));
  for (const auto& element : range) {
    results.push_back(function(element));
  }
  return results;
}

}  // namespace semproof
