#pragma once

#include <memory>
#include <string>

#include "scenario/scenario.hpp"

namespace pincer::editor {

/// A text without errors, with LF line ends, and what it says.
struct Document {
  std::string text;
  std::shared_ptr<const Scenario> scenario;

  /// The document that says `wanted`, a changed copy of this one's scenario, with as little of the text
  /// touched as can be. Throws EditError if that would not be a valid scenario.
  [[nodiscard]] Document saying(const Scenario& wanted) const;
};

}  // namespace pincer::editor
