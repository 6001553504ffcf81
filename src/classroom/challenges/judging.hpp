#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classroom/challenges/attempt.hpp"
#include "planner/planner.hpp"

namespace pincer::classroom {

/// Something that the checker has found wrong.
struct Finding {
  int tick = 0;
  int line = 0;  ///< Of the rule, if it is about one.
  std::string sentence;
};

struct Judgement {
  Plan plan;
  Report report;
  /// False if it is not valid at the lengths and moments tried, and there were too many to try them all.
  bool decided = true;
  std::vector<int> drawnUntil;    ///< For each unit, the tick of its last move.
  std::vector<bool> outOfTime;    ///< Its next move would pass the horizon.
  std::vector<Finding> findings;  ///< Of the steps and the required rules, the earliest first.
};

/// Each move takes the unit's next free beat, and after its last it stands still. The plan's length and its
/// moments are chosen in the attempt's favour. Throws ImportError if the plan would be too large.
Judgement judge(const Scenario& scenario, const Attempt& attempt);

/// What an attempt is compared with: the planner's answer after a fixed effort, the same on every machine.
Answer parOf(const Scenario& scenario);

/// The weight of the optional rules that held.
int weightKept(const Scenario& scenario, const Report& report);

}  // namespace pincer::classroom
