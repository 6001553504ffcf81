#include "scenario/sight.hpp"

#include "grid/steps.hpp"
#include "scenario/pins.hpp"

namespace pincer {
namespace {

bool concealed(const Map& map, Cell from, Cell to, Sought target) {
  return target == Sought::Unit && Map::isOpaque(map.at(to)) &&
         squaredDistance(from, to) > kSquaredRangeIntoBrush;
}

}  // namespace

Eyes eyesOf(const Unit& unit, int facing) {
  Eyes eyes;
  if (unit.sight) eyes.squaredRange = unit.sight->floorSquared();
  if (!turnsFreely(unit) && unit.cone < 360) eyes = {eyes.squaredRange, unit.cone, facing % 360};
  return eyes;
}

bool sees(const Opacity& opacity, const Eyes& eyes, Cell from, Cell to, Sought target) {
  return squaredDistance(from, to) <= eyes.squaredRange && !concealed(opacity.map, from, to, target) &&
         Sector::cone(eyes.facing, eyes.cone, from).has(to) && lineIsClear(from, to, opacity);
}

BoxedSet viewOf(const Opacity& opacity, const Eyes& eyes, Cell from, Sought target) {
  BoxedSet view = fieldOfView(opacity, from, eyes.squaredRange);
  const Sector cone = Sector::cone(eyes.facing, eyes.cone, from);
  view.forCells([&](Cell cell) {
    if (!cone.has(cell) || concealed(opacity.map, from, cell, target)) view.remove(cell);
  });
  return view;
}

}  // namespace pincer
