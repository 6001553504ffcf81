#include "live/replanning/pathfinder.hpp"

#include <algorithm>
#include <utility>

namespace pincer::live {
namespace {

using search::FlowField;
using Outcome = search::PathSearch::Outcome;

constexpr std::size_t kMostFields = 4;
constexpr int kStepsPerWork = 3;
/// Clearing a field takes time too.
constexpr int kSpotsClearedPerWork = 256;

}  // namespace

void Pathfinder::begin(const Board& board, RouteRequest request) {
  request_ = std::move(request);
  descent_.clear();
  flooding_ = request_.hub.spot != kNowhere;
  if (!flooding_) search_.begin(board.terrain(), request_.query);
}

void Pathfinder::bringFieldForward(const Board& board, int& work) {
  const auto found = std::ranges::find_if(fields_, [&](const Field& field) {
    return field.hub == request_.hub.spot && field.toBarrier == request_.toBarrier &&
           field.edition >= request_.edition && std::ranges::equal(field.beats.tolls(), request_.query.tolls);
  });
  if (found != fields_.end()) {
    std::rotate(fields_.begin(), found, found + 1);
    return;
  }
  if (fields_.size() == kMostFields) fields_.pop_back();
  fields_.insert(fields_.begin(), {FlowField(board.terrain(), request_.hub.spot, request_.query.tolls),
                                   request_.hub.spot, request_.toBarrier, editionOf(board)});
  work -= board.terrain().spots() / kSpotsClearedPerWork;
}

std::optional<Route> Pathfinder::advance(const Board& board, int& work) {
  constexpr int kSlice = 64;
  const Terrain& terrain = board.terrain();
  if (flooding_) {
    bringFieldForward(board, work);
    FlowField& field = fields_.front().beats;
    for (bool more = true; more && field.at(request_.query.start) == FlowField::kUnreached;) {
      if (work <= 0) return std::nullopt;
      int slice = kSlice;
      more = field.advance(terrain, slice);
      work -= kSlice - slice;
    }
    flooding_ = false;
    if (std::optional<Route> route = descend(terrain, work)) return route;
  }
  const Outcome outcome = search_.advance(terrain, work);
  if (outcome == Outcome::Searching) return std::nullopt;
  return conclude(terrain, outcome);
}

Spot Pathfinder::downhill(const Terrain& terrain, Spot spot) const {
  const FlowField& field = fields_.front().beats;
  const Cell cell = terrain.cellOf(spot);
  const Cell goal = terrain.cellOf(request_.query.goal);
  Spot best = kNowhere;
  std::pair<int, int> lowest;
  terrain.forExits(spot, [&](Spot next, int direction) {
    if (field.at(next) >= field.at(spot)) return;
    const int toll = terrain.toll(next, field.tolls());
    // Of equal steps it takes the one toward its own cell, so that the group keeps its width.
    const std::pair rank(field.at(next) + terrain.ground(next) + toll,
                         search::squaredDistance(cell + kSteps[direction], goal));
    if (toll == search::kShut || (best != kNowhere && rank >= lowest)) return;
    best = next;
    lowest = rank;
  });
  return best;
}

std::optional<Route> Pathfinder::descend(const Terrain& terrain, int& work) {
  const Field& field = fields_.front();
  search::Query rest = request_.query;
  const int radius = rest.goal == field.hub ? 0 : request_.hub.radius;
  while (field.beats.at(rest.start) > radius && field.beats.at(rest.start) != FlowField::kUnreached) {
    const Spot next = downhill(terrain, rest.start);
    if (next == kNowhere) break;
    descent_.push_back(rest.start = next);
  }
  work -= static_cast<int>(descent_.size()) / kStepsPerWork;
  for (const auto& [refuge, blame] : field.refuges) {
    if (refuge == rest.start) return Route{std::move(descent_), false, blame};
  }
  search_.begin(terrain, std::move(rest));
  return std::nullopt;
}

Route Pathfinder::conclude(const Terrain& terrain, Outcome outcome) {
  Route route{.whole = outcome == Outcome::Found};
  if (outcome != Outcome::WalledOff) route.steps = search_.path(terrain);
  if (outcome == Outcome::Barred) {
    const auto barrier = std::ranges::find_if(
        route.steps, [&](Spot spot) { return terrain.toll(spot, request_.query.tolls) == search::kShut; });
    // What barred it may have gone while it searched.
    route.whole = barrier == route.steps.end();
    if (!route.whole) route.blame = *barrier;
    route.steps.erase(barrier, route.steps.end());
  }
  if (!route.whole && (route.blame == kNowhere || !request_.toBarrier)) {
    route.steps = search_.nearestPath(terrain);
  }
  route.steps.insert(route.steps.begin(), descent_.begin(), descent_.end());
  if (!route.whole && request_.hub.spot != kNowhere) {
    // The others on this side need not each find out the same.
    Field& field = fields_.front();
    const Spot refuge = route.steps.empty() ? request_.query.start : route.steps.back();
    if (field.beats.at(refuge) == FlowField::kUnreached && terrain.ground(refuge) != Map::kWall) {
      field.beats.reseed(refuge);
      field.refuges.emplace_back(refuge, route.blame);
    }
  }
  return route;
}

const FlowField* Pathfinder::fieldTo(Spot hub) const {
  const auto found = std::ranges::find(fields_, hub, &Field::hub);
  return found == fields_.end() ? nullptr : &found->beats;
}

std::int64_t Pathfinder::bytes() const {
  std::int64_t bytes = search_.bytes();
  for (const Field& field : fields_) bytes += field.beats.bytes();
  return bytes;
}

}  // namespace pincer::live
