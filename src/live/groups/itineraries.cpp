#include "live/groups/itineraries.hpp"

#include <algorithm>
#include <utility>

#include "live/groups/slots.hpp"
#include "scenario/waypoints.hpp"

namespace pincer::live {
namespace {

/// It has arrived or given up, or has come as near as walls let it.
bool doneWithItsLeg(const Walker& walker) {
  const Navigator& navigator = walker.navigator;
  return !walker.going() || (navigator.halted() && navigator.blame() == kNowhere &&
                             navigator.options().blocked == WhenBlocked::Nearest);
}

}  // namespace

void Itineraries::add(const Order& order, std::span<const int> units) {
  if (order.onward.empty()) return;
  journeys_.push_back({.waypoints = std::make_shared<std::vector<Region>>(order.onward),
                       .options = order.options,
                       .units = {units.begin(), units.end()},
                       .number = ++added_,
                       .line = order.line,
                       .begun = !isQueued(order)});
  for (const int unit : units) ++travellers_[unit].journeys;
}

std::vector<int> Itineraries::due(const Board& board, const Walkers& walkers) const {
  std::vector<int> indices;
  std::vector<bool> spokenFor(journeys_.empty() ? 0 : board.units());
  for (int index = 0; index < std::ssize(journeys_); ++index) {
    bool ready = true;
    for (const int unit : journeys_[index].units) {
      if (!isOn(journeys_[index], unit)) continue;
      ready = ready && !spokenFor[unit] && doneWithItsLeg(walkers[unit]);
      spokenFor[unit] = true;
    }
    if (ready) indices.push_back(index);
  }
  return indices;
}

bool Itineraries::anyDue(const Board& board, const Walkers& walkers) const {
  return !due(board, walkers).empty();
}

std::vector<Itineraries::Leg> Itineraries::takeDue(const Board& board, const Walkers& walkers) {
  std::vector<Leg> legs;
  for (const int index : due(board, walkers)) {
    Journey& journey = journeys_[index];
    std::erase_if(journey.units, [&](int unit) {
      if (!isOn(journey, unit)) return true;
      // To give up is to give up the whole order.
      const bool failed = journey.begun && walkers[unit].state == Walker::State::Failed;
      if (failed) --travellers_[unit].journeys;
      return failed;
    });
    if (journey.units.empty()) continue;
    journey.begun = true;
    legs.push_back({{(*journey.waypoints)[journey.next++], journey.options, journey.line}, journey.units});
    if (journey.next < std::ssize(*journey.waypoints)) continue;
    for (const int unit : std::exchange(journey.units, {})) --travellers_[unit].journeys;
  }
  std::erase_if(journeys_, [](const Journey& journey) { return journey.units.empty(); });
  return legs;
}

void Itineraries::describe(const Board& board, const Errands& errands, Overlay& overlay) const {
  const Graph& graph = board.graph();
  std::vector<Vertex> ends(journeys_.empty() ? 0 : board.units(), kNowhere);
  for (const Journey& journey : journeys_) {
    const auto first = std::ranges::find_if(journey.units, [&](int unit) { return isOn(journey, unit); });
    if (first == journey.units.end()) continue;
    Vertex end = ends[*first];
    if (end == kNowhere && errands.of(*first) != nullptr) end = errands.of(*first)->leader;
    std::vector<Cell> cells{end == kNowhere ? board.cell(*first) : graph.cellOf(end)};
    for (const Region& waypoint : std::span(*journey.waypoints).subspan(journey.next)) {
      end = middleOf(board, waypoint);
      cells.push_back(graph.cellOf(end));
    }
    overlay.lines.push_back({Overlay::Line::Kind::Onward, *first, std::move(cells)});
    for (const int unit : journey.units) {
      if (!isOn(journey, unit)) continue;
      ends[unit] = end;
      if (overlay.activities[unit] == Activity::Arrived) overlay.activities[unit] = Activity::Moving;
    }
  }
}

std::int64_t Itineraries::bytes() const {
  std::size_t bytes = travellers_.size() * sizeof(Traveller);
  for (const Journey& journey : journeys_) bytes += sizeof(Journey) + journey.units.size() * sizeof(int);
  return static_cast<std::int64_t>(bytes);
}

}  // namespace pincer::live
