#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace pincer {

/// Says what is wrong with a file, where, and what to do about it. It does not name the file.
struct ImportError : std::runtime_error {
  using std::runtime_error::runtime_error;

  /// Both count from 1, and columns count code points.
  static ImportError at(std::size_t line, std::size_t column, std::string_view cause);
  static ImportError atByte(std::string_view text, std::size_t offset, std::string_view cause);
};

/// The file is sound, but the user has to say which of its layers to take. The message lists them.
struct LayerChoiceError : ImportError {
  using ImportError::ImportError;
};

/// Text from a file, made safe to print and cut to `mostLetters`.
std::string shortened(std::string_view text, std::size_t mostLetters = 40);

}  // namespace pincer
