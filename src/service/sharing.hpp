#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "planner/planner.hpp"

namespace pincer {

/// The link's fragment. It carries the plan too if the text alone would not lead to it.
std::string linkFor(std::string_view text, const Answer& answer);

/// The plan that the link carries, checked, or none if it has no plan. Throws LinkError.
std::optional<Answer> answerInLink(const Scenario& scenario, std::string_view link);

}  // namespace pincer
