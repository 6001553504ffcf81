#include "service/sharing.hpp"

#include "scenario/link.hpp"
#include "scenario/plan_steps.hpp"

namespace pincer {

std::string linkFor(std::string_view text, const Answer& answer) {
  return encodeLink(text,
                    answer.status == Status::Solved && answer.ownPlan ? writePlanSteps(answer.plan) : "");
}

std::optional<Answer> answerInLink(const Scenario& scenario, std::string_view link) {
  const std::optional<std::string> steps = decodeLinkPart(link, 'p');
  if (!steps) return std::nullopt;
  if (std::optional<Plan> plan = readPlanSteps(scenario, *steps)) {
    Report report = checkPlan(scenario, *plan);
    if (report.valid) {
      return Answer{
          .status = Status::Solved, .plan = std::move(*plan), .report = std::move(report), .ownPlan = true};
    }
  }
  throw LinkError("The plan in this link does not fit its scenario.");
}

}  // namespace pincer
