#include "check/bearings.hpp"

#include <cmath>
#include <numbers>

namespace pincer::check {

double bearingOf(double east, double south) {
  double degrees = std::atan2(east, -south) * 180 / std::numbers::pi;
  // A grid offset has a whole or half bearing only at the eight compass points, so only they need care.
  if (east == 0 || south == 0 || std::abs(east) == std::abs(south)) degrees = std::round(degrees);
  return degrees < 0 ? degrees + 360 : degrees;
}

bool withinArc(double from, double spread, double east, double south) {
  if (spread >= 360 || (east == 0 && south == 0)) return true;
  return std::fmod(bearingOf(east, south) - from + 720, 360) <= spread;
}

}  // namespace pincer::check
