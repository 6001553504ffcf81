#pragma once

#include "app/render/map_pen.hpp"

namespace pincer::app {

/// A patrol's whole round, with an arrow on each leg.
void addRound(const MapPen& pen, const Unit& unit, ImU32 colour, float lineRadius);

/// Whether its route is on show.
bool showsPauses(const View& view, const Unit& unit);

/// A ring where the unit waits, and an arrow for each look.
void addPauses(const MapPen& pen, const Unit& unit, ImU32 colour, float lineRadius);

/// A ring's radius in pixels.
float pauseRadius(const editor::Camera& camera);

}  // namespace pincer::app
