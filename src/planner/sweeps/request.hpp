#pragma once

#include <optional>
#include <vector>

#include "planner/proofs/progress.hpp"
#include "planner/sweeps/company.hpp"

namespace pincer::sweeps {

/// A mate for whom the swept unit leaves room: at an offset, or in its footsteps so many ticks later.
struct Escort {
  int unit = 0;
  Cell offset;
  int lag = 0;
};

/// The ticks at which a moment may begin.
struct Bounds {
  std::int64_t first = 0;
  std::int64_t last = kOpen;
};

/// What one unit's path is to do.
struct Request {
  int unit = 0;
  std::vector<Escort> escorts;
  /// Each relation binds at most one of the unit and its escorts. Its other unit is known.
  std::vector<proofs::Demand> demands;
  bool everyMoment = false;  ///< It also times the moments that it does not depend on.
  std::vector<Bounds> moments;
  int leastLastTick = 0;
  int earliestRest = 0;
  Path guide;  ///< If there is one, the path keeps as near to it as it can.
};

/// Those that bind the unit or an escort toward what is known. `withFixed` adds those among the known units.
void addDemands(const proofs::Facts& facts, const Company& company, Request& request, bool withFixed);
bool hasTooManyGoals(const proofs::Facts& facts, const Request& request);
/// The horizon, or else the least last tick.
int lastTickFor(const proofs::Facts& facts, const Request& request);
/// The ticks after which all that repeats has mostly shown what it can do.
std::int64_t patienceIn(const proofs::Facts& facts);
/// The request must outlast it.
proofs::Progress progressFor(const proofs::Facts& facts, const Request& request);
/// The tick of each moment that it follows, given its stage at every tick.
std::vector<std::optional<int>> momentsIn(const proofs::Facts& facts, const proofs::Progress& progress,
                                          std::span<const int> stages);

struct Outcome {
  Path path;  ///< Up to the least last tick of a plan with it. Empty if none was found.
  std::vector<std::optional<int>> moments;  ///< The ticks of those that it has timed.
  std::vector<int> landmarks;               ///< The ticks at which a moment begins or a goal is met.
  bool exhausted = false;                   ///< No path does what the request asks.
};

}  // namespace pincer::sweeps
