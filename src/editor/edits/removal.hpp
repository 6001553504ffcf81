#pragma once

#include <string>
#include <vector>

#include "editor/item.hpp"

namespace pincer::editor {

/// Removes the items, and with them the rules and groups that are left without their point. Returns the
/// sentences of the rules that went without being asked for.
std::vector<std::string> removeItems(Scenario& scenario, const Items& items);

/// "Also removed 2 rules: ...", with `lead` for the first words. Empty if there are none.
std::string casualtyNote(const char* lead, const std::vector<std::string>& sentences);

}  // namespace pincer::editor
