// Output for people. Everything that a user wrote passes through printable() on its way out.
#pragma once

#include <span>
#include <string>

#include "check/collisions.hpp"
#include "cli/input.hpp"
#include "planner/explain/explain.hpp"
#include "scenario/diagnostic.hpp"
#include "service/simulation.hpp"

namespace pincer::cli {

std::string printableLines(std::string_view text);
std::string readableDiagnostics(const Input& input, std::span<const Diagnostic> diagnostics);
std::string readableAnswer(const Scenario& scenario, const Answer& answer);
std::string readableExplanation(const Scenario& scenario, const Explanation& explanation);
std::string readableSimulation(const Scenario& scenario, const Simulation& simulation);
std::string readableReport(const Scenario& scenario, const Plan& plan, const Report& report,
                           const Collisions& collisions);

}  // namespace pincer::cli
