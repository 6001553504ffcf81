// Plans a crowd's constrained units by themselves.
#pragma once

#include <optional>

#include "planner/crowd/partition.hpp"
#include "planner/tactical/context.hpp"

namespace pincer::crowd {

/// The other units' paths are empty. None when it is proved that the constrained units have no plan, whatever
/// the others do. In a later `round` they give the others longer to leave their starts, if they can.
Pausable<std::optional<Plan>> planConstrained(tactical::Context& context, std::span<const int> rules,
                                              const Partition& partition, const std::vector<Path>& guesses,
                                              int round);

}  // namespace pincer::crowd
