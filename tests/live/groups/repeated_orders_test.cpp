#include <gtest/gtest.h>

#include "live/groups/squads.hpp"
#include "support/scenes.hpp"
#include "support/seeds.hpp"

namespace pincer::test {
namespace {

std::string blockBesideARock() {
  std::string text = openMap(34, 20) + "area rock rect 25,8 27,11\nwall rock\n";
  std::string group = "group squad";
  for (int unit = 0; unit < 36; ++unit) {
    text += fmt::format("unit a{} {},{}\n", unit, 1 + unit % 6, 6 + unit / 6);
    group += fmt::format(" a{}", unit);
  }
  return text + group + "\nsquad: go 24,10\n";
}

TEST(RepeatedOrders, MoveNobodyBesideARock) {
  const LiveScene scene(blockBesideARock() +
                        "squad: go 24,10 at 50\nsquad: stop at 55\nsquad: go 24,10 at 60");
  EXPECT_EQ(stepsFrom(scene, 50), 0);
  EXPECT_EQ(scene.count(live::Activity::Arrived), 36);
}

TEST(RepeatedOrders, FillWhatHasComeFreeOfTheShape) {
  const LiveScene scene(blockBesideARock() + "floor rock at 45\nsquad: go 24,10 at 50");
  EXPECT_EQ(extentOf(cellsAt(scene)), (Cell{6, 6}));
}

TEST(RepeatedOrders, AreNoneWithAnotherFormation) {
  const LiveScene scene(blockBesideARock() +
                        "floor rock at 45\nsquad: go 24,10 formation line spread 4 at 50");
  EXPECT_EQ(extentOf(cellsAt(scene)).x * extentOf(cellsAt(scene)).y, 36);
  EXPECT_NE(extentOf(cellsAt(scene)), (Cell{6, 6}));
}

TEST(RepeatedOrders, DoNotTakeTheGoalFromWhoeverGotItFirst) {
  const LiveScene scene(openMap(9, 5) + "unit a 0,0\nunit b 0,4\na: go 8,2\nb: go 8,2\nb: go 8,2 at 20");
  EXPECT_EQ(stepsFrom(scene, 20), 0);
}

TEST(RepeatedOrders, MoveNobodyInAnyFormationAtAnyCellOrArea) {
  for (int seed = 0; seed < seeds(84); ++seed) {
    Field field(seed);
    field.scatter(field.between(0, 25));
    const Cell goal{field.between(14, 26), 4 * field.between(1, 6)};
    const int units = field.oneOf({1, 2, 5, 9, 20, 36});
    std::string text = field.withSquad(units, 1 + seed % 3 / 2);
    text += fmt::format("area yard rect {} {}\n", field.at(goal), field.at(goal + Cell{4, seed % 5}));
    std::string order =
        "squad: go " + field.oneOf<std::string>({field.at(goal), field.at(goal + Cell{0, 1}), "yard"});
    order += fmt::format(" formation {}",
                         field.oneOf({"offset", "offset pace slowest", "bump", "line", "box", "wedge"}));
    text += fmt::format("{0}\n{0} at 150\n{0} at 153\n", order);
    const LiveScene scene(text);
    EXPECT_EQ(stepsFrom(scene, 150), 0) << text;
    EXPECT_EQ(scene.count(live::Activity::Arrived), units) << text;
  }
}

TEST(RepeatedOrders, HardlyDelayAGroupOnItsWay) {
  for (int seed = 0; seed < seeds(28); ++seed) {
    Field field(seed);
    std::string text = field.withSquad(9);
    const std::string order = fmt::format("squad: go {} formation {}", field.at({27, 16}),
                                          field.oneOf({"offset", "bump", "line", "box", "wedge"}));
    const LiveScene once(text + order);
    for (int time = 0; time < 50; time += 2) text += fmt::format("{} at {}\n", order, time);
    EXPECT_EQ(stepsFrom(LiveScene(text), once.run().tick() + 4), 0) << text;
  }
}

}  // namespace
}  // namespace pincer::test
