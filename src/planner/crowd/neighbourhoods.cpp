#include "planner/crowd/neighbourhoods.hpp"

#include <algorithm>

namespace pincer::crowd {
namespace {

constexpr int kTriesPerWeighing = 128;
constexpr int kAllWeights = 1 << 16;
/// Of 256 for the best recipe.
constexpr int kLeastWeight = 8;
/// Most tries let the other units of a group come home this much later. A low limit makes for a quick search.
constexpr int kUsualGive = 10;
/// Annealing begins after this many fruitless tries for each unit.
constexpr int kTriesPerUnit = 2;
/// At its hottest, each further tick of leeway comes with this many chances in 1,000.
constexpr int kHottest = 750;

}  // namespace

Neighbourhoods::Neighbourhoods(const Crowd& crowd, Fields& fields, Random& random,
                               const std::vector<int>& rests, std::vector<Route>& best, int lastTick)
    : crowd_(crowd),
      fields_(fields),
      random_(random),
      rests_(rests),
      best_(best),
      draft_(crowd, fields, random, best, lastTick),
      hasChanged_(crowd.size()) {
  if (std::ranges::any_of(draft_.routes(), &Route::empty)) return;
  changed_.reserve(crowd.size());
  for (int unit = 0; unit < crowd.size(); ++unit) {
    best[unit].reserve(lastTick + 1);
    costs_.push_back(costOf(best[unit]));
    leastDelay_ = delay_ += delayOf(unit);
  }
  for (const int size : {1, 2, 3, 5, 8, 13}) recipes_.push_back({Choice::InTheWay, size});
  for (const int size : {3, 5, 8}) recipes_.push_back({Choice::Nearby, size});
  reweigh();
}

/// The more delayed, the likelier.
int Neighbourhoods::pickDelayed() {
  int best = random_.below(crowd_.size());
  while (delayOf(best) == 0) best = random_.below(crowd_.size());
  const int rival = random_.below(crowd_.size());
  return delayOf(rival) > delayOf(best) ? rival : best;
}

Neighbourhoods::Recipe& Neighbourhoods::pickRecipe() {
  std::int64_t left = random_.below(kAllWeights);
  for (Recipe& recipe : recipes_) {
    left -= recipe.weight;
    if (left < 0) return recipe;
  }
  return recipes_.back();
}

/// Shares out the tries by gain for work, with a few for every recipe, and lets the past fade.
void Neighbourhoods::reweigh() {
  std::int64_t best = 1;
  const auto yield = [](const Recipe& recipe) {
    return ((recipe.gain + 256) << 24) / (recipe.work + 100'000);
  };
  for (const Recipe& recipe : recipes_) best = std::max(best, yield(recipe));
  std::int64_t sum = 1;
  for (Recipe& recipe : recipes_) {
    const std::int64_t share = 256 * yield(recipe) / best;
    sum += recipe.weight = kLeastWeight + share * share / 256;
    recipe.gain -= recipe.gain / 32;
    recipe.work -= recipe.work / 32;
  }
  for (Recipe& recipe : recipes_) recipe.weight = recipe.weight * kAllWeights / sum;
}

std::int64_t Neighbourhoods::tryOne() {
  if (++tries_ % kTriesPerWeighing == 0) reweigh();
  const std::int64_t before = crowd_.budget().spent();
  Recipe& recipe = pickRecipe();
  Group group;
  group.add(pickDelayed());
  for (int walks = 0; group.size() < recipe.size && walks < recipe.size; ++walks) {
    const int unit = group[walks == 0 ? 0 : random_.below(group.size())];
    recipe.choice == Choice::InTheWay ? addInTheWay(unit, recipe.size, group)
                                      : addNearby(unit, recipe.size, group);
  }
  group.shuffle(random_, 1);
  const int gain = redraw(group, drawLeeway());
  delay_ -= gain;
  recipe.gain += std::int64_t{256} * std::max(0, gain);
  recipe.work += crowd_.budget().spent() - before;
  return keepIfBest();
}

/// How much worse this try may make things. A spell is as long as all that went before it, and ends cold.
int Neighbourhoods::drawLeeway() {
  if (tries_ > 2 * heatedAt_ && tries_ - gainedAt_ > std::int64_t{kTriesPerUnit} * crowd_.size()) {
    heatedAt_ = tries_;
  }
  const std::int64_t left = heatedAt_ * 15 / 8 - tries_;
  if (left <= 0) return 0;
  const std::int64_t odds = kHottest * left / heatedAt_;
  int leeway = 0;
  while (random_.below(1000) < odds) ++leeway;
  return leeway;
}

std::int64_t Neighbourhoods::keepIfBest() {
  if (delay_ >= leastDelay_) return 0;
  for (const int unit : changed_) {
    best_[unit] = draft_.routes()[unit];
    hasChanged_[unit] = false;
  }
  changed_.clear();
  gainedAt_ = tries_;
  return std::exchange(leastDelay_, delay_) - delay_;
}

/// Walks straight home from some tick of the unit's route at which that would still be sooner.
void Neighbourhoods::addInTheWay(int unit, int size, Group& group) {
  const Walker& walker = crowd_.walkers[unit];
  const Route& route = draft_.routes()[unit];
  const int target = walker.errands.back().target;
  const int cost = costs_[unit];
  if (cost <= walker.setOut()) return;
  int tick = walker.setOut() + (random_.below(5) == 0 ? 0 : random_.below(cost - walker.setOut()));
  Stop stop{route[tick].spot};
  for (++tick; tick < cost && group.size() < size; ++tick) {
    const Directions down = walker.pace.beatAt(tick) ? fields_.downhill(target, stop.spot) : 0;
    stop.back = kStay;
    if (down != 0) {
      unsigned rest = down;
      for (int skip = random_.below(std::popcount(down)); skip > 0; --skip) rest &= rest - 1;
      const int direction = std::countr_zero(rest);
      stop = {crowd_.tiles.step(stop.spot, direction), static_cast<unsigned>(opposite(direction))};
    }
    crowd_.budget().spend(15);
    group.add(draft_.blockerOf(stop, tick));
  }
}

/// Takes those that are around the unit at some tick at which it is held up.
void Neighbourhoods::addNearby(int unit, int size, Group& group) {
  const Walker& walker = crowd_.walkers[unit];
  const Route& route = draft_.routes()[unit];
  if (costs_[unit] <= walker.setOut()) return;
  int tick = 0;
  for (int tries = 0; tries < 16; ++tries) {
    tick = walker.setOut() + 1 + random_.below(costs_[unit] - walker.setOut());
    const Stop stop = route[tick];
    if (stop.back == kStay ||
        includes(fields_.downhill(walker.errands.back().target, stop.spot), stop.back)) {
      break;
    }
  }
  Spot spot = route[tick - 1].spot;
  for (int steps = 0; steps < 4 * size && group.size() < size; ++steps) {
    const int direction = random_.below(crowd_.tiles.directions());
    if (includes(crowd_.tiles.exits(spot), direction)) spot = crowd_.tiles.step(spot, direction);
    group.add(draft_.blockerOf({spot}, tick - random_.below(2)));
    crowd_.budget().spend(20);
  }
}

/// Returns the gain.
int Neighbourhoods::redraw(const Group& group, int leeway) {
  const int ticks = draft_.timetable().ticks();
  int slack = leeway;
  const int give = random_.below(4) == 0 ? ticks : kUsualGive;
  for (const int unit : group) slack += delayOf(unit);
  for (int index = 0; index < group.size(); ++index) {
    const int unit = group[index];
    const Walker& walker = crowd_.walkers[unit];
    const bool oneCell = walker.errands.size() == 1 && crowd_.homeOf(unit).only != kNowhere;
    const int latest = std::min(rests_[unit] + slack, costs_[unit] + (index == 0 ? leeway : give));
    draft_.lift(unit, oneCell ? std::min(ticks, std::max(latest, walker.setOut()) + 1) : ticks);
  }
  int gain = 0;
  for (const int unit : group) {
    const int cost = draft_.redraw(unit, rests_[unit] + slack);
    slack -= cost - rests_[unit];
    if (slack < 0) {
      draft_.undo();
      return 0;
    }
    gain += costs_[unit] - cost;
  }
  draft_.keep();
  for (const int unit : group) {
    costs_[unit] = costOf(draft_.routes()[unit]);
    if (!hasChanged_[unit]) changed_.push_back(unit);
    hasChanged_[unit] = true;
  }
  return gain;
}

}  // namespace pincer::crowd
