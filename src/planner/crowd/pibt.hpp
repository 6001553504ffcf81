// One tick for all units, by priority inheritance with backtracking (Okumura, Machida, Défago and Tamura,
// 2019): a unit takes the cell that it likes best, and whoever stands there must move next, or else it takes
// another. Two that cannot pass in a corridor back out to a junction together (Okumura, 2023).
#pragma once

#include "planner/crowd/fields.hpp"

namespace pincer::crowd {

class Pibt {
 public:
  Pibt(const Crowd& crowd, Fields& fields, Random& random);

  /// Every unit that takes part in the tick is placed first.
  void place(int unit, Spot spot, int target) {
    Mover& mover = movers_[unit];
    if (mover.at != spot || mover.target != target) look(mover, spot, target);
    mover.next = {};
    places_[spot].occupant = static_cast<Index>(unit);
  }
  /// For a unit that has no say in its step, which pin() then gives.
  void placeWithoutTarget(int unit, Spot spot);
  /// For this tick, it takes only `open` steps, and prefers `wish` if that holds any.
  void restrict(int unit, Directions open, Directions wish);
  /// Nobody may be on the cell at the next tick.
  void shut(Spot spot);
  /// Nobody wants to be on the cell, the less the greater the threat is (1 to 15).
  void threaten(Spot spot, int threat);

  /// Fixes the unit's step, or kStay. Returns false if that collides with a step that is already fixed.
  bool pin(int unit, int direction);
  /// Finds a step for the unit, and for those that it pushes. Returns false if it has none, not even to stay.
  bool settle(int unit) {
    const Mover& mover = movers_[unit];
    if (mover.next.spot != kNowhere) return true;
    const Place& place = places_[mover.at];
    if (!mover.home || place.claimant != kNobody || place.threat != 0) return push(unit);
    claim(unit, mover.at, kStay);
    return true;
  }

  [[nodiscard]] Stop next(int unit) const { return movers_[unit].next; }
  [[nodiscard]] Directions open(int unit) const { return movers_[unit].open; }
  /// Whether the unit's cell is claimed or threatened.
  [[nodiscard]] bool mustLeave(int unit) const {
    const Place& place = places_[movers_[unit].at];
    return place.claimant != kNobody || place.threat != 0;
  }

  /// Ends the tick, and pays for it.
  void clear();

 private:
  using Index = std::int16_t;

  struct Mover {
    Spot at = kNowhere;
    int target = kNobody;
    Stop next;
    Directions wish = 0;
    Directions open = 0;
    bool home = false;
  };

  struct Place {
    Index occupant = kNobody;
    Index claimant = kNobody;
    Directions exits = 0;
    Directions deadEnds = 0;  ///< The exits to cells that have no other.
    std::uint8_t threat = 0;
  };

  /// A unit that is looking for a step.
  struct Attempt {
    int unit = 0;
    int pulled = kNobody;  ///< Who follows it if it takes its first choice.
    int left = 0;
    /// The best is the lowest. Each has its direction in the last four bits.
    std::array<int, kStay + 1> choices{};
  };

  void look(Mover& mover, Spot spot, int target);
  void claim(int unit, Spot spot, int back) {
    movers_[unit].next = {spot, static_cast<unsigned>(back)};
    places_[spot].claimant = static_cast<Index>(unit);
  }
  [[nodiscard]] bool collides(Spot from, int direction, Spot to) const;
  bool push(int unit);
  static int reluctanceOf(const Mover& mover, int direction);
  void begin(Attempt& attempt, int unit, int pusher);
  int choose(Attempt& attempt);
  void pull(const Attempt& attempt);

  Directions downhill(int unit, Spot spot);
  [[nodiscard]] Directions waysOn(Spot spot, int direction) const;
  int partnerFor(int unit, int direction);
  bool mustPass(int behind, int ahead, Spot spot, int direction);
  [[nodiscard]] bool leadsToJunction(Spot spot, int direction) const;

  const Crowd& crowd_;
  const Tiles& tiles_;
  Fields& fields_;
  Random& random_;
  std::vector<Mover> movers_;
  std::vector<Place> places_;
  std::vector<Attempt> attempts_;
  std::vector<Spot> marked_;  ///< Shut or threatened.
  std::vector<int> restricted_;
  std::int64_t work_ = 0;
};

}  // namespace pincer::crowd
