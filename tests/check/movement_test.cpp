#include <gmock/gmock.h>

#include "support/scenes.hpp"

namespace pincer::test {
namespace {

using Kind = Fault::Kind;
using Paths = std::vector<std::string>;

/// The `good` paths differ from the `bad` ones only in the fault.
void expectFault(const std::string& text, const Paths& good, const Paths& bad, Kind kind, int tick) {
  SCOPED_TRACE(text + " " + bad.at(0));
  const Scenario scenario = parsed(text);
  EXPECT_TRUE(checkPlan(scenario, planOf(good)).valid);
  const Report report = checkPlan(scenario, planOf(bad));
  EXPECT_FALSE(report.valid);
  ASSERT_EQ(report.faults.size(), 1);
  EXPECT_EQ(report.faults[0].kind, kind) << report.faults[0].message;
  EXPECT_EQ(report.faults[0].tick, tick);
}

TEST(CheckMovement, Shape) {
  const std::string pair = mapOf("...") + "unit a 0,0\nunit b 2,0";
  expectFault(pair, {"0,0", "2,0"}, {"0,0"}, Kind::Shape, 0);
  expectFault(pair, {"0,0", "2,0"}, {"0,0", "2,0 2,0"}, Kind::Shape, 0);
  expectFault(pair, {"0,0", "2,0"}, {"", ""}, Kind::Shape, 0);
  expectFault(pair, {"0,0", "2,0"}, {"1,0", "2,0"}, Kind::Start, 0);
}

TEST(CheckMovement, Horizon) {
  const std::string text = mapOf(".") + "ticks 2\nhorizon 1/2\nunit a 0,0";
  expectFault(text, {"0,0 0,0"}, {"0,0"}, Kind::Horizon, 0);
  expectFault(text, {"0,0 0,0"}, {"0,0 0,0 0,0"}, Kind::Horizon, 2);
}

TEST(CheckMovement, WallsAndNeighbours) {
  const std::string text = mapOf("..#/...") + "unit a 1,0";
  expectFault(text, {"1,0 0,0"}, {"1,0 2,0"}, Kind::Wall, 1);
  expectFault(text, {"1,0 1,1"}, {"1,0 1,-1"}, Kind::Wall, 1);
  expectFault(text, {"1,0 1,1"}, {"1,0 0,1"}, Kind::Jump, 1);
  expectFault(text + "\nmoves 8", {"1,0 0,1 1,1"}, {"1,0 0,1 2,1"}, Kind::Jump, 2);
  expectFault(text + "\nmoves 8", {"1,0 0,1"}, {"1,0 2,1"}, Kind::Corner, 1);
  expectFault(text + "\nmoves 8\ndoor d 0,0", {"1,0 0,0"}, {"1,0 0,1"}, Kind::Corner, 1);
}

TEST(CheckMovement, Beats) {
  const std::string text = mapOf("...") + "ticks 3\nunit a 0,0 speed ";
  expectFault(text + "2", {"0,0 0,0 1,0 2,0"}, {"0,0 1,0 1,0 2,0"}, Kind::Beat, 1);
  expectFault(text + "1", {"0,0 0,0 0,0 1,0 1,0"}, {"0,0 0,0 0,0 1,0 2,0"}, Kind::Beat, 4);
  expectFault(text + "0", {"0,0 0,0 0,0 0,0"}, {"0,0 0,0 0,0 1,0"}, Kind::Beat, 3);
}

TEST(CheckMovement, SlowGroundHoldsForBeatsAndNotAtTheStart) {
  expectFault(mapOf("93.") + "unit a 0,0", {"0,0 1,0 1,0 1,0 2,0"}, {"0,0 1,0 1,0 2,0 2,0"}, Kind::SlowGround,
              3);
  expectFault(mapOf(".2.") + "ticks 2\nunit a 0,0", {"0,0 0,0 1,0 1,0 1,0 1,0 2,0"},
              {"0,0 0,0 1,0 1,0 2,0 2,0 2,0"}, Kind::SlowGround, 4);
}

TEST(CheckMovement, Doors) {
  const std::string text = mapOf("..") + "unit a 0,0\ndoor d 1,0 closed ";
  expectFault(text + "[1,2]", {"0,0 0,0 0,0 1,0"}, {"0,0 0,0 1,0 1,0"}, Kind::Door, 2);
  expectFault(text + "[0,0] [2,inf]", {"0,0 1,0 0,0"}, {"0,0 1,0 1,0"}, Kind::Door, 2);
  expectFault(text + "[1.5,1.5] every 1.5", {"0,0 1,0 1,0 0,0 1,0"}, {"0,0 1,0 1,0 1,0 1,0"}, Kind::Door, 3);
}

TEST(CheckMovement, Routes) {
  const std::string text = mapOf(".2.") + "unit m 0,0 route wait 1/2 2,0";
  const Paths good{"0,0 0,0 1,0 1,0 2,0 2,0"};
  expectFault(text, good, {"0,0 1,0 1,0 2,0 2,0 2,0"}, Kind::Route, 1);
  expectFault(text, good, {"0,0 0,0 1,0 1,0 2,0 1,0"}, Kind::Route, 5);
  expectFault(text, good, {"0,0 0,0 1,0 1,0"}, Kind::Route, 3);
  EXPECT_TRUE(checkPlan(parsed(text + "\nhorizon 2"), planOf({"0,0 0,0 1,0"})).valid);
}

TEST(CheckMovement, Collisions) {
  const std::string text = mapOf(".../...") + "moves 8\nunit a 0,0\nunit b 1,0";
  const Paths following{"0,0 1,0", "1,0 2,0"};
  expectFault(text, following, {"0,0 1,0", "1,0 1,0"}, Kind::SharedCell, 1);
  expectFault(text, following, {"0,0 1,0", "1,0 0,0"}, Kind::Swap, 1);
  expectFault(text, {"0,0 1,1", "1,0 2,1"}, {"0,0 1,1", "1,0 0,1"}, Kind::Crossing, 1);
  expectFault(text + " route 0,0", {"0,0 0,1", "1,0 0,0"}, {"0,0 0,0", "1,0 0,0"}, Kind::SharedCell, 1);
}

TEST(CheckMovement, CountsOnlyPlannedUnitsInCostAndSteps) {
  const Report report =
      checkPlan(parsed(openMap(4, 3) + "unit a 0,0\nunit b 0,1\nunit m 0,2 route 3,2"),
                planOf({"0,0 1,0 1,0 2,0 2,0", "0,1 0,1 0,1 0,1 0,1", "0,2 1,2 2,2 3,2 3,2"}));
  EXPECT_EQ(report.cost, 3);
  EXPECT_EQ(report.steps, 2);
}

}  // namespace
}  // namespace pincer::test
