#pragma once

#include <emscripten/val.h>

#include <new>
#include <stdexcept>
#include <string>
#include <utility>

#include "base/unicode.hpp"
#include "scenario/reader.hpp"
#include "service/sentences.hpp"
#include "wasm/values.hpp"

namespace pincer {

using emscripten::val;

/// {key: what the work gives}, or {error}.
template <typename Work>
val resultOf(const char* key, const Work& work) {
  try {
    return objectOf(key, val(work()));
  } catch (const std::bad_alloc&) {
    return objectOf("error", val("There is not enough memory for this."));
  } catch (const std::exception& error) {
    return objectOf("error", val(printable(error.what())));
  }
}

inline Scenario scenarioIn(const std::string& text) {
  Reading reading = readScenario(text);
  if (!reading.scenario) throw std::runtime_error(firstErrorOf(reading.diagnostics));
  return std::move(*reading.scenario);
}

}  // namespace pincer
