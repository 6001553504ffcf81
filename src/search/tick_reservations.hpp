#pragma once

#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "grid/steps.hpp"

namespace pincer::search {

/// The reservation table for one tick: who stands on each vertex, and who will after it. `Notes` are the
/// user's own facts about a vertex, kept here so that they share its cache line. A `layout` is a Graph or
/// Tiles.
template <typename Notes = std::monostate>
class TickReservations {
 public:
  TickReservations(int vertices, int units) : slots_(vertices), from_(units), to_(units), steps_(units) {}

  /// Every unit that takes part in the tick is placed first.
  void place(int unit, Vertex vertex) {
    from_[unit] = to_[unit] = vertex;
    steps_[unit] = kUndecided;
    slots_[vertex].occupant = static_cast<Index>(unit);
  }

  /// Gives the unit the vertex, whoever had it.
  void claim(int unit, Vertex to, int direction) {
    to_[unit] = to;
    steps_[unit] = static_cast<std::int8_t>(direction);
    slots_[to].claimant = static_cast<Index>(unit);
  }
  void stay(int unit) { claim(unit, from_[unit], kStay); }
  /// Takes back a unit's step, once another has claimed that vertex.
  void undecide(int unit) {
    to_[unit] = from_[unit];
    steps_[unit] = kUndecided;
  }
  /// Lets nobody step onto the vertex. Its claimant need not be a unit, but is not kNobody.
  void block(Vertex vertex, int claimant) {
    slots_[vertex].claimant = static_cast<Index>(claimant);
    blocked_.push_back(vertex);
  }

  /// Ends the tick.
  void clear() {
    for (const Vertex vertex : from_) slots_[vertex].occupant = kNobody;
    for (const Vertex vertex : to_) slots_[vertex].claimant = kNobody;
    for (const Vertex vertex : blocked_) slots_[vertex].claimant = kNobody;
    blocked_.clear();
  }

  /// Where the unit's step, or kStay, would take it. kNowhere if that collides with one that is decided.
  template <typename Layout>
  [[nodiscard]] Vertex destination(const Layout& layout, int unit, int direction) const {
    const Vertex from = from_[unit];
    const Vertex to = direction == kStay ? from : layout.step(from, direction);
    bool collides = claimant(to) != kNobody;
    if (!collides && direction != kStay) {
      forOncomingSteps(layout, from, to, direction, [&](Vertex here, Vertex there, int) {
        collides = collides || (occupant(here) != kNobody && to_[occupant(here)] == there);
      });
    }
    return collides ? kNowhere : to;
  }

  [[nodiscard]] int occupant(Vertex vertex) const { return slots_[vertex].occupant; }
  [[nodiscard]] int claimant(Vertex vertex) const { return slots_[vertex].claimant; }
  [[nodiscard]] Vertex from(int unit) const { return from_[unit]; }
  /// By unit: where it will be, which is where it stands until that is decided.
  [[nodiscard]] std::span<const Vertex> to() const { return to_; }
  [[nodiscard]] bool decided(int unit) const { return steps_[unit] != kUndecided; }
  /// Of a step that is decided.
  [[nodiscard]] int direction(int unit) const { return steps_[unit]; }
  [[nodiscard]] Notes& notes(Vertex vertex) { return slots_[vertex].notes; }
  [[nodiscard]] const Notes& notes(Vertex vertex) const { return slots_[vertex].notes; }

 private:
  using Index = std::int16_t;
  static constexpr std::int8_t kUndecided = -1;

  struct Slot {
    Index occupant = kNobody;
    Index claimant = kNobody;
    [[no_unique_address]] Notes notes;
  };

  std::vector<Slot> slots_;
  std::vector<Vertex> from_;
  std::vector<Vertex> to_;
  std::vector<std::int8_t> steps_;
  std::vector<Vertex> blocked_;
};

}  // namespace pincer::search
