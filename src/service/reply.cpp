#include "service/reply.hpp"

#include <cmath>

#include "scenario/link.hpp"
#include "scenario/plan_steps.hpp"
#include "scenario/reader.hpp"
#include "service/json.hpp"
#include "service/json_parts.hpp"
#include "service/sentences.hpp"
#include "service/sharing.hpp"

namespace pincer {
namespace {

constexpr std::int64_t kMostCellsInJson = 3000;

nlohmann::json headOf(std::string_view reply) {
  return nlohmann::json::parse(reply.substr(0, reply.find('\n')));
}

std::string_view stepsOf(std::string_view reply) {
  return reply.substr(reply.find('\n') + 1);
}

}  // namespace

std::string replyOf(const Scenario& scenario, const Answer& answer, std::span<const Diagnostic> diagnostics) {
  const std::int64_t cells = std::int64_t{answer.plan.lastTick} * std::ssize(answer.plan.paths);
  if (answer.status != Status::Solved || cells <= kMostCellsInJson) {
    return answerJson(scenario, answer, diagnostics);
  }
  Json head{{"status", "solved"},
            {"summary", summaryOf(scenario, answer)},
            {"solve_ms", std::round(answer.solveMs * 1e4) / 1e4},
            {"cost", answer.report.cost},
            {"optimal", answer.optimal},
            {"own_plan", answer.ownPlan},
            {"keeps_most", answer.keepsMost}};
  if (answer.lowerBound) head["lower_bound"] = *answer.lowerBound;
  addChanged(head, scenario, answer.kept);
  return textOf(head) + '\n' + writePlanSteps(answer.plan);
}

bool isPacked(std::string_view reply) {
  return reply.find('\n') != std::string_view::npos;
}

Plan planInReply(const Scenario& scenario, std::string_view reply) {
  if (!isPacked(reply)) return readPlanJson(scenario, reply);
  std::optional<Plan> plan = readPlanSteps(scenario, std::string(stepsOf(reply)));
  if (!plan) throw PlanFormatError("The plan does not fit its scenario.");
  return std::move(*plan);
}

Answer readReply(const Scenario& scenario, std::string_view reply) {
  if (!isPacked(reply)) return readAnswerJson(scenario, reply);
  const nlohmann::json head = headOf(reply);
  Answer answer{.plan = planInReply(scenario, reply),
                .solveMs = head.value("solve_ms", 0.0),
                .optimal = head.value("optimal", false),
                .keepsMost = head.value("keeps_most", false),
                .ownPlan = head.value("own_plan", true)};
  if (head.contains("lower_bound")) answer.lowerBound = head["lower_bound"].get<std::int64_t>();
  answer.kept = keptIn(head, scenario);
  answer.report = checkPlan(scenario, answer.plan);
  if (answer.report.valid) answer.status = Status::Solved;
  return answer;
}

std::string linkForReply(std::string_view text, std::string_view reply) {
  if (isPacked(reply)) return encodeLink(text, headOf(reply).value("own_plan", true) ? stepsOf(reply) : "");
  const std::optional<Scenario> scenario = reply.empty() ? std::nullopt : readScenario(text).scenario;
  return linkFor(text, scenario ? readAnswerJson(*scenario, reply) : Answer{});
}

}  // namespace pincer
