#include "planner/tactical/views.hpp"

#include <algorithm>

#include "grid/spans.hpp"
#include "scenario/movement.hpp"
#include "scenario/parts.hpp"

namespace pincer::tactical {
namespace {

/// For each word of a view's box, some of whose 64 cells have been looked at one by one.
constexpr std::int64_t kWorkPerViewWord = 150;
constexpr std::int64_t kWorkPerWalkedCell = 25;
constexpr std::int64_t kWordsOfAnEntry = 20;

}  // namespace

std::size_t Views::KeyHash::operator()(const Key& key) const noexcept {
  std::uint64_t hash = key.eyes.squaredRange;
  for (const int part :
       {key.from.cell.x, key.from.cell.y, key.from.region.value_or(-1), key.eyes.facing, key.number}) {
    hash = (hash + static_cast<std::uint32_t>(part)) * 0x9e3779b97f4a7c15;
  }
  return static_cast<std::size_t>(hash ^ hash >> 32);
}

Views::Views(const Scenario& scenario, const MovementClass& movement, Budget& budget)
    : scenario_(scenario),
      movement_(movement),
      budget_(budget),
      cues_(doorCuesOf(scenario)),
      doorsShut_(std::ranges::any_of(scenario.doors, &Door::everShuts)),
      scripts_(scenario.units.size()),
      doorNumbers_{{{}, 0}},
      doorStates_{&doorNumbers_.begin()->first} {}

void Views::claim(std::int64_t words) {
  requireRoom(words_ += 2 * (words + kWordsOfAnEntry));
  budget_.spend(2 * words + 10 * kWordsOfAnEntry);
}

const RouteScript& Views::scriptOf(int unit) {
  std::optional<RouteScript>& script = scripts_[unit];
  if (!script) claim(2 * std::ssize(script.emplace(scenario_.units[unit], scenario_.map).changes()));
  return *script;
}

Pose Views::poseOf(int unit, int tick) {
  return scriptOf(unit).after(clockOf(scenario_, scenario_.units[unit]).beatsBy(std::int64_t{tick}));
}

Eyes Views::eyesAt(int unit, int tick) {
  const Unit& source = scenario_.units[unit];
  return eyesOf(source, isFixed(source) && source.cone < 360 ? poseOf(unit, tick).facing : 0);
}

int Views::doorsAt(int tick, Cues ended) {
  if (!doorsShut_) return 0;
  if (const auto known = doorsByTick_.find({tick, ended}); known != doorsByTick_.end()) return known->second;
  std::vector<Cell> shut;
  for (const Door& door : scenario_.doors) {
    // The cues beyond the last bit go with it.
    const auto cue =
        std::min<std::ptrdiff_t>(std::ranges::lower_bound(cues_, door.until.value_or(0)) - cues_.begin(), 63);
    if ((door.until && (ended >> cue & 1) == 0) || closedAt(door, tick, scenario_.rate)) {
      shut.push_back(door.cell);
    }
  }
  std::ranges::sort(shut);
  budget_.spend(60 * std::ssize(scenario_.doors));
  const auto [entry, fresh] = doorNumbers_.try_emplace(std::move(shut), static_cast<int>(doorStates_.size()));
  if (fresh) doorStates_.push_back(&entry->first);
  claim(fresh ? std::ssize(entry->first) : 0);
  return doorsByTick_[{tick, ended}] = entry->second;
}

BoxedSet Views::lookFrom(Cell cell, const Key& key) {
  BoxedSet view = viewOf(opacity(key.number), key.eyes, cell, key.target);
  budget_.spend(kWorkPerViewWord * view.words());
  return view;
}

const BoxedSet& Views::seenFrom(const Viewpoint& from, const Eyes& eyes, Sought target, int doors) {
  const auto inRange = [&](Cell door) {
    return from.region || squaredDistance(door, from.cell) <= eyes.squaredRange;
  };
  const Key key{from, eyes, target, std::ranges::any_of(*doorStates_[doors], inRange) ? doors : 0};
  if (const auto known = views_.find(key); known != views_.end()) return known->second;
  BoxedSet view = from.region ? BoxedSet(movement_.layout().whole()) : lookFrom(from.cell, key);
  if (from.region) {
    for (const Cell cell : cellsOf(scenario_.regions[*from.region].spans)) view.unite(lookFrom(cell, key));
  }
  claim(view.words());
  return views_.emplace(key, std::move(view)).first->second;
}

const BoxedSet& Views::withinSteps(const Viewpoint& from, int steps) {
  const Key key{.from = from, .number = steps};
  if (const auto known = walks_.find(key); known != walks_.end()) return known->second;
  const Region* region = from.region ? &scenario_.regions[*from.region] : nullptr;
  std::vector<Cell> cells = region != nullptr ? cellsOf(region->spans) : std::vector{from.cell};
  std::erase_if(cells, [&](Cell cell) { return !movement_.passable(cell); });
  const Box sources = region != nullptr ? region->bounds : Box{from.cell, from.cell};
  BoxedSet reached(overlapOf(widened(sources, steps), movement_.layout().whole()));
  for (const Cell cell : cells) reached.add(cell);
  for (std::size_t next = 0; steps-- > 0 && next < cells.size();) {
    for (const std::size_t end = cells.size(); next < end; ++next) {
      forDirections(movement_.exits(cells[next]), [&](int direction) {
        const Cell cell = cells[next] + kSteps[direction];
        if (!reached.has(cell)) reached.add(cells.emplace_back(cell));
      });
    }
  }
  budget_.spend(kWorkPerWalkedCell * std::ssize(cells));
  claim(reached.words());
  return walks_.emplace(key, std::move(reached)).first->second;
}

}  // namespace pincer::tactical
