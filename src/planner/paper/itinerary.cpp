#include "planner/paper/itinerary.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace pincer::paper {
namespace {

using Legs = std::vector<const Leg*>;

class Itinerary {
 public:
  explicit Itinerary(Turn& turn) : turn_(turn), scenario_(turn.context.scenario()) {}

  /// Makes the movements that are `left`, and then finds somewhere to rest.
  // NOLINTNEXTLINE(misc-no-recursion): as deep as the unit has movements.
  std::optional<Path> complete(const Progress& progress, const Legs& left) {
    // What is still possible depends only on which movements are left, so orders share their searches.
    TimedAStar& search = searches_.try_emplace(left, turn_, left).first->second;
    if (!search.start(progress)) return std::nullopt;
    if (left.empty()) return rest(search, progress.path.back());
    const Legs choices = choicesAmong(left, progress.path.back());
    for (std::size_t tried = 0; !search.exhausted(); ++tried) {
      const auto [leg, node] = aimOf(choices, tried);
      if (turn_.listener != nullptr) {
        turn_.listener->headed(turn_.unit, leg->demand->specification->rule, node);
      }
      const std::optional<Progress> further = search.next(leg, node);
      if (!further) break;
      if (std::optional<Path> path = complete(*further, leftAfter(further->path, left))) return path;
      turn_.stages.addBacktrack(turn_.unit, false);
      if (turn_.listener != nullptr) turn_.listener->backtracked(turn_.unit, false);
    }
    search.release();
    return std::nullopt;
  }

 private:
  std::optional<Path> rest(TimedAStar& search, Cell from) const {
    if (turn_.listener != nullptr) turn_.listener->headed(turn_.unit, std::nullopt, from);
    std::optional<Progress> whole = search.next(nullptr, from);
    search.release();
    if (!whole) return std::nullopt;
    const Cell last = whole->path.back();
    whole->path.resize(scenario_.lastTick.value_or(0) + 1, last);
    return std::move(whole->path);
  }

  /// The movements that could come next: the earliest deadline first, then the earliest window, then the
  /// nearest.
  [[nodiscard]] Legs choicesAmong(Legs legs, Cell from) const {
    std::ranges::stable_sort(legs, {}, [&](const Leg* leg) {
      return std::tuple(leg->demand->deadline(), leg->demand->specification->first,
                        stepsAcross(leg->planningNodes.front() - from, scenario_.moves));
    });
    const int due = legs.front()->demand->deadline();
    std::erase_if(legs, [&](const Leg* leg) { return leg->demand->specification->first > due; });
    return legs;
  }

  /// Each backtrack turns to the next movement, and each pass over them to their next planning nodes. When
  /// all have been tried, the search goes on toward the last.
  static std::pair<const Leg*, Cell> aimOf(const Legs& choices, std::size_t tried) {
    std::size_t passes = 1;
    for (const Leg* leg : choices) passes = std::max(passes, leg->planningNodes.size());
    tried = std::min(tried, passes * choices.size() - 1);
    const Leg* leg = choices[tried % choices.size()];
    return {leg, leg->planningNodes[tried / choices.size() % leg->planningNodes.size()]};
  }

  /// Less those that the end of the path meets, which need not include the one that was steered for.
  [[nodiscard]] Legs leftAfter(const Path& path, Legs legs) const {
    std::erase_if(legs, [&](const Leg* leg) {
      const bool done = leg->demand->doneAt(path.back(), static_cast<int>(path.size()) - 1);
      if (done && turn_.listener != nullptr) turn_.listener->arrived(leg->demand->specification->rule, path);
      return done;
    });
    return legs;
  }

  Turn& turn_;
  const Scenario& scenario_;
  std::map<Legs, TimedAStar> searches_;
};

}  // namespace

std::optional<Path> findItinerary(Turn& turn, const std::vector<Leg>& legs) {
  const Cell start = turn.context.scenario().units[turn.unit].start;
  if (turn.obstacles.at(turn.demands, start, 0)) return std::nullopt;
  Legs all;
  for (const Leg& leg : legs) all.push_back(&leg);
  return Itinerary(turn).complete({{start}}, all);
}

}  // namespace pincer::paper
