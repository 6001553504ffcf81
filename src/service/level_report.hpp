// A level as the command line and the library judge it. docs/command-line.md lists the fields of its JSON.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "planner/judging/slack.hpp"
#include "planner/judging/usable.hpp"
#include "planner/judging/watched.hpp"
#include "scenario/diagnostic.hpp"

namespace pincer {

struct LevelParts {
  bool slack = true;
  bool watched = true;
  bool usable = true;
};

/// The parts that were asked for. Without a plan there are only the watched cells.
struct LevelReport {
  std::optional<Slack> slack;
  std::optional<Watched> watched;
  std::optional<Usable> usable;
};

/// With the usual budget in the options, each part has its own. Throws std::bad_alloc if the views are too
/// large.
LevelReport judgeLevel(const Scenario& scenario, const Answer& answer, LevelParts parts,
                       const PlanOptions& options);

std::string levelJson(const Scenario& scenario, const Answer& answer, const LevelReport& report,
                      std::span<const Diagnostic> diagnostics);

}  // namespace pincer
