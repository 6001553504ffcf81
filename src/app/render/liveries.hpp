#pragma once

#include <vector>

#include "app/theme.hpp"
#include "app/view.hpp"

namespace pincer::app {

/// How a unit is told from the others. In Live, a large group wears one colour, so that it reads as a squad.
/// Among many units, so do all patrols.
struct Livery {
  ImU32 colour = 0;
  bool inSquad = false;
};

/// One for each unit.
std::vector<Livery> liveriesOf(const View& view, const Theme& theme);

}  // namespace pincer::app
