#pragma once

#include <string>

#include "scenario/plan.hpp"
#include "scenario/scenario.hpp"

namespace pincer {

/// RFC 4180 text with a header, and a row `unit,tick,time,x,y` for each unit at each tick.
std::string planCsv(const Scenario& scenario, const Plan& plan);

}  // namespace pincer
