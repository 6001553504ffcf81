#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace pincer {

/// "Ann", "Ann and Bob", "Ann, Bob and Cyd".
inline std::string listed(std::span<const std::string> words) {
  std::string text;
  for (const std::string& word : words) {
    text += (&word == &words.front() ? "" : &word == &words.back() ? " and " : ", ") + word;
  }
  return text;
}

/// "1 step", "2 steps".
inline std::string counted(std::int64_t count, const char* noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

}  // namespace pincer
