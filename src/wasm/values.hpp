// Makers of JavaScript values.
#pragma once

#include <emscripten/val.h>

#include <vector>

namespace pincer {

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

/// A copy, as an Int32Array or the like.
template <typename Number>
emscripten::val typedArrayOf(const std::vector<Number>& numbers) {
  return emscripten::val(emscripten::typed_memory_view(numbers.size(), numbers.data()))
      .call<emscripten::val>("slice");
}

}  // namespace pincer
