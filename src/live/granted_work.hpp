#pragma once

#include <cstdint>
#include <optional>

#include "base/budget.hpp"

namespace pincer::live {

/// For a search that snapshots of a run share. Goes on with it, or has `start` begin it, and returns whether
/// it takes no more than `granted` work in all. The answer is the same whoever did that work.
template <typename Start>
bool endsWithin(std::int64_t granted, Budget& budget, std::optional<Pausable<>>& search, const Start& start) {
  budget.endSliceAt(granted + 1);
  if (!search) {
    search.emplace(start());
  } else if (!search->done() && budget.spent() <= granted) {
    budget.resume();
  }
  if (!search->done() || budget.spent() > granted) return false;
  search->get();
  return true;
}

}  // namespace pincer::live
