#include "service/timed_planning.hpp"

#include <algorithm>

#include "base/budget.hpp"
#include "scenario/link.hpp"
#include "service/sharing.hpp"

namespace pincer {

double TimedPlanning::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
}

PlanOptions TimedPlanning::until(std::optional<double> end) const {
  const auto keepGoing = [this, end](std::int64_t) {
    return (!settings_.keepGoing || settings_.keepGoing()) && (!end || seconds() < *end);
  };
  return {.work = end ? Budget::kUnlimited : kDefaultWork,
          .keepGoing = keepGoing,
          .onCheaper = settings_.onCheaper};
}

PlanOptions TimedPlanning::options() const {
  // The rest is for saying what makes the scene hard, should it stay undecided.
  constexpr double kShareBeforeExplaining = 0.75;
  const std::optional<double> limit = settings_.timeLimit;
  return until(limit && settings_.explain ? std::optional(*limit * kShareBeforeExplaining) : limit);
}

Answer TimedPlanning::improved(const Scenario& scenario, Answer answer) const {
  if (settings_.improve <= 0) return answer;
  const double end = seconds() + settings_.improve;
  return improvePlan(scenario, std::move(answer), until(std::min(end, settings_.timeLimit.value_or(end))));
}

std::optional<Explanation> TimedPlanning::explained(std::string_view text, const Scenario& scenario,
                                                    Answer& answer) const {
  if (!settings_.explain || answer.status == Status::Solved) return std::nullopt;
  Explanation explanation = explain(documentOf(text, scenario), until(settings_.timeLimit), answer.status);
  if (explanation.proved && answer.status == Status::Unknown) {
    answer = {.status = Status::Infeasible, .solveMs = answer.solveMs};
  }
  return explanation;
}

Answer planOrShared(const Scenario& scenario, std::string_view link, const PlanOptions& options,
                    const std::function<void(const char*)>& onDamage) {
  try {
    const bool asShared = !link.empty() && options.method == Method::Tactical && !options.precedent;
    if (std::optional<Answer> shared = asShared ? answerInLink(scenario, link) : std::nullopt) return *shared;
  } catch (const LinkError& error) {
    if (onDamage) onDamage(error.what());
  }
  return planScenario(scenario, options);
}

}  // namespace pincer
