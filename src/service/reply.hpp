// An answer as it passes between the page's modules. It is the answer's JSON unless the plan is large: a
// million cells of JSON would stall the page. It is then one line of JSON without the paths and the rules,
// followed by the plan as a link carries it.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "planner/planner.hpp"
#include "scenario/diagnostic.hpp"

namespace pincer {

std::string replyOf(const Scenario& scenario, const Answer& answer, std::span<const Diagnostic> diagnostics);

/// Whether its plan is that large.
bool isPacked(std::string_view reply);

/// Checks its plan again. Anything but a valid plan is unknown.
Answer readReply(const Scenario& scenario, std::string_view reply);

/// The plan of a solved reply, unchecked. Throws PlanFormatError.
Plan planInReply(const Scenario& scenario, std::string_view reply);

/// As linkFor(). The reply is for this text, or empty.
std::string linkForReply(std::string_view text, std::string_view reply);

}  // namespace pincer
