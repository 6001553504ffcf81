#pragma once

#include <array>
#include <charconv>
#include <string>

namespace pincer {

/// Appends two numbers in brackets, as "[3,4]". It is for the millions of cells of a large plan.
inline void appendPair(std::string& text, char open, int first, int second, char close) {
  constexpr int kMostLetters = 11;
  std::array<char, 2 * kMostLetters + 3> letters{open};
  char* end = std::to_chars(&letters[1], &letters[1 + kMostLetters], first).ptr;
  *end++ = ',';
  end = std::to_chars(end, end + kMostLetters, second).ptr;
  *end++ = close;
  text.append(letters.data(), end - letters.data());
}

}  // namespace pincer
