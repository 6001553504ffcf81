#include "service/sentences.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scenario/writer.hpp"

namespace pincer {
namespace {

std::string lengthOf(double milliseconds) {
  // Then the clock may not have moved at all: Firefox's does so once a millisecond.
  if (milliseconds < 0.02) return "under 1 ms";
  return fmt::format("{:.{}f} ms", milliseconds, milliseconds < 1 ? 2 : milliseconds < 10 ? 1 : 0);
}

/// Empty without an earlier plan.
std::string changesIn(const Scenario& scenario, const std::vector<bool>& kept) {
  constexpr std::size_t kMostNamed = 6;
  std::vector<std::string> names;
  for (std::size_t unit = 0; unit < kept.size(); ++unit) {
    if (!kept[unit]) names.push_back(scenario.units[unit].name);
  }
  if (names.empty()) return kept.empty() ? "" : " Every path is kept.";
  return names.size() > kMostNamed ? fmt::format(" Changed: {} of {} paths.", names.size(), kept.size())
                                   : " Changed: " + listed(names) + '.';
}

}  // namespace

std::string summaryOf(const Scenario& scenario, const Answer& answer) {
  if (answer.status == Status::Unknown) return "Undecided. " + answer.reason;
  if (answer.status == Status::Infeasible) {
    const bool anyRequired =
        std::ranges::any_of(scenario.rules, [](const Rule& rule) { return !rule.weight; });
    return fmt::format(
        "No plan exists{}: it is proved that {}.", scenario.lastTick ? "" : ", however long",
        anyRequired ? "the rules cannot all be kept" : "a unit cannot escape a collision or a closed door");
  }
  const std::vector<RuleVerdict>& rules = answer.report.rules;
  const auto broken = std::ranges::count(rules, false, &RuleVerdict::held);
  std::string kept = rules.empty()       ? "There are no rules yet"
                     : rules.size() == 1 ? "The rule holds"
                                         : fmt::format("All {} rules hold", rules.size());
  if (broken > 0) {
    kept = fmt::format("{} not kept", counted(broken, "optional rule") + (broken == 1 ? " is" : " are"));
    kept += answer.keepsMost ? " (no plan keeps more)" : " (a plan may exist that keeps more)";
  }
  // A plan out of a link took no time to find.
  const std::string how =
      answer.ownPlan && answer.solveMs == 0 ? "by the plan in the link" : "in " + lengthOf(answer.solveMs);
  const std::string quality = answer.optimal      ? " (optimal)"
                              : answer.lowerBound ? fmt::format(" (lower bound {})", *answer.lowerBound)
                                                  : "";
  return fmt::format("Solved {}. {}; {}, cost {}{}.{}", how, kept, counted(answer.report.steps, "step"),
                     answer.report.cost, quality, changesIn(scenario, answer.kept));
}

std::string firstErrorOf(std::span<const Diagnostic> diagnostics) {
  const auto first = std::ranges::find(diagnostics, Severity::Error, &Diagnostic::severity);
  if (first == diagnostics.end()) return {};
  const auto more = std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity) - 1;
  return fmt::format("line {}, column {}. {}{}", first->where.line, first->where.column, first->cause,
                     more > 0 ? fmt::format(" ({})", counted(more, "more error")) : "");
}

std::string outcomeOf(const Scenario& scenario, const RuleVerdict& verdict) {
  if (!verdict.tick) return "holds";
  return fmt::format("{} at {}", verdict.held ? "met" : "broken", writeTime(scenario, *verdict.tick));
}

}  // namespace pincer
