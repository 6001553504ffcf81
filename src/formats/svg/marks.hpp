// The signs that stand on a cell, shaped as in the app. `radius` is that of a unit.
#pragma once

#include "formats/svg/canvas.hpp"

namespace pincer::svg {

double unitRadius(const Canvas& canvas);

/// Scripted units are square and planned ones round.
void drawUnit(Canvas& canvas, Point centre, double radius, Colour colour, bool scripted);
void drawEndRing(Canvas& canvas, Point centre, double radius, Colour colour, bool wide = false);
void drawPlace(Canvas& canvas, Point centre, double radius);
void drawDoor(Canvas& canvas, Point centre, double radius, bool closed);

}  // namespace pincer::svg
