#pragma once

#include "scenario/condition.hpp"

namespace pincer::check {

/// From 0 to below 360.
double bearingOf(double east, double south);

/// Whether the bearing of an offset lies from `from` to `spread` degrees further clockwise. The zero offset
/// has every bearing.
bool withinArc(double from, double spread, double east, double south);

inline bool withinArc(Arc arc, double east, double south) {
  return withinArc(arc.from, arc.spread(), east, south);
}

}  // namespace pincer::check
