#pragma once

#include <vector>

#include "editor/commands.hpp"

namespace pincer::editor {

/// The switch between Plan and Live, and whatever only Live can do.
void addLiveCommands(std::vector<Command>& all);

/// The id of the command that picks this value for the next orders.
std::string commandFor(Option option, int value);

}  // namespace pincer::editor
