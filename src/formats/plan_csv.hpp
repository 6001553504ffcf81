#pragma once

#include <string>

#include "check/facings.hpp"

namespace pincer {

/// RFC 4180 text with a header, and a row `unit,tick,time,x,y` for each unit at each tick. If any unit's
/// facing matters, that is a last column.
std::string planCsv(const Scenario& scenario, const Plan& plan, check::Mode mode = check::Mode::Plan);

}  // namespace pincer
