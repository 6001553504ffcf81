#include "planner/motion/draft.hpp"

#include "scenario/parts.hpp"

namespace pincer::motion {
namespace {

constexpr int kWorkPerTick = 8;

std::vector<Walk> walksOf(const Scenario& scenario, const Plan& plan) {
  std::vector<Walk> walks;
  walks.reserve(plan.paths.size());
  for (const Unit& unit : scenario.units) {
    walks.push_back(walkOf(plan.paths[walks.size()], clockOf(scenario, unit)));
  }
  return walks;
}

std::int64_t ticksOfWalking(const Draft& draft) {
  std::int64_t ticks = 0;
  for (int unit = 0; unit < draft.units(); ++unit) ticks += draft.restOf(unit);
  return ticks;
}

Cell cellOfDoor(const Door* door) {
  return door->cell;
}

}  // namespace

Draft::Draft(tactical::Context& context, std::span<const int> rules, Plan& plan,
             const std::vector<bool>& kept)
    : context_(context),
      plan_(plan),
      walks_(walksOf(context.scenario(), plan)),
      lifted_(walks_.size(), 1),
      rulebook_(context, rules, plan),
      occupancy_(context.scenario().map, plan.lastTick, ticksOfWalking(*this)) {
  for (const Unit& unit : scenario().units) {
    free_.push_back(!isFixed(unit) && (kept.empty() || !kept[free_.size()]) ? 1 : 0);
  }
  for (const Door& door : scenario().doors) {
    if (door.everShuts()) doors_.push_back(&door);
  }
  std::ranges::sort(doors_, {}, cellOfDoor);
}

void Draft::lift(int unit) {
  if (std::exchange(lifted_[unit], 1) != 0) return;
  occupancy_.remove(walks_[unit], clockOf(unit));
}

void Draft::place(int unit, Walk walk) {
  if (walk != walks_[unit]) {
    drawOn(plan_.paths[unit], walk, clockOf(unit));
    walks_[unit] = std::move(walk);
  }
  place(unit);
}

void Draft::place(int unit) {
  occupancy_.add(walks_[unit], clockOf(unit));
  lifted_[unit] = 0;
  budget().spend(std::int64_t{2} * kWorkPerTick * restOf(unit) + plan_.lastTick);
}

void Draft::liftFrom(int unit, int index) {
  occupancy_.remove(std::span(walks_[unit]).subspan(index), clockOf(unit));
}

void Draft::insert(int unit, int index, std::span<const Step> steps) {
  Walk& walk = walks_[unit];
  walk.insert(walk.begin() + index + 1, steps.begin(), steps.end());
  drawOn(plan_.paths[unit], std::span(walk).subspan(index), clockOf(unit));
  occupancy_.add(std::span(walk).subspan(index), clockOf(unit));
  budget().spend(plan_.lastTick - tickOf(walk[index], clockOf(unit)));
}

const Door* Draft::doorOn(Cell cell) const {
  const auto found = std::ranges::lower_bound(doors_, cell, {}, cellOfDoor);
  return found != doors_.end() && (*found)->cell == cell ? *found : nullptr;
}

}  // namespace pincer::motion
