#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "base/random.hpp"
#include "check/checker.hpp"
#include "live/groups/retiming.hpp"
#include "support/live_scene.hpp"
#include "support/scenes.hpp"
#include "support/seeds.hpp"

namespace pincer::test {
namespace {

using live::Activity;
using testing::HasSubstr;

/// Whether no unit was ever in a shut door, which a run allows and a plan does not.
bool keepsOutOfShutDoors(const LiveScene& scene) {
  return checkPlan(scene.run().scenario(), scene.run().trace()).faults.empty();
}

bool allOnTheirGoals(const LiveScene& scene) {
  return std::ranges::all_of(scene.run().scenario().orders, [&](const Order& order) {
    return order.place->contains(scene.run().trace().paths[order.subjects[0]].back());
  });
}

/// Seven units that must sort themselves in a maze with one junction.
std::string spiral() {
  return "moves 8\n" + mapOf("...../.####/...../.####/.#.../.###./...#./.#.#./.#...") +
         "unit a 4,4\nunit b 4,8\nunit c 3,0\nunit d 1,2\nunit e 0,6\nunit f 4,0\nunit g 4,5\n"
         "a: go 4,2\nb: go 4,7\nc: go 1,2\nd: go 2,4\ne: go 2,2\nf: go 0,5\n";
}

TEST(Knots, UnitsThatPushEachOtherOffTheirGoalsPlanTogether) {
  const LiveScene scene("moves 8\n" + mapOf("5....3../.....2..") +
                        "door d 1,1 closed [1,5] every 8\nunit a 6,0 speed 2\nunit b 3,1 speed 2\n"
                        "unit c 7,0 speed 2\nunit e 0,1 speed 3\na: go 1,0\nc: go 0,0\ne: go 3,1");
  EXPECT_THAT(scene.story(), HasSubstr("so the units there plan their steps together."));
  EXPECT_TRUE(allOnTheirGoals(scene));
  EXPECT_LE(scene.run().tick(), 30 * 6);
}

TEST(Knots, ArePlannedWithinTheBudgetOfEachTickAndReplayAlike) {
  live::Run run(std::make_shared<Scenario>(parsed(spiral() + "budget 200")), true);
  int work = 0;
  while (!run.world().settled() && run.advance()) {
    EXPECT_LE(run.world().workDone(), 200);
    work += run.world().workDone();
  }
  EXPECT_GT(work, 600);
  EXPECT_EQ(std::ranges::count(run.world().overlay().activities, Activity::Arrived), 6);
  for (int tick = run.tick(); tick >= 0; tick -= 5) {
    const live::Board& board = run.worldAt(tick).board();
    for (int unit = 0; unit < board.units(); ++unit) {
      ASSERT_EQ(board.cell(unit), run.trace().paths[unit][tick]);
    }
  }
}

TEST(Knots, GiveWayToOrdersAndWalls) {
  const int last = LiveScene(spiral()).run().tick();
  for (int tick = 30; tick < last; tick += 3 * kOneCaseIn) {
    const LiveScene held(spiral() + fmt::format("d: hold at {}", tick));
    EXPECT_EQ(held.end("d"), held.path("d")[tick - 1]);
    EXPECT_TRUE(held.settled());
    EXPECT_TRUE(LiveScene(spiral() + fmt::format("wall 2,6 at {}", tick)).settled());
  }
}

TEST(Knots, UnitsThatWaitForEachOtherAtAJunctionArrive) {
  const LiveScene scene(mapOf("...../.###./.#.../.#.#./.#.#./.####/...../####./.....") +
                        "unit a 3,2 speed 2\nunit b 0,3\nunit c 1,0\na: go 1,6\nb: go 3,2\nc: go 0,2");
  EXPECT_TRUE(allOnTheirGoals(scene));
}

TEST(Knots, AUnitWithNoRoomWaitsAWhileForAChange) {
  const std::string corridor = mapOf("....../######") + "unit a 0,0\nunit b 3,0\na: go 5,0\n";
  const LiveScene stuck(corridor);
  EXPECT_THAT(stuck.story(), HasSubstr("a gives up, because there is no room to get past b."));
  EXPECT_LT(stuck.run().tick(), 50);
  EXPECT_EQ(LiveScene(corridor + "floor 4,1 at 25").end("a"), (Cell{5, 0}));
}

TEST(TimedDoors, AUnitThatIsPushedThroughOneWaitsAndReturns) {
  const LiveScene scene(mapOf(".#.#......../.....#......") +
                        "door d 4,0 closed [2,4] every 6\nunit a 6,0\nunit b 8,1\nunit c 7,0\nunit e 5,0\n"
                        "a: go 7,1\nb: go 2,0\nc: go 2,1\ne: go 5,0");
  EXPECT_TRUE(allOnTheirGoals(scene)) << scene.story();
  EXPECT_LE(scene.run().tick(), 30);
  EXPECT_TRUE(keepsOutOfShutDoors(scene));
}

TEST(TimedDoors, NobodyIsShutInWhileTwoChangePlaces) {
  const LiveScene scene("moves 8\n" + mapOf("###./#.#./..##/#.#./..##/#.#5/#..5") +
                        "door d 1,5 closed [4,4] every 4\ndoor e 1,2 closed [1,4] every 9\n"
                        "unit a 1,4\nunit b 3,6\na: go 3,5\nb: go 2,6");
  EXPECT_TRUE(allOnTheirGoals(scene));
  EXPECT_TRUE(keepsOutOfShutDoors(scene));
}

TEST(TimedDoors, AUnitWaitsOutsideForASlowOneBehindTheDoor) {
  const LiveScene scene(mapOf("....5....") +
                        "door d 3,0 closed [4,6]\nunit a 1,0\nunit b 2,0\na: go 7,0\nb: go 8,0");
  EXPECT_TRUE(keepsOutOfShutDoors(scene));
  EXPECT_EQ(scene.tickAt("a", {3, 0}), 7);
}

TEST(TimedDoors, TwoThatAreNeverOpenTogetherArePassedInTurn) {
  const LiveScene scene(
      openMap(12, 1) +
      "door d 3,0 closed [0,3] every 6\ndoor e 8,0 closed [3,6] every 6\nunit a 0,0\na: go 11,0");
  EXPECT_EQ(scene.activity("a"), Activity::Arrived);
  EXPECT_TRUE(keepsOutOfShutDoors(scene));
}

TEST(TimedDoors, AUnitThatCanNeverPassTwoInARowSaysSo) {
  const LiveScene scene(
      "moves 8\n" + mapOf(".....#....#/#.##...#...") +
      "door d 6,1 closed [2,4] every 7\ndoor e 6,0 closed [4,7] every 7\n"
      "unit a 5,1\nunit b 3,0\nunit c 10,1\nunit f 4,1\na: go 4,0\nb: go 5,1\nc: go 0,0\nf: go 8,1");
  EXPECT_TRUE(scene.settled());
  EXPECT_THAT(scene.story(),
              HasSubstr("c gives up, because the door d is never open when it can get there."));
  // No plan gets all three others to their goals.
  EXPECT_EQ(scene.count(Activity::Arrived), 2);
  EXPECT_TRUE(keepsOutOfShutDoors(scene));
}

TEST(TimedDoors, ARunEndsAtOneThatNeverOpens) {
  EXPECT_TRUE(
      LiveScene(openMap(5, 1) + "door d 2,0 closed [0,4] every 4\nunit a 0,0\na: go 4,0", 100).settled());
}

TEST(Retiming, PutsStepsOffForDoorsAndForThoseAhead) {
  const Plan plan = planOf({"1,0 2,0 3,0 4,0", "0,0 1,0 2,0 3,0"});
  const auto timed = [&](const std::string& windows) {
    Budget budget;
    const Scenario scene = parsed(mapOf("..2..") + "unit a 1,0\nunit b 0,0\ndoor d 2,0 closed " + windows);
    return live::retimed(scene, plan.paths, std::array{1, 1}, budget, 100'000);
  };
  EXPECT_EQ(
      timed("[2,2] [6,6]"),
      planOf({"1,0 1,0 1,0 2,0 2,0 3,0 4,0 4,0 4,0 4,0", "0,0 0,0 0,0 1,0 1,0 1,0 1,0 2,0 2,0 3,0"}).paths);
  EXPECT_EQ(timed("[0,0] every 2"), std::nullopt);
}

/// A few units with goals of their own, in a maze, or among timed doors in a maze or a room.
class Puzzle {
 public:
  Puzzle(int seed, bool doors) : random_(seed) {
    const std::string map = doors && seed % 2 == 0 ? room() : maze();
    setting = (random_.below(3) == 0 ? "moves 8\n" : "") + map;
    for (int door = doors ? 1 + random_.below(2) : 0; door > 0; --door) {
      const int from = 1 + random_.below(4);
      const int length = random_.below(4);
      const int period = length + 3 + random_.below(5);
      setting += fmt::format("door d{} {} closed [{},{}] every {}\n", door, take(floor_), from, from + length,
                             period);
    }
    std::vector<Cell> ends = floor_;
    const int fastest = random_.below(3) == 0 ? 3 : 1;
    for (int unit = std::min(2 + random_.below(doors ? 3 : 5), static_cast<int>(floor_.size()) / 3); unit > 0;
         --unit) {
      const int speed = 1 + random_.below(fastest);
      setting += fmt::format("unit u{} {} speed {}\n", unit, take(floor_), speed);
      if (unit > 1 && random_.below(6) == 0) continue;
      const std::string goal = take(ends);
      orders += fmt::format("u{}: go {}\n", unit, goal);
      rules += fmt::format("u{}: reach {} time end\n", unit, goal);
    }
  }

  std::string setting;
  std::string orders;
  std::string rules;

 private:
  std::string take(std::vector<Cell>& cells) {
    const auto picked = cells.begin() + random_.below(static_cast<int>(cells.size()));
    const std::string text = fmt::format("{},{}", picked->x, picked->y);
    cells.erase(picked);
    return text;
  }

  /// Digs from the corner, and only where `may` lets it.
  template <typename May>
  std::string dig(Cell size, const May& may) {
    floor_ = {{0, 0}};
    for (int attempt = 0; attempt < 40 * size.x * size.y; ++attempt) {
      const Cell from = floor_[random_.below(static_cast<int>(floor_.size()))];
      const Cell cell = from + kSteps.at(random_.below(kStraightSteps));
      if (Box{{0, 0}, size - Cell{1, 1}}.contains(cell) && !dug(cell) && may(cell)) floor_.push_back(cell);
    }
    const bool slow = random_.below(3) == 0;
    std::vector<std::string> rows(size.y, std::string(size.x, '#'));
    for (const Cell cell : floor_) rows[cell.y][cell.x] = slow && random_.below(8) == 0 ? '3' : '.';
    std::string text = "map\n";
    for (const std::string& row : rows) text += row + '\n';
    return text + "end\n";
  }

  [[nodiscard]] bool dug(Cell cell) const { return std::ranges::count(floor_, cell) > 0; }

  std::string maze() {
    return dig({5 + random_.below(5), 3 + random_.below(5)}, [&](Cell cell) {
      return std::ranges::count_if(kStraightOffsets, [&](Cell step) { return dug(cell + step); }) == 1;
    });
  }

  std::string room() {
    const Cell size{6 + random_.below(6), 2 + random_.below(3)};
    return dig(size, [&](Cell) { return 4 * std::ssize(floor_) < 3 * size.x * size.y; });
  }

  Random random_;
  std::vector<Cell> floor_;
};

TEST(KnotProperty, UnitsArriveWhereverAPlanGetsThem) {
  for (const bool doors : {false, true}) {
    int knots = 0;
    for (int seed = 0; seed < seeds(280); ++seed) {
      const Puzzle puzzle(seed, doors);
      const std::string text = puzzle.setting + puzzle.orders;
      const LiveScene scene(text, 6000);
      ASSERT_TRUE(scene.settled()) << text;
      knots += scene.story().find("plan their steps") != std::string::npos ? 1 : 0;
      if (allOnTheirGoals(scene)) {
        EXPECT_TRUE(keepsOutOfShutDoors(scene)) << text;
      } else {
        EXPECT_NE(planScenario(parsed(puzzle.setting + puzzle.rules), {.work = 20'000'000}).status,
                  Status::Solved)
            << text;
      }
    }
    EXPECT_GT(knots, seeds(280) / 40);
  }
}

}  // namespace
}  // namespace pincer::test
