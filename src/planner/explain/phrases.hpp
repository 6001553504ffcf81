#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/words.hpp"
#include "scenario/parts.hpp"

namespace pincer::explaining {

/// "Ann and Bob", or "13 units" where a list would be too long to read.
inline std::string namesOf(const Scenario& scenario, std::span<const int> units) {
  constexpr std::size_t kMostNamed = 4;
  if (units.size() > kMostNamed) return counted(std::ssize(units), "unit");
  std::vector<std::string> names;
  names.reserve(units.size());
  for (const int unit : units) names.push_back(scenario.units[unit].name);
  return listed(names);
}

/// Unlike writeTime, it does not round.
inline std::string exactTime(const Scenario& scenario, std::int64_t ticks) {
  return Rational(ticks, scenario.rate).toString();
}

inline std::vector<int> unitsOnRoutes(const Scenario& scenario) {
  std::vector<int> units;
  for (int unit = 0; unit < std::ssize(scenario.units); ++unit) {
    if (scenario.units[unit].scripted && !neverMoves(scenario.units[unit])) units.push_back(unit);
  }
  return units;
}

}  // namespace pincer::explaining
