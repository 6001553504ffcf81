#include "live/groups/yielding.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "live/groups/corridors.hpp"

namespace pincer::live {
namespace {

constexpr int kStepsKeptClear = 4;

// What a unit that makes way minds, from the most to the least.
constexpr int kForBlockingAPass = 256;
constexpr int kForLeavingItsWay = 64;
constexpr int kForBeingInTheWayAgain = 32;
constexpr int kForPushing = 16;
constexpr int kForADoor = 8;
constexpr int kForSlowGround = 4;

/// Breaks ties differently in each tick, so that no shuffle repeats for ever.
unsigned scramble(int tick, int unit, int direction) {
  const unsigned mixed = (static_cast<unsigned>(tick) * 73'856'093U) ^
                         (static_cast<unsigned>(unit) * 19'349'663U) ^
                         (static_cast<unsigned>(direction) * 83'492'791U);
  return mixed * 2'654'435'761U >> 16;
}

int nuisanceOf(const Turn& turn, Spot spot) {
  const Terrain& terrain = turn.board.terrain();
  return (vacant(turn, spot) ? 0 : kForPushing) + (terrain.doorAt(spot) >= 0 ? kForADoor : 0) +
         (terrain.ground(spot) > Map::kFloor ? kForSlowGround : 0);
}

}  // namespace

bool vacant(const Turn& turn, Spot spot) {
  const int other = turn.board.occupant(spot);
  return turn.traffic.claimant(spot) == kNobody && (other == kNobody || turn.traffic.spots()[other] != spot);
}

Spot bypassOf(const Turn& turn, const Walkers& walkers, int unit) {
  const Terrain& terrain = turn.board.terrain();
  const Way& way = walkers[unit].way();
  Spot bypass = kNowhere;
  terrain.forExits(turn.board.spot(unit), [&](Spot spot, int) {
    if (bypass == kNowhere && spot != way.next() && vacant(turn, spot) && way.gainsBy(terrain, spot)) {
      bypass = spot;
    }
  });
  return bypass;
}

Choices laneFor(const Turn& turn, const Walkers& walkers, int unit) {
  const Terrain& terrain = turn.board.terrain();
  const Way& way = walkers[unit].way();
  const Spot here = turn.board.spot(unit);
  Choices lane;
  const auto onward = [&](Spot from, const auto& visit) {
    terrain.forExits(from, [&](Spot spot, int) {
      if (lane.count == 0 && spot != here && plain(terrain, spot) && vacant(turn, spot)) visit(spot);
    });
  };
  onward(here, [&](Spot first) {
    onward(first, [&](Spot second) {
      if (terrain.directions() > kStraightSteps) {
        if (way.gainsBy(terrain, second)) lane = {{first, second}, 2};
        return;
      }
      onward(second, [&](Spot third) {
        if (third != first && way.gainsBy(terrain, third)) lane = {{first, second, third}, 3};
      });
    });
  });
  return lane;
}

Choices waysOut(const Turn& turn, const Walkers& walkers, int unit, int pusher, int first) {
  const Board& board = turn.board;
  const Terrain& terrain = board.terrain();
  const Walker& walker = walkers[unit];
  const Walker& leader = walkers[first];
  const Spot here = board.spot(unit);
  const bool underWay = !walker.way().empty() && walker.standsAsideAt != board.tick();
  const bool beingPassed = leader.onErrand() || (leader.claim.passing && !walkers.mates(unit, first));
  // Among mates it goes on or stays, since they exchange goals and need not pass each other.
  const bool amongMates = unit != first && walkers.mates(unit, first) && walkers.mates(unit, pusher);
  const bool urgent = leader.desperate() || leader.onErrand() || leader.claim.passing || board.trapped(first);
  const bool queues = amongMates && !urgent && walker.navigator.whole() && leader.navigator.whole();
  // A side with room is worth waiting for, though those there may have no beat now.
  bool mayStepAside = false;
  if (beingPassed && unit != first && !leader.desperate()) {
    terrain.forExits(here, [&](Spot spot, int) {
      mayStepAside =
          mayStepAside || (spot != board.spot(pusher) && board.open(spot) && !terrain.parked(spot) &&
                           !leader.way().passes(spot, kStepsKeptClear) && hasRoom(board, spot, here));
    });
  }

  std::array<std::tuple<int, int, bool, unsigned, Spot>, kSteps.size()> ranked;
  int count = 0;
  terrain.forExits(here, [&](Spot spot, int direction) {
    if (turn.traffic.claimant(spot) != kNobody) return;
    const bool gains = underWay && walker.way().gainsBy(terrain, spot);
    if (queues && !gains) return;
    int nuisance = nuisanceOf(turn, spot) + (gains ? 0 : kForLeavingItsWay);
    if (first != unit && leader.way().passes(spot, kStepsKeptClear)) {
      if (mayStepAside && leader.way().passes(here, kStepsKeptClear)) return;
      nuisance += beingPassed ? kForBlockingAPass : gains ? 0 : kForBeingInTheWayAgain;
    }
    // In a packed crowd the nearest gap is the one that the first unit leaves.
    const int toGap = vacant(turn, spot) ? 0 : terrain.stepsApart(terrain.cellOf(spot), board.cell(first));
    const bool straightOn = spot - here == here - board.spot(pusher);
    ranked[count++] = {nuisance, toGap, straightOn, scramble(board.tick(), unit, direction), spot};
  });
  Choices choices;
  for (std::span left = std::span(ranked).first(count); !left.empty(); left = left.subspan(1)) {
    std::swap(left.front(), *std::ranges::min_element(left));
    choices.add(std::get<4>(left.front()));
  }
  return choices;
}

}  // namespace pincer::live
