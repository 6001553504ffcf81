// The public interface, for the npm package in web/package/.
#include <emscripten/bind.h>

#include "pincer/pincer.hpp"

namespace {

std::string plan(const std::string& scenario, double timeLimit, double improve, bool explain,
                 const std::string& before) {
  return pincer::api::plan(scenario, {timeLimit, improve, explain, {}, before}).json;
}

std::string check(const std::string& scenario, const std::string& planJson) {
  return pincer::api::check(scenario, planJson);
}

std::string simulate(const std::string& scenario) {
  return pincer::api::simulate(scenario);
}

std::string judge(const std::string& scenario, double timeLimit) {
  return pincer::api::judge(scenario, timeLimit);
}

}  // namespace

EMSCRIPTEN_BINDINGS(package) {
  emscripten::function("plan", &plan);
  emscripten::function("check", &check);
  emscripten::function("simulate", &simulate);
  emscripten::function("judge", &judge);
}
