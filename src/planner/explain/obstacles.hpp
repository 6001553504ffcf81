// Doors and bystanders without which a conflict would have a plan.
#pragma once

#include <optional>
#include <string>

#include "planner/explain/essence.hpp"
#include "planner/explain/explain.hpp"

namespace pincer::explaining {

struct Obstacle {
  std::string words;  ///< "Gate is shut when it is needed"
  Mark mark;
  const char* unless = "";  ///< What to add if no number can be.
  bool complete = false;    ///< The words have their numbers, and need nothing added.
};

Pausable<std::optional<Obstacle>> doorInTheWay(const Essence& essence, Trials& trials);
Pausable<std::optional<Obstacle>> unitsInTheWay(const Essence& essence, Trials& trials);

}  // namespace pincer::explaining
