// What follows from a `go`: its waypoints, whether they are queued behind earlier orders, and its pace.
#pragma once

#include <functional>
#include <vector>

#include "scenario/order.hpp"

namespace pincer {

/// `go on to`. All its waypoints are in `onward`, since they follow wherever its units are going already.
inline bool isQueued(const Order& order) {
  return order.deed == Deed::Go && !order.place;
}

/// A line, a box or a wedge keeps its shape on the way, so its default is the pace of the slowest.
inline Pace paceOf(const Options& options) {
  const bool shaped = options.get<Formation>(Option::Formation) >= Formation::Line;
  return shaped && !options.given(Option::Pace) ? Pace::Slowest : options.get<Pace>(Option::Pace);
}

/// Its `place`, if it has one, and then its further waypoints.
std::vector<const Region*> placesOf(const Order& order);
std::vector<Region*> placesOf(Order& order);

/// Takes out the places for which `goes(index)` holds, numbered as by placesOf(). If that is all of them, it
/// returns false and leaves the order as it was.
bool dropPlaces(Order& order, const std::function<bool(int)>& goes);

}  // namespace pincer
