// Crowds that are large enough to be routed by sectors.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <set>
#include <string>

#include "base/random.hpp"
#include "live/groups/rank_order.hpp"
#include "support/live_scene.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

using live::Activity;

constexpr int kArmyFiles = 25;
constexpr int kArmySize = 525;
constexpr int kPlainWidth = 150;
constexpr int kPlainHeight = 70;
static_assert(kArmySize >= live::kUnitsForSectors);

/// The group `army` stands in the west, on every second cell.
std::string armyOn(const std::function<char(Cell)>& ground, int moves = 4) {
  std::string text = fmt::format("moves {}\nmap\n", moves);
  for (int y = 0; y < kPlainHeight; ++y) {
    for (int x = 0; x < kPlainWidth; ++x) text += x < 44 ? '.' : ground({x, y});
    text += '\n';
  }
  text += "end\n";
  std::string group = "group army";
  for (int unit = 0; unit < kArmySize; ++unit) {
    text += fmt::format("unit u{} {},{}\n", unit, unit / kArmyFiles * 2, 10 + unit % kArmyFiles * 2);
    group += fmt::format(" u{}", unit);
  }
  return text + group + '\n';
}

char bareGround(Cell) {
  return '.';
}

/// At x = 80, with a wide gap at either end.
char dividedGround(Cell cell) {
  return cell.x == 80 && cell.y >= 10 && cell.y < 60 ? '#' : '.';
}

int crossingsAt(const LiveScene& scene, Cell cell) {
  return static_cast<int>(std::ranges::count_if(
      scene.run().trace().paths, [&](const Path& path) { return std::ranges::count(path, cell) > 0; }));
}

TEST(Sectors, AnArmySetsOffAtOnceAndLosesNoTimeInTheOpen) {
  for (const int moves : {4, 8}) {
    const LiveScene scene(armyOn(bareGround, moves) + "army: go 120,34 at 1");
    EXPECT_EQ(scene.count(Activity::Arrived), kArmySize);
    EXPECT_LE(scene.run().tick(), 105);
    for (const Path& path : scene.run().trace().paths) ASSERT_NE(path[2], path[0]);
  }
}

TEST(Sectors, RoutesAreNearlyAsShortAsThoseOfAStar) {
  for (const int moves : {4, 8}) {
    Random random(moves);
    std::string text = armyOn(
        [&](Cell cell) {
          if (cell.x > 102) return '.';
          if (cell.x % 13 == 0 && (cell.y + cell.x) % 17 > 5) return '#';
          return random.below(10) == 0 ? '3' : '.';
        },
        moves);
    const auto steps = [&](const std::string& options) {
      std::string orders;
      for (int unit = 0; unit < kArmySize; ++unit) {
        orders += fmt::format("u{}: go {},{} {}\n", unit, 105 + unit / kArmyFiles * 2,
                              10 + unit % kArmyFiles * 2, options);
      }
      const LiveScene scene(fmt::format("{}budget 10000000\n{}", text, orders));
      EXPECT_EQ(scene.count(Activity::Arrived), kArmySize);
      int sum = 0;
      for (Path path : scene.run().trace().paths) {
        sum += static_cast<int>(std::ranges::unique(path).begin() - path.begin());
      }
      return sum;
    };
    EXPECT_LE(steps(""), steps("search astar") * 11 / 10);
  }
}

TEST(Sectors, AShutDoorIsAWallAndAnOpenOneIsFloor) {
  const std::string text = armyOn([](Cell cell) { return cell.y == 34 ? '.' : dividedGround(cell); }) +
                           "door gate 80,34\narmy: go 120,34\n";
  EXPECT_GT(crossingsAt(LiveScene(text, 80), {80, 34}), 10);
  const LiveScene shut(text + "close gate");
  EXPECT_EQ(shut.count(Activity::Arrived), kArmySize);
  EXPECT_EQ(shut.count(live::Event::Kind::Replan), 0);
  const LiveScene shutting(text + "close gate at 20");
  EXPECT_EQ(shutting.count(Activity::Arrived), kArmySize);
}

TEST(Sectors, AnArmyGoesRoundWhatIsBuiltInItsWay) {
  const LiveScene scene(armyOn(bareGround) + "area dam rect 72,10 72,59\narmy: go 120,34\nwall dam at 10");
  EXPECT_EQ(scene.count(Activity::Arrived), kArmySize);
}

TEST(Sectors, AnArmyGoesRoundUnitsThatHold) {
  std::string text = armyOn(dividedGround) + "army: go 120,34\n";
  for (int y = 0; y < 10; ++y) text += fmt::format("unit s{0} 80,{0}\ns{0}: hold at 5\n", y);
  const LiveScene scene(text);
  EXPECT_EQ(scene.count(Activity::Arrived), kArmySize);
}

TEST(Sectors, AnArmyThatIsCutOffWaitsAndGoesOnWhenTheWallFalls) {
  const std::string text = armyOn([](Cell cell) { return cell.x == 80 ? '#' : '.'; }) +
                           "area breach rect 80,20 80,50\narmy: go 120,34\nfloor breach at 90";
  const LiveScene scene(text);
  EXPECT_NE(scene.story().find("is walled off from its goal"), std::string::npos);
  EXPECT_EQ(scene.count(Activity::Arrived), kArmySize);
}

TEST(Sectors, OrdersForOneCellFillTheCellsAroundIt) {
  std::string text = armyOn(bareGround);
  for (int unit = 0; unit < kArmySize; ++unit) text += fmt::format("u{}: go 100,34\n", unit);
  const live::Run run(std::make_shared<Scenario>(parsed(text)));
  const live::Overlay overlay = run.world().overlay();
  std::set<Cell> goals;
  for (const live::Overlay::Mark& mark : overlay.marks) {
    // 481 cells are nearer than 16 steps.
    EXPECT_LE(stepsAcross(mark.cell - Cell{100, 34}, 4), 16);
    goals.insert(mark.cell);
  }
  EXPECT_EQ(goals.size(), kArmySize);
}

TEST(Sectors, ASnapshotGoesOnAsTheRunDid) {
  live::Run run(
      std::make_shared<Scenario>(parsed(armyOn(dividedGround) + "army: go 120,34\nwall 60,30 at 20\n"
                                                                "army: go 100,20 at 35")),
      true);
  while (run.tick() < 50) run.advance();
  for (const int tick : {45, 10, 30}) {
    const live::Board& board = run.worldAt(tick).board();
    for (int unit = 0; unit < kArmySize; ++unit) ASSERT_EQ(board.cell(unit), run.trace().paths[unit][tick]);
  }
}

TEST(RankOrder, IsThatOfAComparisonSort) {
  Random random(1);
  for (const int range : {1, 50, 5'000'000}) {
    std::vector<live::Rank> ranks;
    ranks.reserve(1000);
    for (int unit = 0; unit < 1000; ++unit) {
      ranks.push_back({static_cast<live::Rank::Tier>(random.below(6)), random.below(range) - 1,
                       random.below(range), unit});
    }
    std::vector<live::Rank> wanted = ranks;
    std::ranges::sort(wanted);
    live::sortRanks(ranks);
    EXPECT_EQ(ranks, wanted);
  }
}

}  // namespace
}  // namespace pincer::test
