#include <fmt/core.h>
#include <gtest/gtest.h>

#include "base/random.hpp"
#include "support/live_scene.hpp"
#include "support/scenes.hpp"
#include "support/seeds.hpp"

namespace pincer::test {
namespace {

int turnsOn(const Path& path) {
  int turns = -1;
  Cell heading;
  for (std::size_t tick = 1; tick < path.size(); ++tick) {
    const Cell step = path[tick] - path[tick - 1];
    if (step == Cell{} || step == heading) continue;
    heading = step;
    ++turns;
  }
  return turns;
}

TEST(Headings, AHareOnAnOpenFieldRunsStraight) {
  const LiveScene scene(
      openMap(30, 11) +
      "moves 8\nunit hunter 2,5 speed 3\nunit prey 10,5 speed 2\nhunter: hunt prey\nprey: flee");
  EXPECT_EQ(turnsOn(scene.path("prey")), 0);
  EXPECT_EQ(turnsOn(scene.path("hunter")), 0);
  EXPECT_EQ(scene.end("prey"), (Cell{22, 5}));
}

TEST(Headings, NoKindOfPreyOrHunterZigzagsInTheOpen) {
  for (const char* flight : {"by trailmax", "by greedy", "1,2 by run", "1,2 by trailmax"}) {
    for (const char* method : {"cutoff", "astar", "tao"}) {
      for (int seed = 0; seed < seeds(4); ++seed) {
        Random random(seed);
        std::string text = openMap(32, 17) + fmt::format("moves {}\n", seed % 2 == 0 ? 8 : 4);
        text += fmt::format("unit hunter 30,{} speed 3\n", random.below(17));
        text += fmt::format("unit prey 21,{} speed 2\n", 3 + random.below(11));
        text += fmt::format("hunter: hunt prey by {}\nprey: flee {}", method, flight);
        const LiveScene scene(text);
        EXPECT_LE(turnsOn(scene.path("prey")), 3) << text;
        // Without diagonals, a staircase is how A* corners its prey.
        if (seed % 2 == 1 && std::string_view(method) == "astar") continue;
        EXPECT_LE(turnsOn(scene.path("hunter")), 6) << text;
      }
    }
  }
}

}  // namespace
}  // namespace pincer::test
