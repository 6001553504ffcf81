#include "live/groups/corridors.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>

namespace pincer::live {
namespace {

/// A unit waits this near to a corridor's mouth, which leaves those in it room to come out.
constexpr int kWaitingDistance = 3;
constexpr int kLongestCorridorWatched = 64;
constexpr int kMostCellsToJunction = 4096;
constexpr int kCellsProbedForRoom = 48;
constexpr int kMostRoomAsked = 8;

bool usable(const Board& board, Spot spot) {
  return board.open(spot) && !board.terrain().parked(spot);
}

Choices exitsOf(const Board& board, Spot spot, Spot except) {
  Choices exits;
  board.terrain().forExits(spot, [&](Spot next, int) {
    if (next != except && usable(board, next)) exits.add(next);
  });
  return exits;
}

std::optional<Way> findJunction(const Board& board, const Walkers& walkers, int runner, int other,
                                int attempt, int cells) {
  std::map<Spot, Spot> parents{{board.spot(runner), kNowhere}, {board.spot(other), board.spot(runner)}};
  std::vector<Spot> queue{board.spot(other)};
  for (std::size_t index = 0; index < queue.size() && index < kMostCellsToJunction; ++index) {
    const Spot junction = queue[index];
    const Choices exits = exitsOf(board, junction, parents[junction]);
    std::vector<Spot> branches;
    for (const Spot exit : std::span(exits.spots).first(exits.count)) {
      if (exit != board.spot(runner) && (exits.count < 2 || hasRoom(board, exit, junction, cells))) {
        branches.push_back(exit);
      }
      if (parents.emplace(exit, junction).second) queue.push_back(exit);
    }
    if (branches.size() < 2) continue;
    const Way& own = walkers[runner].navigator.way();
    const auto wanted =
        std::ranges::find_if(branches, [&](Spot branch) { return own.passes(branch, own.size()); });
    std::vector<Spot> steps{attempt <= 1 && wanted != branches.end() ? *wanted
                                                                     : branches[attempt % branches.size()]};
    for (Spot back = junction; back != board.spot(runner); back = parents[back]) steps.push_back(back);
    std::ranges::reverse(steps);
    return Way(steps);
  }
  return std::nullopt;
}

}  // namespace

bool hasRoom(const Board& board, Spot spot, Spot from, int cells) {
  std::array<Spot, kCellsProbedForRoom> seen{from, spot};
  int count = 2;
  for (int index = 1; index < count; ++index) {
    if (board.occupant(seen[index]) == kNobody && --cells == 0) return true;
    const Choices exits = exitsOf(board, seen[index], kNowhere);
    for (const Spot next : std::span(exits.spots).first(exits.count)) {
      if (std::find(seen.begin(), seen.begin() + count, next) != seen.begin() + count) continue;
      if (count == kCellsProbedForRoom) return true;
      seen[count++] = next;
    }
  }
  return false;
}

bool narrow(const Terrain& terrain, Spot spot) {
  const unsigned exits = terrain.exits(spot);
  if (std::popcount(exits) != 2) return std::popcount(exits) < 2;
  Spot across = spot;
  terrain.forExits(spot, [&](Spot next, int) { across += next - spot; });
  return across == spot || terrain.ground(across) == Map::kWall;
}

int oncoming(const Turn& turn, const Walkers& walkers, int unit) {
  const Board& board = turn.board;
  const Terrain& terrain = board.terrain();
  const Way& way = walkers[unit].way();
  if (narrow(terrain, board.spot(unit))) return kNobody;
  int step = 0;
  while (step < std::min(way.size(), kWaitingDistance) && !narrow(terrain, way[step])) ++step;
  if (step == kWaitingDistance) return kNobody;
  for (; step < std::min(way.size(), kLongestCorridorWatched) && narrow(terrain, way[step]); ++step) {
    const int claimant = turn.traffic.claimant(way[step]);
    const int other = claimant != kNobody ? claimant : board.occupant(way[step]);
    if (other == kNobody || !walkers[other].going() || walkers.mates(unit, other)) continue;
    const Walker& walker = walkers[other];
    const Spot before = step == 0 ? board.spot(unit) : way[step - 1];
    // It waits for nobody who is waiting too, or each might wait for the other.
    if (!walker.standsAside(board) && walker.way().passes(before, 2)) return other;
  }
  return kNobody;
}

bool mustChangePlaces(const Board& board, const Walkers& walkers, int unit, int other) {
  const Way& way = walkers[unit].way();
  Spot behind = board.spot(unit);
  for (int step = 0; step < way.size(); behind = way[step++]) {
    const Spot onward = step + 1 < way.size() ? way[step + 1] : kNowhere;
    const Choices exits = exitsOf(board, way[step], behind);
    const auto roomy = std::ranges::count_if(std::span(exits.spots).first(exits.count), [&](Spot exit) {
      return exit != onward && hasRoom(board, exit, way[step]);
    });
    if (onward != kNowhere && roomy > 0) return false;
    if (onward != kNowhere) continue;
    if (roomy != 1) return roomy == 0;
    // It would be left just beyond the goal, which is fine unless it has to come back.
    const Walker& walker = walkers[other];
    if (walker.state == Walker::State::Idle || walker.navigator.goal() == kNowhere ||
        !narrow(board.terrain(), way[step])) {
      return false;
    }
    return walker.way().empty() || walker.way().next() == board.spot(unit) ||
           way.passes(walker.navigator.goal(), way.size());
  }
  return false;
}

std::optional<Way> wayToJunction(const Board& board, const Walkers& walkers, int runner, int other,
                                 int attempt) {
  const int room = std::min(1 + attempt / 2, kMostRoomAsked);
  const std::optional<Way> way = findJunction(board, walkers, runner, other, attempt, room);
  return way || room == 1 ? way : findJunction(board, walkers, runner, other, attempt, 1);
}

}  // namespace pincer::live
