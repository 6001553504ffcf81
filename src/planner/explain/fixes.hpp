#pragma once

#include <functional>
#include <vector>

#include "planner/explain/explain.hpp"
#include "planner/explain/trials.hpp"

namespace pincer::explaining {

/// Calls `found` with each fix and how drastic it is. A later one of the same kind is gentler than the
/// earlier, except that every dropped rule is a fix of its own.
Pausable<> findFixes(const Document& document, const std::vector<int>& conflict, Trials& trials,
                     const std::function<void(Fix, double)>& found);

}  // namespace pincer::explaining
