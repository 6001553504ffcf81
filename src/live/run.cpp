#include "live/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "scenario/changing_map.hpp"
#include "scenario/limits.hpp"
#include "scenario/route.hpp"
#include "scenario/writer.hpp"

namespace pincer::live {
namespace {

constexpr int kTicksPerSnapshot = 16;
constexpr std::size_t kLeastPathCapacity = 64;
constexpr std::int64_t kSnapshotBytes = std::int64_t{96} << 20;
constexpr std::int64_t kMostSnapshots = 48;

void requireRoom(const Scenario& scenario) {
  if (scenario.map.width * scenario.map.height <= limits::kLiveCells) return;
  throw TooLarge(fmt::format("This map has {} cells; a live run takes at most {}. Make it smaller.",
                             scenario.map.width * scenario.map.height, limits::kLiveCells));
}

/// The last tick up to which two scenarios run alike, or -1. Events name lines, so those must agree too.
int lastCommonTick(const Scenario& a, const Scenario& b) {
  const auto setting = [](const Scenario& scenario) {
    std::vector<std::pair<int, std::string>> lines;
    for (Statement& statement : statementsOf(scenario)) {
      if (statement.kind != Statement::Kind::Order) {
        lines.emplace_back(statement.line, std::move(statement.text));
      }
    }
    return lines;
  };
  const auto waiting = [](const Scenario& scenario) {
    std::vector<Order> orders;
    std::ranges::copy_if(scenario.orders, std::back_inserter(orders),
                         [](const Order& order) { return order.after.has_value(); });
    return orders;
  };
  if (a.map != b.map || setting(a) != setting(b) || waiting(a) != waiting(b)) return -1;
  const std::vector<int> inA = ordersInTime(a);
  const std::vector<int> inB = ordersInTime(b);
  const auto [fromA, fromB] =
      std::ranges::mismatch(inA, inB, [&](int ofA, int ofB) { return a.orders[ofA] == b.orders[ofB]; });
  std::int64_t first = limits::kLastTick + 1;
  if (fromA != inA.end()) first = std::min(first, a.orders[*fromA].tick(a.rate));
  if (fromB != inB.end()) first = std::min(first, b.orders[*fromB].tick(b.rate));
  // Tick 0 counts on the first plan, which an order for tick 1 sets aside.
  return first <= 1 && !a.rules.empty() ? -1 : static_cast<int>(first) - 1;
}

}  // namespace

Run::Run(std::shared_ptr<const Scenario> scenario, bool rewinds)
    : scenario_(std::move(scenario)), rewinds_(rewinds) {
  requireRoom(*scenario_);
  start();
}

void Run::start() {
  events_.clear();
  snapshots_.clear();
  world_.emplace(*scenario_, events_);
  trace_ = {};
  facings_.clear();
  for (const Unit& unit : scenario_->units) {
    // Unequal capacities keep the paths from all growing in one tick.
    Path& path = trace_.paths.emplace_back();
    path.reserve(kLeastPathCapacity + trace_.paths.size() % kLeastPathCapacity);
    path.push_back(unit.start);
    facings_.emplace_back(unit.scripted ? 1 : 0, static_cast<std::int16_t>(firstFacingOf(unit)));
  }
  noteEvents();
}

void Run::noteEvents() {
  const std::span<const int> moments = world_->staging().happened();
  trace_.moments.assign(moments.begin(), moments.end());
  if (world_->agenda().hasEvents()) trace_.orders = world_->agenda().ticks(world_->board());
}

int Run::limit() const {
  const int room = limits::kTraceCells / std::max(1, world_->board().units());
  return std::min(scenario_->lastTick.value_or(limits::kLastTick), room);
}

bool Run::advance() {
  if (tick() >= limit()) return false;
  world_->advance(events_);
  ++trace_.lastTick;
  for (int unit = 0; unit < std::ssize(trace_.paths); ++unit) {
    trace_.paths[unit].push_back(world_->board().cell(unit));
    if (!facings_[unit].empty()) {
      facings_[unit].push_back(static_cast<std::int16_t>(world_->board().facing(unit)));
    }
  }
  noteEvents();
  if (rewinds_ && tick() % kTicksPerSnapshot == 0) keepSnapshot();
  return true;
}

void Run::keepSnapshot() {
  const std::int64_t room = std::clamp<std::int64_t>(kSnapshotBytes / world_->bytes(), 1, kMostSnapshots);
  snapshots_.push_back(*world_);
  // Thin out where the gap that is left is smallest for its age, so that recent ticks stay quick to reach.
  while (std::ssize(snapshots_) > room) {
    const auto tickOf = [&](std::size_t index) { return std::int64_t{snapshots_[index].board().tick()}; };
    const auto gap = [&](std::size_t index) {
      return tickOf(index + 1) - (index > 0 ? tickOf(index - 1) : 0);
    };
    std::size_t spare = 0;
    for (std::size_t index = 1; index + 1 < snapshots_.size(); ++index) {
      if (gap(index) * (tick() - tickOf(spare)) < gap(spare) * (tick() - tickOf(index))) spare = index;
    }
    snapshots_.erase(snapshots_.begin() + static_cast<std::ptrdiff_t>(spare));
  }
}

World Run::snapshotBefore(int tick) const {
  const auto later =
      std::ranges::upper_bound(snapshots_, tick, {}, [](const World& world) { return world.board().tick(); });
  std::vector<Event> known;
  return later == snapshots_.begin() ? World(*scenario_, known) : *std::prev(later);
}

void Run::adopt(std::shared_ptr<const Scenario> scenario) {
  requireRoom(*scenario);
  const int common = lastCommonTick(*scenario_, *scenario);
  const std::shared_ptr<const Scenario> outgoing = std::exchange(scenario_, std::move(scenario));
  replay_.reset();
  if (common < 0) return start();
  std::erase_if(snapshots_, [&](const World& world) { return world.board().tick() > common; });
  for (World& snapshot : snapshots_) snapshot.rebind(*scenario_);
  if (tick() <= common) {
    world_->rebind(*scenario_);
    return noteEvents();
  }
  world_ = snapshotBefore(common);
  trace_.lastTick = world_->board().tick();
  for (Path& path : trace_.paths) path.resize(tick() + 1);
  for (std::vector<std::int16_t>& facings : facings_) facings.resize(facings.empty() ? 0 : tick() + 1);
  noteEvents();
  events_.erase(std::ranges::upper_bound(events_, tick(), {}, &Event::tick), events_.end());
}

const World& Run::worldAt(int tick) {
  if (tick >= this->tick()) return *world_;
  const auto skips = [&](const World& snapshot) {
    return snapshot.board().tick() > replay_->board().tick() + kTicksPerSnapshot &&
           snapshot.board().tick() <= tick;
  };
  if (!replay_ || replay_->board().tick() > tick || std::ranges::any_of(snapshots_, skips)) {
    replay_ = snapshotBefore(tick);
  }
  for (std::vector<Event> known; replay_->board().tick() < tick; known.clear()) {
    replay_->advance(known);
  }
  return *replay_;
}

}  // namespace pincer::live
