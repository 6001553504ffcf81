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

Answer TimedPlanning::improved(const Scenario& scenario, Answer answer) const {
  if (settings_.improve <= 0) return answer;
  const double end = seconds() + settings_.improve;
  return improvePlan(scenario, std::move(answer), until(std::min(end, settings_.timeLimit.value_or(end))));
}

std::optional<Explanation> TimedPlanning::explained(std::string_view text, const Scenario& scenario,
                                                    const Answer& answer) const {
  if (!settings_.explain || answer.status != Status::Infeasible) return std::nullopt;
  return explain(documentOf(text, scenario), options());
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
