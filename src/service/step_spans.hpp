// A plan says at which tick a unit is on its next cell. This says when it sets out, for whatever shows it
// moving. docs/command-line.md gives the rules.
#pragma once

#include <span>
#include <vector>

#include "check/checker.hpp"
#include "check/ground.hpp"

namespace pincer {

/// The unit leaves the middle of its cell at tick `start`, and walks evenly to that of the next, which it
/// reaches at the tick at which its path has it there.
struct StepSpan {
  int start = 0;
  int end = 0;

  bool operator==(const StepSpan&) const = default;
};

/// A plan, or a live run so far.
struct Course {
  std::vector<std::span<const Cell>>
      paths;  ///< Each unit stays on its last cell. The steps need not be legal.
  std::span<const int> moments;
  std::span<const int> orders;
  check::Mode mode = check::Mode::Plan;
};

/// No step's span depends on a tick that is more than this after its start.
int ticksOfForesight(const Scenario& scenario);

/// For each unit, in order of time: the steps that are under way during these ticks. They are the same
/// whichever ticks are asked for.
std::vector<std::vector<StepSpan>> stepSpans(const Scenario& scenario, const Course& course, TickRange ticks);

}  // namespace pincer
