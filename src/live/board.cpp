#include "live/board.hpp"

#include <algorithm>

namespace pincer::live {
namespace {

/// In units of time. A patrol that pauses for less is waited for, and not walked around.
constexpr int kTimeToPark = 3;

}  // namespace

Board::Board(const Scenario& scenario)
    : scenario_(&scenario),
      graph_(movementClassOf(scenario)),
      occupants_(graph_.vertices(), kNobody),
      tolls_(scenario.doors.size()),
      ordered_(scenario.doors.size()) {
  for (const Unit& unit : scenario.units) {
    occupants_[graph_.vertexOf(unit.start)] = static_cast<std::int16_t>(units());
    bodies_.push_back({graph_.vertexOf(unit.start), unit.speed});
  }
  for (int door = 0; door < std::ssize(tolls_); ++door) swing(door, shutAt(door, 0));
}

int Board::nextBeat(int unit, int skipped) const {
  return clock(unit).tickOf(clock(unit).beatsBy(tick_) + 1 + skipped);
}

bool Board::shutAt(int door, int tick) const {
  return ordered_[door] ? shut(door) : closedAt(scenario_->doors[door], tick, scenario_->rate);
}

bool Board::mayChange(int door) const {
  const Door& windows = scenario_->doors[door];
  return !ordered_[door] && std::ranges::any_of(windows.closed, [&](const Range& window) {
    return (windows.period && window.max) ||
           window.max.value_or(window.min) >= Rational(tick_, scenario_->rate);
  });
}

bool Board::mayEnter(int unit, Vertex vertex) const {
  if (!open(vertex)) return false;
  const int door = graph_.doorAt(vertex);
  if (door < 0) return true;
  const int stay = nextBeat(unit, graph_.beatsOn(vertex) - 1) - 1;
  for (int tick = std::min(stay, scenario_->lastTick.value_or(stay)); tick > tick_; --tick) {
    if (shutAt(door, tick)) return false;
  }
  return true;
}

void Board::beginTick() {
  ++tick_;
  for (int unit = 0; unit < units(); ++unit) {
    Body& body = bodies_[unit];
    const bool beat = clock(unit).beatAt(tick_);
    body.ready = beat && body.beatsOwed == 0;
    if (beat && !body.ready) --body.beatsOwed;
  }
  for (int door = 0; door < std::ssize(tolls_); ++door) swing(door, shutAt(door, tick_));
}

void Board::swing(int door, bool shut) {
  if (this->shut(door) == shut) return;
  tolls_[door] = shut ? kShut : 0;
  ++swings_;
}

void Board::setDoor(int door, bool shut) {
  ordered_[door] = true;
  swing(door, shut);
}

void Board::setGround(Cell cell, int ground) {
  const Vertex vertex = graph_.vertexOf(cell);
  if (graph_.beatsOn(vertex) == ground) return;
  graph_.setGround(vertex, ground);
  ++(ground == Map::kWall ? closings_ : openings_);
}

void Board::park(Vertex vertex, bool on) {
  if (graph_.parked(vertex) == on) return;
  graph_.setParked(vertex, on);
  ++(on ? closings_ : openings_);
}

void Board::setRole(int unit, Role role) {
  Body& body = bodies_[unit];
  body.role = body.speed == 0 && role == Role::Walker ? Role::Held : role;
  body.lastStep = tick_;
  park(body.vertex, body.role == Role::Held || body.speed == 0);
}

void Board::endTick(std::span<const Vertex> vertices) {
  for (int unit = 0; unit < units(); ++unit) {
    if (vertices[unit] == vertex(unit)) continue;
    occupants_[vertex(unit)] = kNobody;
    park(vertex(unit), false);
  }
  for (int unit = 0; unit < units(); ++unit) {
    Body& body = bodies_[unit];
    if (vertices[unit] != body.vertex) {
      body.vertex = vertices[unit];
      body.beatsOwed = graph_.beatsOn(body.vertex) - 1;
      body.lastStep = tick_;
      occupants_[body.vertex] = static_cast<std::int16_t>(unit);
    }
    if (body.role == Role::Walker) continue;
    if (body.role == Role::Held || (body.ready && tick_ - body.lastStep > kTimeToPark * scenario_->rate)) {
      park(body.vertex, true);
    }
  }
}

}  // namespace pincer::live
