#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace pincer {

/// Union-find over the numbers from 0. A set goes by its lowest member.
class DisjointSets {
 public:
  explicit DisjointSets(int count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

  int find(int member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }
  void unite(int one, int other) {
    const int first = find(one);
    const int second = find(other);
    parents_[std::max(first, second)] = std::min(first, second);
  }

 private:
  std::vector<int> parents_;
};

}  // namespace pincer
