#pragma once

#include <functional>
#include <vector>

#include "planner/explain/explain.hpp"
#include "planner/explain/trials.hpp"

namespace pincer::explaining {

/// Shrinks the rules, which cannot hold together, to a conflict. Returns whether that is minimal.
Pausable<bool> shrinkToConflict(const Scenario& scenario, std::vector<int>& rules, Trials& trials);

/// Calls `found` with each fix and how drastic it is. A later one of the same kind is gentler than the
/// earlier, except that every dropped rule is a fix of its own.
Pausable<> findFixes(const Document& document, const std::vector<int>& conflict, Trials& trials,
                     const std::function<void(Fix, double)>& found);

}  // namespace pincer::explaining
