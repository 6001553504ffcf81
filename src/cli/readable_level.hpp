#pragma once

#include <string>

#include "service/level_report.hpp"

namespace pincer::cli {

/// With the overlays as maps of letters, unless the map is too large for a terminal.
std::string readableLevel(const Scenario& scenario, const LevelReport& report);

}  // namespace pincer::cli
