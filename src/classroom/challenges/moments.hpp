#pragma once

#include <cstdint>

#include "scenario/plan.hpp"
#include "scenario/scenario.hpp"

namespace pincer::classroom {

/// In ticks that the checker looks at.
inline constexpr std::int64_t kWorkForMoments = 20'000'000;

/// Gives the plan the moments with which its paths keep the required rules and find their doors open, and the
/// most of the optional ones. Failing that, those that miss most narrowly. It gives up once `work`, in ticks
/// looked at, is spent.
void timeMoments(const Scenario& scenario, Plan& plan, std::int64_t& work);

}  // namespace pincer::classroom
