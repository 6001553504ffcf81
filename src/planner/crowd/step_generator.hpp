// One tick for all units of a crowd, by PIBT: which steps each prefers. Two that cannot pass in a corridor
// back out to a junction together (Okumura, 2023).
#pragma once

#include "planner/crowd/crowd.hpp"
#include "search/pibt.hpp"

namespace pincer::crowd {

class StepGenerator {
 public:
  StepGenerator(const Crowd& crowd, TileFields& fields, Random& random);

  /// Every unit that takes part in the tick is placed first.
  void place(int unit, Vertex vertex, int target) {
    if (table_.from(unit) != vertex || movers_[unit].target != target) look(movers_[unit], vertex, target);
    table_.place(unit, vertex);
  }
  /// For a unit that has no say in its step, which pin() then gives.
  void placeWithoutTarget(int unit, Vertex vertex);
  /// For this tick, it takes only `open` steps, and the `preferred` ones first if there are any.
  void restrict(int unit, Directions open, Directions preferred);
  /// Nobody may be on the cell at the next tick.
  void shut(Vertex vertex);
  /// Nobody wants to be on the cell, the less the greater the threat is (1 to 15).
  void threaten(Vertex vertex, int threat);

  /// Fixes the unit's step, or kStay. Returns false if that collides with a step that is already fixed.
  bool pin(int unit, int direction);
  /// Finds a step for the unit, and for those that it pushes. Returns false if it has none, not even to stay.
  bool settle(int unit) {
    if (table_.decided(unit)) return true;
    if (!movers_[unit].home || mustLeave(unit)) return push(unit);
    table_.stay(unit);
    return true;
  }

  /// For a unit whose step is decided.
  [[nodiscard]] Stop next(int unit) const {
    return {table_.to()[unit], static_cast<unsigned>(opposite(table_.direction(unit)))};
  }
  [[nodiscard]] Directions open(int unit) const { return movers_[unit].open; }
  /// Whether the unit's cell is claimed or threatened.
  [[nodiscard]] bool mustLeave(int unit) const {
    return table_.claimant(table_.from(unit)) != kNobody || table_.notes(table_.from(unit)).threat != 0;
  }

  /// Ends the tick, and pays for it.
  void clear();

 private:
  struct Mover {
    int target = kNobody;
    Directions preferred = 0;
    Directions open = 0;
    bool home = false;
    int follower = kNobody;  ///< Who follows it if it takes its first choice.
  };

  struct Place {
    Directions exits = 0;
    Directions deadEnds = 0;  ///< The exits to cells that have no other.
    std::uint8_t threat = 0;
  };

  void look(Mover& mover, Vertex vertex, int target);
  bool push(int unit);
  [[nodiscard]] int reluctanceOf(int unit, int direction) const;
  void rank(int unit, int pusher, search::RankedSteps& steps);
  void pull(int unit, Vertex vertex);

  Directions downhill(int unit, Vertex vertex);
  [[nodiscard]] Directions waysOn(Vertex vertex, int direction) const;
  int partnerFor(int unit, int direction);
  bool mustPass(int behind, int ahead, Vertex vertex, int direction);
  [[nodiscard]] bool leadsToJunction(Vertex vertex, int direction) const;

  const Crowd& crowd_;
  const Tiles& tiles_;
  TileFields& fields_;
  Random& random_;
  std::vector<Mover> movers_;
  std::vector<std::uint8_t> headings_;  ///< Of each unit's latest step, which it keeps to among equal ones.
  search::TickReservations<Place> table_;
  search::Pibt pibt_;
  std::vector<Vertex> threatened_;
  std::vector<int> restricted_;
  std::int64_t work_ = 0;
};

}  // namespace pincer::crowd
