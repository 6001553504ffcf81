// Makers of JavaScript values.
#pragma once

#include <emscripten/val.h>

namespace pincer::app {

/// From keys and values by turns.
template <typename Value, typename... Rest>
emscripten::val objectOf(const char* key, const Value& value, const Rest&... rest) {
  emscripten::val object = emscripten::val::object();
  if constexpr (sizeof...(rest) > 0) object = objectOf(rest...);
  object.set(key, value);
  return object;
}

template <typename Things, typename Convert>
emscripten::val arrayOf(const Things& things, const Convert& convert) {
  emscripten::val array = emscripten::val::array();
  for (const auto& thing : things) array.call<void>("push", convert(thing));
  return array;
}

}  // namespace pincer::app
