#include "service/request.hpp"

#include "scenario/reader.hpp"
#include "service/json.hpp"
#include "service/sentences.hpp"

namespace pincer {

std::string planText(std::string_view text, const PlanOptions& options) {
  const Reading reading = readScenario(text);
  if (!reading.scenario) return errorJson(firstErrorOf(reading.diagnostics), reading.diagnostics);
  return answerJson(*reading.scenario, planScenario(*reading.scenario, options), reading.diagnostics);
}

}  // namespace pincer
