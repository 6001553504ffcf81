#include "live/board.hpp"

#include <algorithm>

#include "check/ground.hpp"

namespace pincer::live {
namespace {

/// In units of time. A patrol that pauses for less is waited for, and not walked around.
constexpr int kTimeToPark = 3;

Terrain terrainOf(const Scenario& scenario) {
  std::vector<Cell> doors(scenario.doors.size());
  std::ranges::transform(scenario.doors, doors.begin(), &Door::cell);
  return {scenario.map, scenario.moves, doors};
}

}  // namespace

Board::Board(const Scenario& scenario)
    : scenario_(&scenario),
      terrain_(terrainOf(scenario)),
      occupants_(terrain_.spots(), kNobody),
      tolls_(scenario.doors.size()),
      ordered_(scenario.doors.size()) {
  for (const Unit& unit : scenario.units) {
    occupants_[terrain_.spotOf(unit.start)] = static_cast<std::int16_t>(units());
    bodies_.push_back({terrain_.spotOf(unit.start), unit.speed});
  }
  for (int door = 0; door < std::ssize(tolls_); ++door) swing(door, shutAt(door, 0));
}

int Board::nextBeat(int unit, int skipped) const {
  const std::int64_t rate = scenario_->rate;
  const std::int64_t beat = std::int64_t{tick_} * speed(unit) / rate + 1 + skipped;
  return static_cast<int>((beat * rate + speed(unit) - 1) / speed(unit));
}

bool Board::shutAt(int door, int tick) const {
  return ordered_[door] ? shut(door) : check::doorClosed(scenario_->doors[door], tick, scenario_->rate);
}

bool Board::mayChange(int door) const {
  const Door& windows = scenario_->doors[door];
  return !ordered_[door] && std::ranges::any_of(windows.closed, [&](const Range& window) {
    return (windows.period && window.max) ||
           window.max.value_or(window.min) >= Rational(tick_, scenario_->rate);
  });
}

bool Board::mayEnter(int unit, Spot spot) const {
  if (!open(spot)) return false;
  const int door = terrain_.doorAt(spot);
  if (door < 0) return true;
  const int stay = nextBeat(unit, terrain_.ground(spot) - 1) - 1;
  for (int tick = std::min(stay, scenario_->lastTick.value_or(stay)); tick > tick_; --tick) {
    if (shutAt(door, tick)) return false;
  }
  return true;
}

void Board::beginTick() {
  const std::int64_t tick = ++tick_;
  const int rate = scenario_->rate;
  for (Body& body : bodies_) {
    const bool beat = body.speed == rate || tick * body.speed / rate > (tick - 1) * body.speed / rate;
    body.ready = beat && body.beatsOwed == 0;
    if (beat && !body.ready) --body.beatsOwed;
  }
  for (int door = 0; door < std::ssize(tolls_); ++door) swing(door, shutAt(door, tick_));
}

void Board::swing(int door, bool shut) {
  if (this->shut(door) == shut) return;
  tolls_[door] = shut ? search::kShut : 0;
  ++swings_;
}

void Board::setDoor(int door, bool shut) {
  ordered_[door] = true;
  swing(door, shut);
}

void Board::setGround(Cell cell, int ground) {
  const Spot spot = terrain_.spotOf(cell);
  if (terrain_.ground(spot) == ground) return;
  terrain_.setGround(spot, ground);
  ++(ground == Map::kWall ? closings_ : openings_);
}

void Board::park(Spot spot, bool on) {
  if (terrain_.parked(spot) == on) return;
  terrain_.setParked(spot, on);
  ++(on ? closings_ : openings_);
}

void Board::setRole(int unit, Role role) {
  Body& body = bodies_[unit];
  body.role = body.speed == 0 && role == Role::Walker ? Role::Held : role;
  body.lastStep = tick_;
  park(body.spot, body.role == Role::Held || body.speed == 0);
}

void Board::endTick(std::span<const Spot> spots) {
  for (int unit = 0; unit < units(); ++unit) {
    if (spots[unit] == spot(unit)) continue;
    occupants_[spot(unit)] = kNobody;
    park(spot(unit), false);
  }
  for (int unit = 0; unit < units(); ++unit) {
    Body& body = bodies_[unit];
    if (spots[unit] != body.spot) {
      body.spot = spots[unit];
      body.beatsOwed = terrain_.ground(body.spot) - 1;
      body.lastStep = tick_;
      occupants_[body.spot] = static_cast<std::int16_t>(unit);
    }
    if (body.role == Role::Walker) continue;
    if (body.role == Role::Held || (body.ready && tick_ - body.lastStep > kTimeToPark * scenario_->rate)) {
      park(body.spot, true);
    }
  }
}

}  // namespace pincer::live
