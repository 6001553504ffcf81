#pragma once

#include <span>
#include <string>

#include "grid/map.hpp"

namespace pincer {

/// Prints a row of a table, and returns whether both kinds of field agree. There are two goals or more.
bool measureFields(const std::string& name, const Map& map, std::span<const Cell> goals);

}  // namespace pincer
