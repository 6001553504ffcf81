#include "planner/paper/timed_astar.hpp"

#include <algorithm>
#include <utility>

#include "search/best_first.hpp"

namespace pincer::paper {
namespace {

/// With its entry in the open list, and the slack of both vectors.
constexpr std::int64_t kWordsOfNode = 16;

}  // namespace

TimedAStar::TimedAStar(Turn& turn, std::vector<const Leg*> legs)
    : turn_(turn),
      scenario_(turn.context.scenario()),
      clock_(clockOf(scenario_, scenario_.units[turn.unit])),
      legs_(std::move(legs)) {}

/// Whether the node meets the movement, or is a place to wait for its window to open.
bool TimedAStar::inPosition(const Node& node) const {
  if (leg_ == nullptr) return false;
  const int first = leg_->demand->specification->first;
  if (node.tick < first && leg_->allTheWay && node.cell != planningNode_) return false;
  return leg_->demand->metAt(node.cell, std::max(node.tick, first));
}

int TimedAStar::stepsLeft(const Node& node) const {
  return leg_ == nullptr || inPosition(node) ? 0 : stepsAcross(planningNode_ - node.cell, scenario_.moves);
}

/// The first tick by which the unit could have taken that many more steps.
int TimedAStar::arrival(const Node& node, int steps) const {
  if (steps == 0) return node.tick;
  return clock_.speed == 0 ? kNever : clock_.tickOf(clock_.beatsBy(node.tick) + node.owed + steps);
}

TimedAStar::Entry TimedAStar::entryFor(int index) const {
  const Node& node = nodes_[index];
  // A unit that is early waits in position. Otherwise every other way to spend that time would come first.
  if (inPosition(node)) return {0, 0, node.steps, -node.tick, index};
  const int left = stepsLeft(node);
  return {arrival(node, left), left, node.steps, -node.tick, index};
}

State TimedAStar::shown(const Node& node) const {
  return {node.cell, node.tick, arrival(node, stepsLeft(node)) - node.tick};
}

/// False if the time spent so far already puts some movement out of reach.
bool TimedAStar::inTime(const Node& node) const {
  return std::ranges::all_of(legs_, [&](const Leg* leg) {
    const auto& [low, high] = leg->bounds;
    const Cell nearest{std::clamp(node.cell.x, low.x, high.x), std::clamp(node.cell.y, low.y, high.y)};
    return arrival(node, stepsAcross(nearest - node.cell, scenario_.moves)) <= leg->demand->deadline();
  });
}

std::size_t TimedAStar::placeOf(const Node& node) const {
  const std::size_t cell = static_cast<std::size_t>(node.cell.y) * scenario_.map.width + node.cell.x;
  return cell * turn_.context.movement().slowest() + node.owed;
}

bool TimedAStar::isClosed(const Node& node) const {
  return node.tick < std::ssize(closed_) && !closed_[node.tick].empty() && closed_[node.tick][placeOf(node)];
}

void TimedAStar::close(const Node& node) {
  if (node.tick >= std::ssize(closed_)) {
    hold(5 * (node.tick + 1 - std::ssize(closed_)));
    closed_.resize(node.tick + 1);
  }
  std::vector<bool>& layer = closed_[node.tick];
  if (layer.empty()) {
    const std::int64_t places = std::ssize(scenario_.map.ground) * turn_.context.movement().slowest();
    hold(places / 64 + 4);
    layer.resize(places);
  }
  layer[placeOf(node)] = true;
}

void TimedAStar::hold(std::int64_t words) {
  requireRoom(turn_.words += words);
  turn_.context.budget().spend(words);
}

void TimedAStar::push(const Node& node) {
  hold(kWordsOfNode);
  nodes_.push_back(node);
  open_.push(entryFor(static_cast<int>(nodes_.size()) - 1));
}

void TimedAStar::offer(const Node& node, Cell from) {
  if (isClosed(node) || !inTime(node)) return;
  std::optional<Blocker> blocker = turn_.obstacles.at(turn_.demands, node.cell, node.tick);
  if (!blocker && from != node.cell) blocker = turn_.obstacles.oncoming(from, node.cell, node.tick);
  if (!blocker) push(node);
  if (turn_.listener == nullptr) return;
  blocker ? turn_.listener->refused(node.cell, node.tick, *blocker) : turn_.listener->opened(shown(node));
}

bool TimedAStar::start(const Progress& from) {
  const Node node{from.path.back(), static_cast<int>(from.path.size()) - 1, from.owed};
  if (isClosed(node) || !inTime(node)) return false;
  before_ = from.path;
  push(node);
  return true;
}

void TimedAStar::release() {
  turn_.words -= kWordsOfNode * std::ssize(nodes_);
  nodes_ = std::vector<Node>();
  open_ = {};
  before_ = Path();
}

/// The tick from which nothing forbids the cell any more.
int TimedAStar::freeFrom(Cell cell) {
  const int after = scenario_.lastTick.value_or(0) + 1;
  const auto [known, fresh] = freeFrom_.try_emplace(cell, after);
  int& tick = known->second;
  if (fresh) {
    while (tick > 0 && !turn_.obstacles.at(turn_.demands, cell, tick - 1)) --tick;
    turn_.context.budget().spend((after - tick) *
                                 (10 + std::ssize(turn_.demands) + std::ssize(scenario_.units)));
  }
  return tick;
}

bool TimedAStar::meetsGoal(const Node& node) {
  if (legs_.empty()) return freeFrom(node.cell) <= node.tick;
  return std::ranges::any_of(legs_,
                             [&](const Leg* leg) { return leg->demand->doneAt(node.cell, node.tick); });
}

/// True for a goal. That has no successors here, because the search for the movements then left takes over.
bool TimedAStar::expand(int index) {
  const Node node = nodes_[index];
  close(node);
  turn_.context.budget().spend(200 + 20 * std::ssize(turn_.demands) + 10 * std::ssize(scenario_.units));
  if (turn_.stages.expansionCount++ < static_cast<std::int64_t>(Stages::kMostEvents)) {
    turn_.stages.expansions.push_back({turn_.unit, node.cell, node.tick, planningNode_});
  }
  if (turn_.listener != nullptr) turn_.listener->expanded(shown(node));
  if (meetsGoal(node)) return true;
  const MovementClass& movement = turn_.context.movement();
  const int tick = node.tick + 1;
  const bool beat = clock_.beatAt(tick);
  offer({node.cell, tick, beat ? std::max(0, node.owed - 1) : node.owed, node.steps, index}, node.cell);
  for (int direction = 0; beat && node.owed == 0 && direction < scenario_.moves; ++direction) {
    if (!movement.canStep(node.cell, direction)) continue;
    const Cell cell = node.cell + kSteps[direction];
    offer({cell, tick, movement.beatsOn(cell) - 1, node.steps + 1, index}, node.cell);
  }
  return false;
}

std::optional<Progress> TimedAStar::next(const Leg* leg, Cell planningNode) {
  if (leg != leg_ || planningNode != planningNode_) {
    leg_ = leg;
    planningNode_ = planningNode;
    turn_.context.budget().spend(20 * open_.size());
    open_.rekey([&](const Entry& entry) { return entryFor(std::get<4>(entry)); });
  }
  const std::optional<Entry> found = search::bestFirst(
      open_, [&](const Entry& entry) { return isClosed(nodes_[std::get<4>(entry)]); },
      [&](const Entry& entry) { return expand(std::get<4>(entry)); });
  if (!found) return std::nullopt;
  const int last = std::get<4>(*found);
  Progress progress{before_, nodes_[last].owed};
  progress.path.resize(nodes_[last].tick + 1);
  turn_.context.budget().spend(100 + std::ssize(progress.path));
  for (int at = last; at >= 0; at = nodes_[at].parent) progress.path[nodes_[at].tick] = nodes_[at].cell;
  return progress;
}

}  // namespace pincer::paper
