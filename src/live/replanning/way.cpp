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
  std::array<Spot, kReach + 2> steps{};
  int count = 0;
  int joins = 0;  ///< The step of the way on which it ends.
};

/// Steps over plain floor of which each gets one nearer.
std::optional<Link> beeline(const Terrain& terrain, Spot from, Cell cell, Spot to) {
  const Cell target = terrain.cellOf(to);
  Link link;
  for (int left = terrain.stepsApart(cell, target); left > 0; --left) {
    int best = -1;
    int nearest = 0;
    terrain.forExits(from, [&](Spot next, int direction) {
      const Cell there = cell + kSteps[direction];
      const int squared = search::squaredDistance(there, target);
      if (terrain.stepsApart(there, target) >= left || (best >= 0 && squared >= nearest)) return;
      if (next != to && !plain(terrain, next)) return;
      best = direction;
      nearest = squared;
    });
    if (best < 0) return std::nullopt;
    cell = cell + kSteps[best];
    from += terrain.offset(best);
    link.steps[link.count++] = from;
  }
  return link;
}

/// A link from the spot that leaves at most `extra` more steps than next() would.
std::optional<Link> linkTo(const Terrain& terrain, const Way& way, Spot spot, int extra) {
  const Cell cell = terrain.cellOf(spot);
  for (int joins = std::min(way.size(), kReach) - 1; joins >= 0; --joins) {
    if (terrain.stepsApart(cell, terrain.cellOf(way[joins])) > joins + extra) continue;
    if (std::optional<Link> link = beeline(terrain, spot, cell, way[joins])) {
      link->joins = joins;
      return link;
    }
  }
  return std::nullopt;
}

}  // namespace

bool Way::passes(Spot spot, int steps) const {
  return std::find(steps_.end() - std::min(steps, size()), steps_.end(), spot) != steps_.end();
}

bool Way::gainsBy(const Terrain& terrain, Spot spot) const {
  return spot == next() || (plain(terrain, spot) && linkTo(terrain, *this, spot, 0));
}

void Way::follow(const Terrain& terrain, Spot from, Spot to) {
  if (to == next()) return skipNext();
  std::optional<Link> link = linkTo(terrain, *this, to, 0);
  if (!link) link = linkTo(terrain, *this, to, 2);
  if (!link) return steps_.push_back(from);
  steps_.resize(steps_.size() - 1 - link->joins);
  for (int step = link->count - 1; step >= 0; --step) steps_.push_back(link->steps[step]);
}

void Way::detour(const Terrain& terrain, std::span<const Spot> steps) {
  follow(terrain, kNowhere, steps.back());
  steps_.insert(steps_.end(), steps.rbegin(), steps.rend());
}

void Way::keepFirst(int steps) {
  steps_.erase(steps_.begin(), steps_.end() - steps);
}

void Way::extend(Spot here, std::span<const Spot> steps) {
  std::vector<std::pair<Spot, int>> known{{here, 0}};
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
