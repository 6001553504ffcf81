#include "support/believability.hpp"

#include "planner/motion/itinerary.hpp"
#include "planner/soft_rules.hpp"

namespace pincer::test {
namespace {

/// A planned unit's steps from one stop to the next.
struct StretchOfWalk {
  std::span<const motion::Step> steps;  ///< The first is where it sets out.
  BeatClock clock;
  int cue = 0;
  int deadline = 0;
};

template <typename Count>
Blemishes sumOverLegs(const Scenario& scenario, const Answer& answer, const Count& count) {
  const std::vector<int> held = rulesHeldBy(scenario, answer.plan);
  Budget budget;
  tactical::Context context(scenario, budget);
  Plan plan = answer.plan;
  motion::Draft draft(context, held, plan, {});
  Blemishes sum;
  for (int unit = 0; unit < draft.units(); ++unit) {
    if (!draft.isFree(unit)) continue;
    const motion::Walk& walk = draft.walk(unit);
    std::vector<motion::Stop> stops = motion::Itinerary(draft, {&unit, 1}, false).courses.at(unit).stops;
    stops.push_back({static_cast<int>(walk.size()) - 1});
    for (int from = 0; const motion::Stop& stop : stops) {
      StretchOfWalk leg{std::span(walk).subspan(from, stop.index - from + 1), draft.clockOf(unit), 0, kNever};
      for (const int rule : stop.rules) {
        const Rule& source = scenario.rules[rule];
        const TickRange window = draft.rulebook().windowOf(rule);
        leg.cue = std::max(leg.cue, draft.rulebook().cueOf(rule));
        if (!source.sometime()) leg.deadline = std::min(leg.deadline, window.first);
        if (source.time.max || scenario.lastTick) {
          leg.deadline = std::min(leg.deadline, window.last - draft.rulebook().stretchOf(rule));
        }
      }
      if (stop.index > std::exchange(from, stop.index)) sum += count(leg, context.movement());
    }
  }
  return sum;
}

/// A breadth-first search that keeps the fewest turns for each cell and heading.
Blemishes leastBetween(const MovementClass& movement, Cell from, Cell to) {
  const int width = movement.layout().width;
  std::vector<int> numbers(static_cast<std::size_t>(width) * movement.layout().height, -1);
  struct Reached {
    Cell cell;
    int steps = 0;
    std::array<int, kStay> turns{};
  };
  std::vector<Reached> queue{{from}};
  numbers[from.y * width + from.x] = 0;
  for (std::size_t next = 0;; ++next) {
    const Reached here = queue[next];
    const int fewest = std::ranges::min(here.turns);
    if (here.cell == to) return {here.steps, fewest};
    forDirections(movement.exits(here.cell), [&](int direction) {
      const Cell cell = here.cell + kSteps[direction];
      int& number = numbers[cell.y * width + cell.x];
      if (number < 0) {
        number = static_cast<int>(queue.size());
        queue.emplace_back(Reached{cell, here.steps + 1}).turns.fill(kNever);
      }
      if (queue[number].steps > here.steps) {
        queue[number].turns[direction] = std::min(here.turns[direction], fewest + 1);
      }
    });
  }
}

}  // namespace

Blemishes& Blemishes::operator+=(const Blemishes& other) {
  steps += other.steps;
  turns += other.turns;
  reversals += other.reversals;
  halts += other.halts;
  stepsBeforeCue += other.stepsBeforeCue;
  stepsByWalls += other.stepsByWalls;
  return *this;
}

Blemishes blemishesOf(const Scenario& scenario, const Answer& answer) {
  const Map& map = scenario.map;
  return sumOverLegs(scenario, answer, [&](const StretchOfWalk& leg, const MovementClass&) {
    const std::span<const motion::Step> steps = leg.steps;
    const int last = static_cast<int>(steps.size()) - 1;
    const auto pauseBefore = [&](int index) {
      return index < 2 || index > last
                 ? kNever
                 : steps[index].beat - steps[index - 1].beat - map.beatsOn(steps[index - 1].cell);
    };
    Blemishes counts{last};
    for (int index = 1; index <= last; ++index) {
      const int angle = index > 1 ? motion::angleBetween(steps[index - 1].heading, steps[index].heading) : 0;
      const int usual = std::min(pauseBefore(index - 1), pauseBefore(index + 1));
      const auto isWall = [&](Cell step) {
        return map.contains(steps[index].cell + step) && !map.walkable(steps[index].cell + step);
      };
      counts += {0,
                 angle > 0 ? 1 : 0,
                 angle > 2 ? 1 : 0,
                 index > 1 && pauseBefore(index) > usual + leg.clock.speed ? 1 : 0,
                 leg.clock.tickOf(steps[index].beat) <= leg.cue ? 1 : 0,
                 std::ranges::any_of(kSteps, isWall) ? 1 : 0};
    }
    return counts;
  });
}

Blemishes leastBlemishesOf(const Scenario& scenario, const Answer& answer) {
  return sumOverLegs(scenario, answer, [&](const StretchOfWalk& leg, const MovementClass& movement) {
    Blemishes least = leastBetween(movement, leg.steps.front().cell, leg.steps.back().cell);
    if (leg.cue > 0) {
      least.stepsBeforeCue = std::max<std::int64_t>(
          0, least.steps - (leg.clock.beatsBy(leg.deadline) - leg.clock.beatsBy(leg.cue)));
    }
    return least;
  });
}

int longestPause(const Path& path) {
  int longest = 0;
  for (int tick = 1, last = 0; tick < std::ssize(path); ++tick) {
    if (path[tick] != path[tick - 1]) longest = std::max(longest, tick - std::exchange(last, tick));
  }
  return longest;
}

}  // namespace pincer::test
