#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <type_traits>
#include <vector>

#include "grid/steps.hpp"

namespace pincer::search {

using Cost = std::int64_t;

/// The cheapest known way to a vertex.
struct TreeNode {
  Cost cost = 0;
  Vertex parent = kNowhere;
  std::uint32_t visit = 0;  ///< The search that last touched it, so that nothing needs clearing.
};

/// The vertices that a best-first search has reached, and which of them it has closed.
template <typename Nodes>
class SearchTree {
 public:
  /// Forgets every vertex.
  void begin(int vertices) {
    visit_ += 2;
    if constexpr (std::is_same_v<Nodes, std::vector<TreeNode>>) {
      nodes_.resize(vertices);
    } else {
      nodes_.clear();
    }
  }

  /// Records the way, unless the vertex is closed or has one as cheap. Returns whether it did.
  bool relax(Vertex vertex, Vertex parent, Cost cost) {
    TreeNode& node = nodes_[vertex];
    if (node.visit > visit_ || (node.visit == visit_ && node.cost <= cost)) return false;
    node = {cost, parent, visit_};
    return true;
  }

  /// These three are for a vertex that is reached.
  [[nodiscard]] const TreeNode& operator[](Vertex vertex) const {
    if constexpr (std::is_same_v<Nodes, std::vector<TreeNode>>) {
      return nodes_[vertex];
    } else {
      return nodes_.at(vertex);
    }
  }
  [[nodiscard]] bool closed(Vertex vertex) const { return (*this)[vertex].visit != visit_; }
  void close(Vertex vertex) { nodes_[vertex].visit = visit_ + 1; }

  /// The vertices after the root, up to `end`.
  [[nodiscard]] std::vector<Vertex> branchTo(Vertex end) const {
    std::vector<Vertex> branch;
    for (; (*this)[end].parent != kNowhere; end = (*this)[end].parent) branch.push_back(end);
    std::ranges::reverse(branch);
    return branch;
  }

  [[nodiscard]] const Nodes& nodes() const { return nodes_; }

 private:
  Nodes nodes_;
  std::uint32_t visit_ = 0;  ///< Marks open nodes; one more marks closed ones.
};

/// With a node for every vertex of the map.
using DenseTree = SearchTree<std::vector<TreeNode>>;
/// For a search that reaches only a few.
using SparseTree = SearchTree<std::map<Vertex, TreeNode>>;

}  // namespace pincer::search
