#pragma once

#include "classroom/traces/errand.hpp"
#include "classroom/traces/recorder.hpp"
#include "classroom/traces/watched.hpp"

namespace pincer::classroom {

/// Runs the real search, and records what its listener hears. `errand` counts among errandsOf(), for the
/// methods that move one unit. Throws TraceError.
Trace traceOf(const Scenario& scenario, const Watched& watched, int errand = 0);

Trace traceGridSearch(const Scenario& scenario, const Errand& errand, const Watched& watched);
Trace traceRtaa(const Scenario& scenario, const Errand& errand, const Watched& watched);
Trace tracePaper(const Scenario& scenario, const Watched& watched);
Trace tracePropagation(const Scenario& scenario, const Watched& watched);

/// What a planner may spend while a class waits: about a second.
inline constexpr std::int64_t kWatchedWork = 1'000'000'000;

}  // namespace pincer::classroom
