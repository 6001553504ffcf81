#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "base/budget.hpp"

namespace pincer {

/// Runs the call that `start()` gives for about that much more work, beginning it if need be. Returns whether
/// it is over.
template <typename Start>
bool advanceSliced(Budget& budget, std::optional<Pausable<>>& call, std::int64_t work, const Start& start) {
  budget.endSliceAt(budget.spent() + std::min(work, Budget::kUnlimited));
  if (!call) {
    call.emplace(start());
  } else if (!call->done()) {
    budget.resume();
  }
  if (call->done()) call->get();
  return call->done();
}

}  // namespace pincer
