#include "planner/crowd/pibt.hpp"

#include <algorithm>

namespace pincer::crowd {
namespace {

/// What choose() returns when it pushes nobody.
constexpr int kSettled = -1;
constexpr int kStuck = -2;

constexpr int kShut = -2;
constexpr int kDirectionBits = 15;

/// What makes a step a worse choice, from the least to the most telling. Three random bits lie below them.
constexpr int kDiagonal = 1 << 7;
constexpr int kOccupied = 1 << 8;
constexpr int kInTheWay = 1 << 10;
constexpr int kNoCloser = 1 << 13;
constexpr int kThreat = 1 << 15;

}  // namespace

Pibt::Pibt(const Crowd& crowd, Fields& fields, Random& random)
    : crowd_(crowd),
      tiles_(crowd.tiles),
      fields_(fields),
      random_(random),
      movers_(crowd.size()),
      places_(tiles_.spots()),
      attempts_(crowd.size() + 1) {
  for (Spot spot = 0; spot < tiles_.spots(); ++spot) {
    const Directions exits = places_[spot].exits = tiles_.exits(spot);
    if (!std::has_single_bit(exits)) continue;
    const int direction = std::countr_zero(exits);
    places_[tiles_.step(spot, direction)].deadEnds |= 1 << opposite(direction);
  }
  crowd.budget().spend(std::int64_t{2} * tiles_.spots());
}

void Pibt::look(Mover& mover, Spot spot, int target) {
  const Target& goal = crowd_.targets[target];
  mover = {spot, target, {}, 0, places_[spot].exits, goal.contains(spot)};
  if (!mover.home) mover.wish = fields_.downhill(target, spot);
  if (goal.ground == 0) return;
  forDirections(mover.open, [&](int direction) {
    if (!has(crowd_.grounds[goal.ground], tiles_.step(spot, direction))) mover.open ^= 1 << direction;
  });
}

void Pibt::placeWithoutTarget(int unit, Spot spot) {
  movers_[unit] = {spot};
  places_[spot].occupant = static_cast<Index>(unit);
}

void Pibt::restrict(int unit, Directions open, Directions wish) {
  Mover& mover = movers_[unit];
  mover.open &= open;
  if (wish != 0) {
    mover.wish = (mover.wish & wish) != 0 ? mover.wish & wish : wish;
    mover.home = false;
  }
  restricted_.push_back(unit);
}

void Pibt::shut(Spot spot) {
  places_[spot].claimant = kShut;
  marked_.push_back(spot);
}

void Pibt::threaten(Spot spot, int threat) {
  places_[spot].threat = std::max(places_[spot].threat, static_cast<std::uint8_t>(threat));
  marked_.push_back(spot);
}

void Pibt::clear() {
  for (const Mover& mover : movers_) {
    places_[mover.at].occupant = kNobody;
    places_[mover.next.spot].claimant = kNobody;
  }
  for (const Spot spot : marked_) {
    places_[spot].claimant = kNobody;
    places_[spot].threat = 0;
  }
  for (const int unit : restricted_) movers_[unit].target = kNobody;
  marked_.clear();
  restricted_.clear();
  crowd_.budget().spend(std::exchange(work_, 0) + std::int64_t{12} * crowd_.size());
}

bool Pibt::collides(Spot from, int direction, Spot to) const {
  const auto steps = [&](Spot here, Spot there) {
    const int unit = places_[here].occupant;
    return unit != kNobody && movers_[unit].next.spot == there;
  };
  if (places_[to].claimant != kNobody || (direction != kStay && steps(to, from))) return true;
  if (direction < kStraightSteps || direction == kStay) return false;
  const Spot across = tiles_.step(from, direction & 1);
  const Spot along = tiles_.step(from, direction >> 1);
  return steps(across, along) || steps(along, across);
}

bool Pibt::pin(int unit, int direction) {
  const Spot from = movers_[unit].at;
  const Spot to = direction == kStay ? from : tiles_.step(from, direction);
  if (collides(from, direction, to)) return false;
  claim(unit, to, direction == kStay ? kStay : opposite(direction));
  return true;
}

bool Pibt::push(int unit) {
  const int squatter = places_[movers_[unit].at].claimant;
  begin(attempts_[0], unit, kNobody);
  for (int depth = 0; depth >= 0;) {
    Attempt& attempt = attempts_[depth];
    const int pushed = choose(attempt);
    if (pushed == kSettled) {
      for (; depth >= 0; --depth) pull(attempts_[depth]);
      return true;
    }
    if (pushed != kStuck) {
      begin(attempts_[++depth], pushed, attempt.unit);
      continue;
    }
    // It stays, which takes the cell back from the unit that pushed it.
    if (--depth >= 0) {
      claim(attempt.unit, movers_[attempt.unit].at, kStay);
      attempts_[depth].pulled = kNobody;
    }
  }
  movers_[unit].next = {};
  places_[movers_[unit].at].claimant = static_cast<Index>(squatter);
  return false;
}

/// From 0 to 3: how little the unit would like to be pushed in that direction.
int Pibt::reluctanceOf(const Mover& mover, int direction) {
  if (mover.next.spot != kNowhere) return 0;
  return mover.home ? 2 : includes(mover.wish, opposite(direction)) ? 3 : 1;
}

void Pibt::begin(Attempt& attempt, int unit, int pusher) {
  const Mover& mover = movers_[unit];
  const Directions pushersWay = pusher == kNobody ? 0 : downhill(pusher, mover.at);
  int noise = random_.below(1 << 24);
  attempt.unit = unit;
  attempt.left = 0;
  int best = places_[mover.at].threat * kThreat + (mover.home ? 0 : kNoCloser) + kStay;
  attempt.choices[attempt.left++] = best;
  forDirections(mover.open, [&](int direction) {
    const Spot spot = tiles_.step(mover.at, direction);
    const Place& place = places_[spot];
    const bool keepsHome = mover.home && crowd_.targets[mover.target].contains(spot);
    int choice = direction | (noise & 7) << 4 | (direction < kStraightSteps ? 0 : kDiagonal);
    noise >>= 3;
    choice += place.threat * kThreat + (includes(mover.wish, direction) ? 0
                                        : keepsHome                     ? kNoCloser
                                                                        : 2 * kNoCloser);
    choice += includes(pushersWay, direction) ? kInTheWay : 0;
    if (place.occupant != kNobody) choice += kOccupied * reluctanceOf(movers_[place.occupant], direction);
    attempt.choices[attempt.left++] = choice;
    best = std::min(best, choice);
  });
  attempt.pulled =
      includes(mover.wish, best & kDirectionBits) ? partnerFor(unit, best & kDirectionBits) : kNobody;
  if (attempt.pulled != kNobody) {
    for (int& choice : std::span(attempt.choices.data(), attempt.left)) {
      choice += (2 - 2 * (choice / kNoCloser & 3)) * kNoCloser;
    }
  }
  work_ += 50;
}

/// Claims the best cell that is left, and returns the unit that has to leave it.
int Pibt::choose(Attempt& attempt) {
  const Spot from = movers_[attempt.unit].at;
  while (attempt.left > 0) {
    int* best = std::min_element(attempt.choices.data(), attempt.choices.data() + attempt.left);
    const int direction = *best & kDirectionBits;
    *best = attempt.choices[--attempt.left];
    const Spot to = direction == kStay ? from : tiles_.step(from, direction);
    if (collides(from, direction, to)) {
      attempt.pulled = kNobody;
      continue;
    }
    claim(attempt.unit, to, direction == kStay ? kStay : opposite(direction));
    const int occupant = places_[to].occupant;
    return occupant != kNobody && movers_[occupant].next.spot == kNowhere ? occupant : kSettled;
  }
  return kStuck;
}

void Pibt::pull(const Attempt& attempt) {
  if (attempt.pulled == kNobody || movers_[attempt.pulled].next.spot != kNowhere) return;
  const Mover& pulled = movers_[attempt.pulled];
  forDirections(pulled.open, [&](int direction) {
    if (tiles_.step(pulled.at, direction) == movers_[attempt.unit].at) pin(attempt.pulled, direction);
  });
}

Directions Pibt::downhill(int unit, Spot spot) {
  const int target = movers_[unit].target;
  work_ += 8;
  return target == kNobody ? 0 : fields_.downhill(target, spot);
}

/// The ways on for a unit that has come to the cell in that direction. A niche with a unit at home in it is
/// none.
Directions Pibt::waysOn(Spot spot, int direction) const {
  Directions ways = places_[spot].exits & ~(1 << opposite(direction));
  forDirections(ways & places_[spot].deadEnds, [&](int way) {
    const int occupant = places_[tiles_.step(spot, way)].occupant;
    if (occupant != kNobody && movers_[occupant].home) ways ^= 1 << way;
  });
  return ways;
}

/// The unit that this one has to change places with, before it can take its step.
int Pibt::partnerFor(int unit, int direction) {
  const Spot here = movers_[unit].at;
  const Spot there = tiles_.step(here, direction);
  if (std::popcount(waysOn(there, direction)) > 1) return kNobody;
  int partner = places_[there].occupant;
  if (partner == kNobody || movers_[partner].next.spot != kNowhere ||
      !mustPass(unit, partner, here, direction)) {
    partner = kNobody;
    // One that would follow it into the corridor, and has further to go in there, must go first.
    forDirections(places_[here].exits & ~(1 << direction), [&](int side) {
      const int other = places_[tiles_.step(here, side)].occupant;
      if (partner == kNobody && other != kNobody && mustPass(other, unit, here, direction)) partner = other;
    });
  }
  return partner != kNobody && leadsToJunction(here, opposite(direction)) ? partner : kNobody;
}

/// Whether `behind`, on the cell, would push `ahead` down a corridor to where that unit has to come back past
/// it.
bool Pibt::mustPass(int behind, int ahead, Spot spot, int direction) {
  Spot front = tiles_.step(spot, direction);
  bool pushing = includes(downhill(behind, spot), direction);
  while (pushing) {
    const Directions ways = waysOn(front, direction);
    if (ways == 0) break;
    if (!std::has_single_bit(ways)) return false;
    direction = std::countr_zero(ways);
    spot = std::exchange(front, tiles_.step(front, direction));
    pushing = includes(downhill(behind, spot), direction);
  }
  const int target = movers_[behind].target;
  return (pushing || (target != kNobody && crowd_.targets[target].contains(spot))) &&
         includes(downhill(ahead, front), opposite(direction));
}

/// Whether there is room to pass somewhere, for a unit that comes to the cell in that direction and goes on.
bool Pibt::leadsToJunction(Spot spot, int direction) const {
  const Spot first = spot;
  do {
    const Directions ways = waysOn(spot, direction);
    if (!std::has_single_bit(ways)) return ways != 0;
    direction = std::countr_zero(ways);
    spot = tiles_.step(spot, direction);
  } while (spot != first);
  return false;
}

}  // namespace pincer::crowd
