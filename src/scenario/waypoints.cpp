#include "scenario/waypoints.hpp"

#include <utility>

namespace pincer {
namespace {

template <typename Place, typename Source>
std::vector<Place*> pointersToPlaces(Source& order) {
  std::vector<Place*> places;
  if (order.place) places.push_back(&*order.place);
  for (Place& place : order.onward) places.push_back(&place);
  return places;
}

}  // namespace

std::vector<const Region*> placesOf(const Order& order) {
  return pointersToPlaces<const Region>(order);
}

std::vector<Region*> placesOf(Order& order) {
  return pointersToPlaces<Region>(order);
}

bool dropPlaces(Order& order, const std::function<bool(int)>& goes) {
  const std::vector<Region*> places = placesOf(order);
  std::vector<Region> kept;
  for (int index = 0; index < std::ssize(places); ++index) {
    if (!goes(index)) kept.push_back(*places[index]);
  }
  if (kept.empty()) return places.empty();
  if (order.place) {
    order.place = std::move(kept.front());
    kept.erase(kept.begin());
  }
  order.onward = std::move(kept);
  return true;
}

}  // namespace pincer
