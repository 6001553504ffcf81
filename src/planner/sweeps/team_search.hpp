// A beam search over the cells of a whole team, for ways that are too tight to leave to one member after
// another.
#pragma once

#include <span>
#include <vector>

#include "planner/sweeps/request.hpp"

namespace pincer::sweeps {

/// `request` is the leader's, and `alone` what it would do by itself. Returns an outcome for each member, or
/// none. A beam that is so many times `wider` finds more.
Pausable<std::vector<Outcome>> searchTogether(const proofs::Facts& facts, Company& company, Request request,
                                              std::span<const int> members, const Outcome& alone, int wider);

}  // namespace pincer::sweeps
