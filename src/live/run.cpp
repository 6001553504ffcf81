#include "live/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "scenario/changing_map.hpp"
#include "scenario/limits.hpp"
#include "scenario/writer.hpp"

namespace pincer::live {
namespace {

constexpr int kTicksPerSnapshot = 16;
constexpr std::int64_t kSnapshotBytes = std::int64_t{96} << 20;
constexpr std::int64_t kMostSnapshots = 48;
/// Units times ticks.
constexpr int kMostTraceCells = 50'000'000;

void requireRoom(const Scenario& scenario) {
  if (scenario.map.width * scenario.map.height <= limits::kLiveCells) return;
  throw TooLarge(fmt::format("This map has {} cells; a live run takes at most {}. Make it smaller.",
                             scenario.map.width * scenario.map.height, limits::kLiveCells));
}

/// The last tick up to which two scenarios run alike, or -1. Events name lines, so those must agree too.
int lastCommonTick(const Scenario& a, const Scenario& b, bool sameSetting) {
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
  if (!sameSetting && (a.map != b.map || setting(a) != setting(b) || waiting(a) != waiting(b))) return -1;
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
  spare_.reset();
  vertices_.clear();
  world_.emplace(*scenario_, newEvents_);
  trace_ = {};
  facings_.assign(scenario_->units.size(), {});
  scripted_.clear();
  for (int unit = 0; unit < std::ssize(facings_); ++unit) {
    if (scenario_->units[unit].scripted) scripted_.push_back(unit);
  }
  record();
  // A vast world takes long to set up.
  if (rewinds_ && world_->board().units() >= kUnitsForSectors) keepSnapshot();
}

void Run::record() {
  const Board& board = world_->board();
  std::vector<Vertex>& vertices = vertices_.emplace_back(board.units());
  for (int unit = 0; unit < board.units(); ++unit) vertices[unit] = board.vertex(unit);
  for (const int unit : scripted_) facings_[unit].push_back(static_cast<std::int16_t>(board.facing(unit)));
  events_.insert(events_.end(), newEvents_.begin(), newEvents_.end());
  newEvents_.clear();
}

void Run::addCells(std::vector<Path>& paths, int firstTick) const {
  // In blocks of units, so that both sides stay in the cache.
  constexpr std::size_t kBlock = 64;
  const Graph& graph = world_->board().graph();
  for (std::size_t first = 0; first < paths.size(); first += kBlock) {
    for (auto row = vertices_.begin() + firstTick; row != vertices_.end(); ++row) {
      for (std::size_t unit = first; unit < std::min(first + kBlock, paths.size()); ++unit) {
        paths[unit].push_back(graph.cellOf((*row)[unit]));
      }
    }
  }
}

std::vector<Path> Run::pathsFrom(int firstTick) const {
  std::vector<Path> paths(scenario_->units.size());
  for (Path& path : paths) path.reserve(tick() + 1 - firstTick);
  addCells(paths, firstTick);
  return paths;
}

const Plan& Run::trace() const& {
  if (trace_.paths.empty()) {
    trace_.paths = pathsFrom(0);
  } else {
    addCells(trace_.paths, static_cast<int>(trace_.paths[0].size()));
  }
  trace_.lastTick = tick();
  const std::span<const int> moments = world_->staging().happened();
  trace_.moments.assign(moments.begin(), moments.end());
  if (world_->agenda().hasEvents()) trace_.orders = world_->agenda().ticks(world_->board());
  return trace_;
}

Plan Run::trace() && {
  static_cast<void>(trace());
  return std::exchange(trace_, {});
}

int Run::limit() const {
  const int room = kMostTraceCells / std::max(1, world_->board().units());
  return std::min(scenario_->lastTick.value_or(limits::kLastTick), room);
}

bool Run::advance() {
  if (tick() >= limit()) return false;
  world_->advance(newEvents_);
  record();
  if (rewinds_ && snapshotIsDue()) keepSnapshot();
  return true;
}

/// One is put off for a while rather than added to a busy tick.
bool Run::snapshotIsDue() const {
  const int since = tick() - (snapshots_.empty() ? 0 : snapshots_.back()->board().tick());
  const bool busy = world_->workDone() > kDefaultBudget / 2;
  return since >= (busy ? 4 : 1) * kTicksPerSnapshot;
}

void Run::keepSnapshot() {
  const std::int64_t room = std::clamp<std::int64_t>(kSnapshotBytes / world_->bytes(), 1, kMostSnapshots);
  if (spare_) *spare_ = *world_;
  snapshots_.push_back(spare_ ? std::move(spare_) : std::make_unique<World>(*world_));
  // Thin out where the gap that is left is smallest for its age, so that recent ticks stay quick to reach.
  while (std::ssize(snapshots_) > room) {
    const auto tickOf = [&](std::size_t index) { return std::int64_t{snapshots_[index]->board().tick()}; };
    const auto gap = [&](std::size_t index) {
      return tickOf(index + 1) - (index > 0 ? tickOf(index - 1) : 0);
    };
    std::size_t spare = 0;
    for (std::size_t index = 1; index + 1 < snapshots_.size(); ++index) {
      if (gap(index) * (tick() - tickOf(spare)) < gap(spare) * (tick() - tickOf(index))) spare = index;
    }
    spare_ = std::move(snapshots_[spare]);
    snapshots_.erase(snapshots_.begin() + static_cast<std::ptrdiff_t>(spare));
  }
}

World Run::snapshotBefore(int tick) const {
  const auto later =
      std::ranges::upper_bound(snapshots_, tick, {}, [](const auto& world) { return world->board().tick(); });
  std::vector<Event> known;
  return later == snapshots_.begin() ? World(*scenario_, known) : **std::prev(later);
}

void Run::adopt(std::shared_ptr<const Scenario> scenario, bool sameSetting) {
  requireRoom(*scenario);
  const int common = lastCommonTick(*scenario_, *scenario, sameSetting);
  const std::shared_ptr<const Scenario> outgoing = std::exchange(scenario_, std::move(scenario));
  std::optional<World> shown = std::exchange(replay_, std::nullopt);
  if (common < 0) return start();
  std::erase_if(snapshots_, [&](const auto& world) { return world->board().tick() > common; });
  for (const auto& snapshot : snapshots_) snapshot->rebind(*scenario_);
  if (tick() <= common) return world_->rebind(*scenario_);
  // An input is for the tick after the one that is shown.
  if (shown && shown->board().tick() == common) {
    world_ = std::move(shown);
    world_->rebind(*scenario_);
  } else {
    world_ = snapshotBefore(common);
  }
  vertices_.resize(tick() + 1);
  trace_ = {};
  for (std::vector<std::int16_t>& facings : facings_) facings.resize(facings.empty() ? 0 : tick() + 1);
  events_.erase(std::ranges::upper_bound(events_, tick(), {}, &Event::tick), events_.end());
}

const World& Run::worldAt(int tick) {
  if (tick >= this->tick()) return *world_;
  const auto skips = [&](const auto& snapshot) {
    return snapshot->board().tick() > replay_->board().tick() + kTicksPerSnapshot &&
           snapshot->board().tick() <= tick;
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
