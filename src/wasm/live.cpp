// A live run as its worker sees it; web/src/modules/ has the types.
#include <emscripten/bind.h>
#include <emscripten/emscripten.h>

#include <string>
#include <utility>

#include "service/run_host.hpp"
#include "service/simulation.hpp"

namespace {

using emscripten::val;

/// The worker hears of an input only between slices.
constexpr double kSliceMs = 8;

val serve(pincer::RunHost& host, const val& asked) {
  const pincer::RunRequest request{asked["known"].as<int>(), asked["playhead"].as<int>(),
                                   asked["least"].as<int>(), asked["until"].as<int>(),
                                   emscripten::convertJSArrayToNumberVector<int>(asked["watched"])};
  const double end = emscripten_get_now() + kSliceMs;
  std::optional<pincer::RunNews> news = host.serve(request, [end] { return emscripten_get_now() < end; });
  if (!news) return val::undefined();
  const std::string bytes = pincer::packed(std::move(*news));
  return val(emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data())))
      .call<val>("slice");
}

/// Returns the JSON of `pincer simulate`, up to `lastTick` unless that is undefined. In node, load
/// build/wasm/live.js as wasm() in tests/bench/planners.mts loads the planner, and call
/// `simulate(text, undefined)`.
std::string simulate(const std::string& text, const val& lastTick) {
  return pincer::simulateText(text, lastTick.isNumber() ? std::optional(lastTick.as<int>()) : std::nullopt);
}

}  // namespace

EMSCRIPTEN_BINDINGS(live) {
  emscripten::function("simulate", &simulate);
  emscripten::class_<pincer::RunHost>("RunHost")
      .constructor()
      .function("adopt", &pincer::RunHost::adopt)
      .function("serve", &serve);
}
