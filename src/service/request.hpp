#pragma once

#include <string>
#include <string_view>

#include "planner/planner.hpp"

namespace pincer {

/// Reads and plans a scenario's text. The reply is an answer's JSON, or that of the text's errors.
std::string planText(std::string_view text, const PlanOptions& options = {});

}  // namespace pincer
