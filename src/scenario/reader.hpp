#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "scenario/diagnostic.hpp"
#include "scenario/scenario.hpp"

namespace pincer {

struct Reading {
  std::optional<Scenario> scenario;     ///< Missing exactly when there is an error.
  std::vector<Diagnostic> diagnostics;  ///< In the order of the text.
};

/// Reads UTF-8 text in the scenario language, reporting every faulty line and not only the first.
Reading readScenario(std::string_view text);

}  // namespace pincer
