#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "scenario/scenario.hpp"

namespace pincer {

/// Says why an edit cannot be made.
struct EditError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A text without errors, with LF line ends, and what it says.
struct Document {
  std::string text;
  std::shared_ptr<const Scenario> scenario;

  /// The document that says `wanted`, a changed copy of this one's scenario, with as little of the text
  /// touched as can be. Throws EditError if that would not be a valid scenario.
  [[nodiscard]] Document saying(const Scenario& wanted) const;
};

/// `scenario` was read from `text`, which may end its lines in any way.
Document documentOf(std::string_view text, Scenario scenario);

}  // namespace pincer
