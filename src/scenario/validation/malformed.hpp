// What no text can express but a program could build: an index that points nowhere, or a number out of its
// range.
#pragma once

#include <optional>

#include "scenario/diagnostic.hpp"
#include "scenario/scenario.hpp"

namespace pincer::validation {

/// The first such field. The other checks may be asked only if there is none.
std::optional<Diagnostic> malformedField(const Scenario& scenario);

}  // namespace pincer::validation
