#include "live/replanning/way.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace pincer::live {
namespace {

/// How far on a way is rejoined.
constexpr int kReach = 6;

struct Link {
  std::array<Vertex, kReach + 2> steps{};
  int count = 0;
  int joins = 0;  ///< The step of the way on which it ends.
};

/// Steps over plain floor of which each gets one nearer.
std::optional<Link> beeline(const Graph& graph, Vertex from, Cell cell, Vertex to) {
  const Cell target = graph.cellOf(to);
  Link link;
  for (int left = graph.stepsApart(cell, target); left > 0; --left) {
    int best = -1;
    int nearest = 0;
    graph.forExits(from, [&](Vertex next, int direction) {
      const Cell there = cell + kSteps[direction];
      const int squared = squaredDistance(there, target);
      if (graph.stepsApart(there, target) >= left || (best >= 0 && squared >= nearest)) return;
      if (next != to && !plain(graph, next)) return;
      best = direction;
      nearest = squared;
    });
    if (best < 0) return std::nullopt;
    cell = cell + kSteps[best];
    from += graph.offset(best);
    link.steps[link.count++] = from;
  }
  return link;
}

/// A link from the vertex that leaves at most `extra` more steps than next() would.
std::optional<Link> linkTo(const Graph& graph, const Way& way, Vertex vertex, int extra) {
  const Cell cell = graph.cellOf(vertex);
  for (int joins = std::min(way.size(), kReach) - 1; joins >= 0; --joins) {
    if (graph.stepsApart(cell, graph.cellOf(way[joins])) > joins + extra) continue;
    if (std::optional<Link> link = beeline(graph, vertex, cell, way[joins])) {
      link->joins = joins;
      return link;
    }
  }
  return std::nullopt;
}

}  // namespace

bool Way::passes(Vertex vertex, int steps) const {
  return std::find(steps_.end() - std::min(steps, size()), steps_.end(), vertex) != steps_.end();
}

bool Way::gainsBy(const Graph& graph, Vertex vertex) const {
  return vertex == next() || (plain(graph, vertex) && linkTo(graph, *this, vertex, 0));
}

void Way::follow(const Graph& graph, Vertex from, Vertex to) {
  if (to == next()) return skipNext();
  std::optional<Link> link = linkTo(graph, *this, to, 0);
  if (!link) link = linkTo(graph, *this, to, 2);
  if (!link) return steps_.push_back(from);
  steps_.resize(steps_.size() - 1 - link->joins);
  for (int step = link->count - 1; step >= 0; --step) steps_.push_back(link->steps[step]);
}

void Way::detour(const Graph& graph, std::span<const Vertex> steps) {
  follow(graph, kNowhere, steps.back());
  steps_.insert(steps_.end(), steps.rbegin(), steps.rend());
}

void Way::keepFirst(int steps) {
  steps_.erase(steps_.begin(), steps_.end() - steps);
}

void Way::extend(Vertex here, std::span<const Vertex> steps) {
  std::vector<std::pair<Vertex, int>> known{{here, 0}};
  for (int step = 0; step < size(); ++step) known.emplace_back((*this)[step], step + 1);
  std::ranges::sort(known);
  int kept = size();
  int skipped = 0;
  for (int step = 0; step < std::ssize(steps) && !empty(); ++step) {
    const auto found = std::ranges::lower_bound(known, std::pair(steps[step], 0));
    if (found == known.end() || found->first != steps[step] || found->second - step - 1 >= kept - skipped) {
      continue;
    }
    kept = found->second;
    skipped = step + 1;
  }
  keepFirst(kept);
  steps_.insert(steps_.begin(), steps.rbegin(), steps.rend() - skipped);
}

}  // namespace pincer::live
