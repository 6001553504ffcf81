// The app as the page sees it; web/src/wasm.d.ts has the types.
#include <emscripten/bind.h>

#include <memory>
#include <stdexcept>

#include "app/app.hpp"
#include "scenario/link.hpp"
#include "scenario/reader.hpp"
#include "service/json.hpp"
#include "service/sentences.hpp"
#include "service/sharing.hpp"

namespace pincer::app {
namespace {

using emscripten::val;

val objectWith(const char* key, const val& value) {
  val object = val::object();
  object.set(key, value);
  return object;
}

std::string diagnose(const std::string& text) {
  const Reading reading = readScenario(text);
  return reading.scenario ? wellFormedJson(*reading.scenario, reading.diagnostics)
                          : errorJson(firstErrorOf(reading.diagnostics), reading.diagnostics);
}

std::string makeLink(const std::string& text, const std::string& reply) {
  const std::optional<Scenario> scenario = reply.empty() ? std::nullopt : readScenario(text).scenario;
  return linkFor(text, scenario ? readAnswerJson(*scenario, reply) : Answer{});
}

val openLink(const std::string& link) {
  val opened = val::object();
  try {
    const std::string text = decodeLink(link);
    opened.set("text", text);
    const Reading reading = readScenario(text);
    if (const auto answer = reading.scenario ? answerInLink(*reading.scenario, link) : std::nullopt) {
      opened.set("reply", answerJson(*reading.scenario, *answer, reading.diagnostics));
    }
  } catch (const LinkError& error) {
    opened.set("error", std::string(error.what()));
  }
  return opened;
}

val startApp(const val& colourOf, std::string fontFile) {
  try {
    const Theme theme([&](const std::string& name) { return colourOf(name).as<unsigned>(); });
    return objectWith("app", val(std::make_shared<App>(theme, std::move(fontFile))));
  } catch (const std::runtime_error& error) {
    return objectWith("error", val(std::string(error.what())));
  }
}

val stateOf(const App& app) {
  const View& view = app.view();
  val state = objectWith("tick", val(view.playback.tick()));
  state.set("lastTick", view.playback.lastTick());
  state.set("playing", view.playback.playing());
  state.set("speed", view.playback.speed());
  state.set("fitted", view.camera.fitted());
  state.set("stale", view.stale);
  return state;
}

}  // namespace

EMSCRIPTEN_BINDINGS(app) {
  emscripten::function("diagnose", &diagnose);
  emscripten::function("makeLink", &makeLink);
  emscripten::function("openLink", &openLink);
  emscripten::function("startApp", &startApp);
  emscripten::class_<App>("App")
      .smart_ptr<std::shared_ptr<App>>("SharedApp")
      .function("show", &App::show)
      .function("clear", &App::clear)
      .function("setStale", &App::setStale)
      .function("pause", &App::pause)
      .function("resize", &App::resize)
      .function("frame", &App::frame)
      .function("state", &stateOf);
}

}  // namespace pincer::app
