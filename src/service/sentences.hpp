// Answers in words, shared by the command line and the app.
#pragma once

#include <span>
#include <string>

#include "base/words.hpp"
#include "planner/planner.hpp"
#include "scenario/diagnostic.hpp"

namespace pincer {

/// As the JSON has it.
inline const char* statusNameOf(Status status) {
  return status == Status::Solved ? "solved" : status == Status::Infeasible ? "infeasible" : "unknown";
}

/// Begins with "Solved", "No plan" or "Undecided".
std::string summaryOf(const Scenario& scenario, const Answer& answer);

/// The first error with its place, and how many more there are.
std::string firstErrorOf(std::span<const Diagnostic> diagnostics);

/// "met at 2.5", "holds" or "broken at 1".
std::string outcomeOf(const Scenario& scenario, const RuleVerdict& verdict);

}  // namespace pincer
