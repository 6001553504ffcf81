#pragma once

#include <cstdint>
#include <string>

namespace pincer {

/// A stretch of one line. Lines and columns count from 1, columns in Unicode code points.
struct Location {
  int line = 1;
  int column = 1;
  int length = 1;
};

enum class Severity : std::uint8_t { Error, Warning, Hint };

struct Diagnostic {
  Severity severity = Severity::Error;
  Location where;
  std::string cause;
  std::string fix;
};

inline const char* nameOf(Severity severity) {
  switch (severity) {
    case Severity::Error: return "error";
    case Severity::Warning: return "warning";
    default: return "hint";
  }
}

}  // namespace pincer
