// The planner as the worker sees it; web/src/wasm.d.ts has the types.
#include <emscripten/bind.h>

#include <string>

#include "planner/whereabouts.hpp"
#include "scenario/reader.hpp"
#include "service/request.hpp"

namespace {

/// About half a second.
constexpr std::int64_t kIdleWork = 500'000'000;

pincer::PlanOptions optionsFor(int effort, const emscripten::val& onProgress) {
  const std::int64_t work = effort * pincer::kDefaultWork;
  return {work, [=](std::int64_t spent) {
            onProgress(static_cast<double>(spent) / static_cast<double>(work));
            return true;
          }};
}

std::string plan(const std::string& text, const std::string& earlierText, const std::string& earlierReply,
                 int effort, const emscripten::val& onProgress) {
  return pincer::planText(text, {earlierText, earlierReply}, optionsFor(effort, onProgress));
}

std::string explain(const std::string& text, int effort, const emscripten::val& onProgress) {
  return pincer::explainText(text, optionsFor(effort, onProgress));
}

std::string improve(const std::string& text, const std::string& reply) {
  return pincer::improveText({text, reply}, {.work = kIdleWork});
}

emscripten::val whereabouts(const std::string& text, int unit, int lastTick) {
  const pincer::Scenario scenario = pincer::readScenario(text).scenario.value();
  const std::vector<std::int32_t> numbers =
      pincer::flattened(pincer::whereaboutsOf(scenario, unit, lastTick, kIdleWork));
  return emscripten::val(emscripten::typed_memory_view(numbers.size(), numbers.data()))
      .call<emscripten::val>("slice");
}

}  // namespace

EMSCRIPTEN_BINDINGS(planner) {
  emscripten::function("plan", &plan);
  emscripten::function("explain", &explain);
  emscripten::function("improve", &improve);
  emscripten::function("whereabouts", &whereabouts);
}
