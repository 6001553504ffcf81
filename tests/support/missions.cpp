#include "support/missions.hpp"

#include <fmt/core.h>

#include "base/random.hpp"

namespace pincer::test {
namespace {

constexpr int kSide = 257;
constexpr int kRoom = 16;

/// A group in a row, from the middle of a room.
std::string fileOf(const std::string& name, int count, int column, int row) {
  std::string units;
  std::string group = "group " + name;
  for (int at = 0; at < count; ++at) {
    units += fmt::format("unit {}{} {},{}\n", name, at, column * kRoom + 10 - at, row * kRoom + 8);
    group += fmt::format(" {}{}", name, at);
  }
  return units + group + '\n';
}

}  // namespace

std::string largeRooms(int seed) {
  Random random(seed);
  std::vector<std::string> rows(kSide, std::string(kSide, '.'));
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) rows[y][x] = x % kRoom == 0 || y % kRoom == 0 ? '#' : '.';
  }
  for (int wall = kRoom; wall < kSide - 1; wall += kRoom) {
    for (int room = 0; room < kSide - 1; room += kRoom) {
      for (const bool upright : {false, true}) {
        const int first = room + 1 + random.below(kRoom - 3);
        const int last = first + 2 * random.below(2);
        for (int at = first; at <= last; ++at) (upright ? rows[at][wall] : rows[wall][at]) = '.';
      }
    }
  }
  std::string text = "map\n";
  for (const std::string& row : rows) text += row + '\n';
  return text + "end\n";
}

std::vector<std::string> missionsInRooms() {
  std::string convoy =
      fileOf("truck", 8, 1, 14) + "truck0: reach 200,200 for 5 as loaded\ntruck0: reach 24,24 after loaded\n";
  for (int truck = 1; truck < 8; ++truck) {
    convoy += fmt::format("truck{}: follow truck{} distance[1,3]\n", truck, truck - 1);
  }
  std::string army;
  for (int squad = 0; squad < 10; ++squad) {
    army += fileOf(fmt::format("s{}x", squad), 4, squad % 2 * 15, squad + 3) +
            fmt::format("s{0}x: together distance[0,4]\ns{0}x: reach {1},{2} distance[0,3] time end\n", squad,
                        (15 - squad % 2 * 15) * kRoom + 8, (12 - squad) * kRoom + 8);
  }
  const std::string escort =
      fileOf("party", 5, 0, 0) +
      "unit sentry 130,120 route 142,120 wait 90 130,120 wait 90 142,120\n"
      "party: together distance[0,6]\nparty0: reach 248,248 time end\nparty: follow sentry distance[3,inf]\n";
  const std::string ambush =
      fileOf("west", 3, 0, 2) + fileOf("east", 3, 15, 15) +
      "place camp 136,136\nwest: together distance[0,3]\neast: together distance[0,3]\n"
      "west: reach camp distance[2,7] direction[200,340] for 3 as strike\n"
      "east: reach camp distance[2,7] direction[20,160] for 3 as strike\n"
      "west, east: leave camp distance[20,inf] time[0,80] after strike\n";
  const std::string relay =
      "unit ann 8,8\nunit bob 200,40\nunit cy 56,216\nann: intercept bob for 2 as first\n"
      "bob: intercept cy for 2 as second after first\ncy: reach 248,248 after second\n";
  const std::string tail =
      "unit mark 8,8\nunit spy 12,9\nmark: reach 200,40 for 4 as first\nmark: reach 40,200 for 4 after "
      "first\n"
      "spy: follow mark distance[2,9]\n";
  return {escort, convoy, ambush, relay, tail, army};
}

}  // namespace pincer::test
