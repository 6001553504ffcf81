#include <gtest/gtest.h>

#include "support/scenes.hpp"

namespace pincer::test {
namespace {

using Kind = Fault::Kind;
using Paths = std::vector<std::string>;

void expectValid(const std::string& text, const Paths& paths) {
  for (const Fault& fault : checkTrace(parsed(text), planOf(paths))) {
    ADD_FAILURE() << fault.message << '\n' << text;
  }
}

/// The `good` paths differ from the `bad` ones only in the fault.
void expectTraceFault(const std::string& text, const Paths& good, const Paths& bad, Kind kind, int tick) {
  SCOPED_TRACE(text + " " + bad.at(0));
  expectValid(text, good);
  const std::vector<Fault> faults = checkTrace(parsed(text), planOf(bad));
  ASSERT_EQ(faults.size(), 1);
  EXPECT_EQ(faults[0].kind, kind) << faults[0].message;
  EXPECT_EQ(faults[0].tick, tick);
}

TEST(CheckTrace, AnOrderedWallBlocksFromItsTickUntilItIsTakenAway) {
  const std::string text = mapOf("...") + "unit a 0,0\nwall 1,0 at 2\nfloor 1,0 at 4";
  expectTraceFault(text, {"0,0 1,0 2,0"}, {"0,0 0,0 1,0"}, Kind::Wall, 2);
  expectTraceFault(text, {"0,0 0,0 0,0 0,0 1,0"}, {"0,0 0,0 0,0 1,0 1,0"}, Kind::Wall, 3);
  expectTraceFault(openMap(2, 2) + "moves 8\nunit a 0,0\nwall 1,0 at 2", {"0,0 1,1 1,1"}, {"0,0 0,0 1,1"},
                   Kind::Corner, 2);
}

TEST(CheckTrace, AnOrderedFloorReplacesWallAndSlowGround) {
  expectTraceFault(mapOf(".#") + "unit a 0,0\nfloor 1,0 at 2", {"0,0 0,0 1,0"}, {"0,0 1,0 1,0"}, Kind::Wall,
                   1);
  expectTraceFault(mapOf(".3.") + "unit a 0,0\nfloor 1,0 at 2", {"0,0 0,0 1,0 2,0"}, {"0,0 1,0 1,0 2,0"},
                   Kind::SlowGround, 3);
}

TEST(CheckTrace, AnOrderTakesADoorFromItsWindows) {
  const std::string stage = mapOf("...") + "unit a 0,0\ndoor d 1,0";
  expectTraceFault(stage + "\nclose d at 2", {"0,0 1,0 2,0"}, {"0,0 0,0 1,0"}, Kind::Door, 2);
  expectTraceFault(stage + " closed [0,9]\nopen d at 2", {"0,0 0,0 1,0"}, {"0,0 1,0 1,0"}, Kind::Door, 1);
  expectTraceFault(stage + " closed [0,1]\nclose d at 1\nopen d at 3", {"0,0 0,0 0,0 1,0"},
                   {"0,0 0,0 1,0 1,0"}, Kind::Door, 2);
}

TEST(CheckTrace, TheLastOrderOfATickCountsAndTimesRoundUp) {
  const std::string stage = mapOf("...") + "unit a 0,0\n";
  expectValid(stage + "wall 1,0 at 1\nfloor 1,0 at 1/2", {"0,0 1,0"});
  expectTraceFault(stage + "floor 1,0 at 2\nwall 1,0 at 3/2", {"0,0 1,0 2,0"}, {"0,0 0,0 1,0"}, Kind::Wall,
                   2);
}

TEST(CheckTrace, AUnitMayStayInAndLeaveWhatClosedOnItButNotReturn) {
  const std::string stage = mapOf("...") + "unit a 0,0\n";
  const Paths leaves{"0,0 1,0 1,0 1,0 2,0 2,0"};
  const Paths returns{"0,0 1,0 1,0 1,0 2,0 1,0"};
  expectTraceFault(stage + "wall 1,0 at 2", leaves, returns, Kind::Wall, 5);
  expectTraceFault(stage + "door d 1,0\nclose d at 2", leaves, returns, Kind::Door, 5);
}

TEST(CheckTrace, Collisions) {
  const std::string pair = openMap(3, 2) + "moves 8\nunit a 0,0\nunit b 1,0";
  const Paths follows{"0,0 1,0", "1,0 2,0"};
  expectTraceFault(pair, follows, {"0,0 1,0", "1,0 1,0"}, Kind::SharedCell, 1);
  expectTraceFault(pair, follows, {"0,0 1,0", "1,0 0,0"}, Kind::Swap, 1);
  expectTraceFault(pair, follows, {"0,0 1,1", "1,0 0,1"}, Kind::Crossing, 1);
}

TEST(CheckTrace, StepsThatAreTooFast) {
  const std::string text = mapOf("....") + "ticks 2\nunit a 0,0";
  expectTraceFault(text, {"0,0 0,0 1,0"}, {"0,0 1,0 1,0"}, Kind::Beat, 1);
  expectTraceFault(text, {"0,0 0,0 1,0"}, {"0,0 0,0 2,0"}, Kind::Jump, 2);
}

TEST(CheckTrace, AScriptedUnitMayFallBehindButNotStrayOrGetAhead) {
  const std::string text = openMap(3, 2) + "unit a 0,0 route 1,0 wait 1 2,0";
  expectTraceFault(text, {"0,0 0,0 0,0 1,0 1,0 2,0"}, {"0,0 0,0 0,0 0,1 0,1 0,1"}, Kind::Route, 3);
  expectTraceFault(text, {"0,0 1,0 1,0"}, {"0,0 1,0 2,0"}, Kind::Route, 2);
}

TEST(CheckTrace, ARouteIsQuickerOnceItsSlowGroundIsFloor) {
  const std::string text = mapOf(".3.") + "unit a 0,0 route 2,0\nfloor 1,0 at 2";
  expectTraceFault(text, {"0,0 0,0 1,0 2,0"}, {"0,0 1,0 1,0 2,0"}, Kind::SlowGround, 3);
}

TEST(CheckTrace, ItMayEndBeforeTheHorizonButNeedsEveryUnitFromItsStart) {
  const std::string text = mapOf("...") + "horizon 9\nunit a 0,0\nunit b 2,0";
  expectTraceFault(text, {"0,0", "2,0"}, {"0,0"}, Kind::Shape, 0);
  expectTraceFault(text, {"0,0", "2,0"}, {"1,0", "2,0"}, Kind::Start, 0);
}

TEST(CheckPlan, IgnoresOrders) {
  EXPECT_TRUE(checkPlan(parsed(mapOf("...") + "unit a 0,0\nwall 1,0"), planOf({"0,0 1,0 2,0"})).valid);
}

}  // namespace
}  // namespace pincer::test
