// A scene inside a lesson. Its lines remember where they stand in the file, so that errors can point there.
#pragma once

#include <string>
#include <vector>

#include "scenario/scenario.hpp"

namespace pincer::classroom {

struct FileLine {
  std::string text;
  int number = 0;
};

using Excerpt = std::vector<FileLine>;

Excerpt linesOf(std::string_view text);
std::string textOf(const Excerpt& excerpt);

/// Throws ImportError, for line `fallback` if the error has no line of its own.
Scenario scenarioOf(const Excerpt& scene, int fallback);

/// Adds the lines of `change`, but takes out each that follows a "-". Throws ImportError.
Excerpt changed(Excerpt scene, const Excerpt& change);

}  // namespace pincer::classroom
