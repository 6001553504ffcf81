// Plans a crowd's constrained units by themselves, with the tactical planner.
#pragma once

#include <optional>

#include "planner/crowd/casting.hpp"
#include "planner/tactical/world.hpp"

namespace pincer::crowd {

/// The other units' paths are empty. None when it is proved that the constrained units have no plan, whatever
/// the others do. In a later `round` they give the others longer to leave their starts, if they can.
std::optional<Plan> planConstrained(tactical::World& world, std::span<const int> rules,
                                    const Casting& casting, const std::vector<Path>& guesses, int round);

}  // namespace pincer::crowd
