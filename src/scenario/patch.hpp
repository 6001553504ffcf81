#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "scenario/scenario.hpp"

namespace pincer {

enum class Touch : std::uint8_t {
  Words,       ///< Keeps a line's own spelling where it can. Loose text may mislead it, so check the result.
  Statements,  ///< Keeps a changed line's indent, number and comment, and writes the rest afresh.
};

/// Makes `text`, which reads as `before` and ends its lines with LF, say `after` instead. Things are matched
/// by their lines; a new one has line 0. Other lines, and all comments, stay as they are.
std::string patchText(std::string_view text, const Scenario& before, const Scenario& after, Touch touch);

}  // namespace pincer
