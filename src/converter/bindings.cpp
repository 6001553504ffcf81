// Reading and writing files, as the page sees it. Every function gives its result or {error}, and never
// throws.
#include <emscripten/bind.h>

#include <new>
#include <stdexcept>
#include <string>
#include <utility>

#include "base/unicode.hpp"
#include "formats/import.hpp"
#include "formats/plan_csv.hpp"
#include "formats/scene_svg.hpp"
#include "scenario/reader.hpp"
#include "service/json.hpp"
#include "service/sentences.hpp"

namespace {

using emscripten::val;

val objectWith(const char* key, const val& value) {
  val object = val::object();
  object.set(key, value);
  return object;
}

template <typename Work>
val resultOf(const char* key, const Work& work) {
  try {
    return objectWith(key, val(work()));
  } catch (const std::bad_alloc&) {
    return objectWith("error", val("There is not enough memory for this file."));
  } catch (const std::exception& error) {
    return objectWith("error", val(pincer::printable(error.what())));
  }
}

/// The browser's decoder drops a leading byte-order mark, so that is put back afterwards.
val withByteOrderMark(const std::string& text) {
  if (!text.starts_with("\xEF\xBB\xBF")) return val(text);
  return val::global("String").call<val>("fromCharCode", 0xFEFF).call<val>("concat", text.substr(3));
}

pincer::Scenario scenarioIn(const std::string& text) {
  pincer::Reading reading = pincer::readScenario(text);
  if (!reading.scenario) throw std::runtime_error(pincer::firstErrorOf(reading.diagnostics));
  return std::move(*reading.scenario);
}

val listLayers(const std::string& bytes) {
  return resultOf("layers", [&] {
    val layers = val::array();
    for (const pincer::LayerSummary& layer : pincer::listLayers(bytes)) {
      val entry = objectWith("name", val(layer.name));
      entry.set("tiles", layer.tiles);
      entry.set("suggested", layer.suggested);
      layers.call<void>("push", entry);
    }
    return layers;
  });
}

val importFile(const std::string& fileName, const std::string& bytes, const val& layers, bool invert) {
  return resultOf("text", [&] {
    return pincer::importFile(fileName, bytes, {emscripten::vecFromJSArray<std::string>(layers), invert});
  });
}

val planCsv(const std::string& text, const std::string& reply) {
  return resultOf("text", [&] {
    const pincer::Scenario scenario = scenarioIn(text);
    const pincer::Answer answer = pincer::readAnswerJson(scenario, reply);
    if (answer.status != pincer::Status::Solved) throw std::runtime_error("There is no plan to save.");
    return withByteOrderMark(pincer::planCsv(scenario, answer.plan));
  });
}

val sceneSvg(const std::string& text, const std::string& reply, int tick) {
  return resultOf("text", [&] {
    const pincer::Scenario scenario = scenarioIn(text);
    const pincer::Answer answer = pincer::readAnswerJson(scenario, reply);
    return pincer::sceneSvg(scenario, answer.status == pincer::Status::Solved ? &answer.plan : nullptr,
                            {.tick = tick < 0 ? std::nullopt : std::optional(tick)});
  });
}

/// A live run has no moments to read.
pincer::Plan traceIn(pincer::Scenario scenario, const std::string& json) {
  scenario.moments.clear();
  return pincer::readPlanJson(scenario, json);
}

val runCsv(const std::string& text, const std::string& trace) {
  return resultOf("text", [&] {
    const pincer::Scenario scenario = scenarioIn(text);
    return withByteOrderMark(pincer::planCsv(scenario, traceIn(scenario, trace)));
  });
}

val runSvg(const std::string& text, const std::string& trace, int tick) {
  return resultOf("text", [&] {
    const pincer::Scenario scenario = scenarioIn(text);
    const pincer::Plan paths = traceIn(scenario, trace);
    return pincer::sceneSvg(scenario, &paths,
                            {.tick = tick < 0 ? std::nullopt : std::optional(tick), .live = true});
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(converter) {
  emscripten::function("listLayers", &listLayers);
  emscripten::function("importFile", &importFile);
  emscripten::function("planCsv", &planCsv);
  emscripten::function("sceneSvg", &sceneSvg);
  emscripten::function("runCsv", &runCsv);
  emscripten::function("runSvg", &runSvg);
}
