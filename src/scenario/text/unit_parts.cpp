#include "scenario/text/unit_parts.hpp"

#include <algorithm>

#include "grid/steps.hpp"
#include "scenario/limits.hpp"

namespace pincer::text {
namespace {

class UnitParts {
 public:
  UnitParts(Draft& draft, Cursor& cursor, const validation::TakenCells& doors, Unit& unit)
      : draft_(draft), cursor_(cursor), doors_(doors), unit_(unit), here_(unit.start) {}

  Location read() && {
    Location speed;
    while (!cursor_.done()) {
      const Token& part = cursor_.peek();
      if (!atPart()) cursor_.expectEnd(parts_);
      std::erase(parts_, cursor_.take().key);
      if (part.is("speed")) {
        unit_.speed = cursor_.whole("speed", 0, limits::kRate);
        speed = cursor_.since(part.where);
      } else if (part.is("sight")) {
        if (!cursor_.accept("inf") && !cursor_.accept("infinity")) unit_.sight = cursor_.number("sight");
      } else if (part.is("cone")) {
        unit_.cone = cursor_.whole("cone", 1, 360);
      } else if (part.is("facing")) {
        unit_.facing = cursor_.bearing("facing");
      } else if (part.is("pinned")) {
        unit_.scripted = unit_.pinned = true;
      } else {
        if (!part.is("loop")) readRoute();
        if (!part.is("route")) loopAt_ = part.where;
      }
    }
    if (loopAt_) closeLoop(*loopAt_);
    return speed;
  }

 private:
  [[nodiscard]] bool atPart() const {
    return cursor_.peek().kind == Token::Kind::Word && std::ranges::count(parts_, cursor_.peek().key) > 0;
  }

  void readRoute() {
    cursor_.setExample("unit guard 0,7 route 6,7 look 90 wait 1 6,2 0,2 loop");
    unit_.scripted = true;
    std::erase(parts_, "route");
    std::erase(parts_, "patrol");
    parts_.emplace_back("loop");
    while (!cursor_.done() && !atPart()) {
      if (cursor_.accept("wait")) {
        unit_.route.emplace_back(cursor_.number("wait"));
      } else if (cursor_.accept("look")) {
        unit_.route.emplace_back(Look{cursor_.bearing("look")});
      } else {
        readWaypoint();
        continue;
      }
      if (cursor_.atNumber() && !cursor_.atCell()) cursor_.expectEnd();
    }
  }

  void readWaypoint() {
    if (!cursor_.atNumber()) {
      std::vector<std::string> words{"wait", "look"};
      words.insert(words.end(), parts_.begin(), parts_.end());
      cursor_.failExpecting("a waypoint, wait, look or loop", words);
    }
    const Location first = cursor_.peek().where;
    const Cell waypoint = draft_.cellOnMap(cursor_);
    if (draft_.mapSound) {
      draft_.expand(stepsAcross(waypoint - here_, kSteps.size()), first);
      draft_.refuse(validation::legFault(draft_.scenario, doors_, here_, waypoint), cursor_.since(first));
    }
    unit_.route.emplace_back(here_ = waypoint);
  }

  void closeLoop(Location where) {
    if (unit_.pinned) {
      throw LineError(where, "A pinned path comes to an end, so it cannot be a loop.",
                      "Remove the word pinned.");
    }
    unit_.loops = true;
    if (draft_.mapSound) draft_.refuse(validation::loopFault(draft_.scenario, doors_, unit_), where);
  }

  Draft& draft_;
  Cursor& cursor_;
  const validation::TakenCells& doors_;
  Unit& unit_;
  Cell here_;
  std::vector<std::string> parts_{"speed", "sight",  "cone",  "facing",
                                  "route", "patrol", "pinned"};  ///< Those still open.
  std::optional<Location> loopAt_;
};

}  // namespace

Location readUnitParts(Draft& draft, Cursor& cursor, const validation::TakenCells& doors, Unit& unit) {
  return UnitParts(draft, cursor, doors, unit).read();
}

}  // namespace pincer::text
