// The planner as the worker sees it; web/src/wasm.d.ts has the types.
#include <emscripten/bind.h>

#include <string>

#include "service/request.hpp"

namespace {

std::string plan(const std::string& text, const emscripten::val& onProgress) {
  pincer::PlanOptions options;
  options.keepGoing = [&](std::int64_t spent) {
    onProgress(static_cast<double>(spent) / pincer::kDefaultWork);
    return true;
  };
  return pincer::planText(text, options);
}

}  // namespace

EMSCRIPTEN_BINDINGS(planner) {
  emscripten::function("plan", &plan);
}
