// The planner as the worker sees it; web/src/modules/ has the types.
#include <emscripten/bind.h>

#include <string>

#include "planner/whereabouts.hpp"
#include "scenario/reader.hpp"
#include "service/request.hpp"
#include "wasm/values.hpp"

namespace {

using pincer::kIdleWork;

/// A few seconds. It is part of what a crowd's link leads to.
constexpr std::int64_t kCrowdWork = 2'000'000'000;

pincer::PlanOptions optionsFor(std::int64_t work, const emscripten::val& onProgress) {
  return {work, [=](std::int64_t spent) {
            onProgress(static_cast<double>(spent) / static_cast<double>(work));
            return true;
          }};
}

std::string plan(const std::string& text, const std::string& earlierText, const std::string& earlierReply,
                 int effort, const emscripten::val& onProgress) {
  return pincer::planText(text, {earlierText, earlierReply},
                          optionsFor(effort * pincer::kDefaultWork, onProgress));
}

std::string explain(const std::string& text, int effort, const emscripten::val& onProgress) {
  return pincer::explainText(text, optionsFor(effort * pincer::kDefaultWork, onProgress));
}

std::string improve(const std::string& text, const std::string& reply) {
  return pincer::improveText({text, reply}, {.work = kIdleWork});
}

std::string improveCrowd(const std::string& text, const std::string& reply, int effort,
                         const emscripten::val& onProgress, const emscripten::val& wantsPlanAt,
                         const emscripten::val& takeReply) {
  return pincer::improveCrowdText(
      {text, reply}, optionsFor(effort * kCrowdWork, onProgress), effort == 1,
      {[&](std::int64_t cost) { return wantsPlanAt(static_cast<double>(cost)).isTrue(); },
       [&](const std::string& passing) { takeReply(passing); }});
}

emscripten::val whereabouts(const std::string& text, int unit, int lastTick) {
  const pincer::Scenario scenario = pincer::readScenario(text).scenario.value();
  return pincer::typedArrayOf(pincer::flattened(pincer::whereaboutsOf(scenario, unit, lastTick, kIdleWork)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(planner) {
  emscripten::function("plan", &plan);
  emscripten::function("explain", &explain);
  emscripten::function("improve", &improve);
  emscripten::function("improveCrowd", &improveCrowd);
  emscripten::function("whereabouts", &whereabouts);
}
