// A live run from its start to its end, without anyone watching.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "check/checker.hpp"
#include "live/run.hpp"
#include "scenario/diagnostic.hpp"

namespace pincer {

struct Simulation {
  enum class Ending : std::uint8_t {
    Settled,  ///< Nothing more would happen.
    Horizon,
    Asked,  ///< At the tick that the caller gave.
    Limit,  ///< It was still going.
  };

  Ending ending = Ending::Settled;
  bool mayGoOn = false;  ///< A later last tick would have let it.
  Plan trace;
  std::vector<live::Event> events;
  std::vector<live::Activity> activities;
  std::vector<live::HunterEffort> efforts;
  Report report;  ///< Without verdicts if it stopped before the plan for the rules had ended.
  std::int64_t work = 0;
  int worstWork = 0;
  double totalMs = 0;  ///< Of the ticks after tick 0.
  double worstMs = 0;
  double startMs = 0;  ///< Of tick 0, which sets the world up and gives the first orders.
};

/// `keepGoing` is given each tick, and stops the run by returning false. Throws live::TooLarge.
Simulation simulate(const Scenario& scenario, std::optional<int> lastTick = {},
                    const std::function<bool(int)>& keepGoing = {});

std::string summaryOf(const Scenario& scenario, const Simulation& simulation);
/// docs/command-line.md lists the fields.
std::string simulationJson(const Scenario& scenario, const Simulation& simulation,
                           std::span<const Diagnostic> diagnostics);
/// From a scenario's text to that JSON, or to an error's.
std::string simulateText(std::string_view text, std::optional<int> lastTick = {});

}  // namespace pincer
