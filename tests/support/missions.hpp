// Missions on a large map that the tests make for themselves.
#pragma once

#include <string>
#include <vector>

namespace pincer::test {

/// 257 by 257 cells: rooms of 15 by 15, joined by gaps that are one or three cells wide.
std::string largeRooms(int seed);

/// The units and rules of an escort, a convoy, an ambush, a relay, a tail and an army, for that map.
std::vector<std::string> missionsInRooms();

}  // namespace pincer::test
