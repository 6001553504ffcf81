#pragma once

#include <vector>

#include "scenario/diagnostic.hpp"
#include "scenario/scenario.hpp"

namespace pincer {

/// The errors and warnings of a scenario that was built without text, by the same checks as the reader makes.
/// Each has the `line` of its piece, which the builder may use as a tag. Only a scenario without errors may
/// be planned or run. Two names may be the same, since only a text refers to things by name.
std::vector<Diagnostic> validate(const Scenario& scenario);

}  // namespace pincer
