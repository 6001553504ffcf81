#pragma once

#include <emscripten/val.h>

#include <new>
#include <stdexcept>
#include <string>
#include <utility>

#include "base/unicode.hpp"
#include "scenario/reader.hpp"
#include "service/sentences.hpp"

namespace pincer::converter {

using emscripten::val;

inline val objectWith(const char* key, const val& value) {
  val object = val::object();
  object.set(key, value);
  return object;
}

/// {key: what the work gives}, or {error}.
template <typename Work>
val resultOf(const char* key, const Work& work) {
  try {
    return objectWith(key, val(work()));
  } catch (const std::bad_alloc&) {
    return objectWith("error", val("There is not enough memory for this file."));
  } catch (const std::exception& error) {
    return objectWith("error", val(printable(error.what())));
  }
}

inline Scenario scenarioIn(const std::string& text) {
  Reading reading = readScenario(text);
  if (!reading.scenario) throw std::runtime_error(firstErrorOf(reading.diagnostics));
  return std::move(*reading.scenario);
}

}  // namespace pincer::converter
