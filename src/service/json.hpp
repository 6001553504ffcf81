// The JSON that the command line prints and the worker sends. docs/command-line.md lists the fields.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "check/collisions.hpp"
#include "planner/explain/explain.hpp"
#include "scenario/diagnostic.hpp"
#include "service/earlier_plan.hpp"

namespace pincer {

std::string answerJson(const Scenario& scenario, const Answer& answer,
                       std::span<const Diagnostic> diagnostics, const Explanation* explanation = nullptr);
std::string reportJson(const Scenario& scenario, const Report& report);
/// With the list of collisions.
std::string reportJson(const Scenario& scenario, const Report& report, const Collisions& collisions);
/// For a text without errors; it may still have warnings and hints.
std::string wellFormedJson(const Scenario& scenario, std::span<const Diagnostic> diagnostics);
/// For bad input. `message` is its first error, or the only one when that has no place in a text.
std::string errorJson(std::string_view message, std::span<const Diagnostic> diagnostics = {});

/// Says where a plan's JSON is wrong.
struct PlanFormatError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Reads `paths` and `moments` from an answer. Throws PlanFormatError.
Plan readPlanJson(const Scenario& scenario, std::string_view json);

/// Reads an answer for some other version of the scenario. Throws PlanFormatError.
EarlierPlan readEarlierPlan(const Scenario& scenario, std::string_view json);

/// How many units an answer has paths for. Throws PlanFormatError.
int countPathsJson(std::string_view json);

struct CheckedPlan {
  Plan plan;
  Report report;
};

/// Checks a plan, or what is marked as the trace of a live run. Throws PlanFormatError.
CheckedPlan checkedJson(const Scenario& scenario, std::string_view json);
Report checkJson(const Scenario& scenario, std::string_view json);

/// Reads back what answerJson() wrote, and checks its plan again. Anything but a valid plan is unknown.
Answer readAnswerJson(const Scenario& scenario, std::string_view json);

}  // namespace pincer
