#include <gmock/gmock.h>

#include "scenario/changing_map.hpp"
#include "scenario/movement.hpp"
#include "scenario/triggers.hpp"
#include "service/run_host.hpp"
#include "support/live_scene.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

using live::Activity;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(LiveAgenda, AGuardPatrolsSpotsTheThiefAndGivesChase) {
  const LiveScene scene(openMap(7, 4) +
                        "unit guard 4,0 sight 4 cone 90 route 6,0 look 200 wait 1 loop\nunit thief 4,3\n"
                        "guard: hunt thief after seeing thief");
  EXPECT_THAT(scene.story(), HasSubstr("3: guard sees thief at 4,3, which sets off the order on line"));
  EXPECT_THAT(scene.story(), HasSubstr("4: guard leaves its route"));
  EXPECT_EQ(scene.activity("thief"), Activity::Caught);
  EXPECT_TRUE(scene.settled());
  Plan unordered = scene.run().trace();
  unordered.orders = {-1};
  EXPECT_EQ(checkTrace(scene.run().scenario(), unordered).at(0).kind, Fault::Kind::Route);
}

TEST(LiveAgenda, AScriptedUnitFleesOnceItIsSeen) {
  const LiveScene scene(mapOf("......./#####.#") +
                        "unit thief 0,0 route 6,0\nunit eye 5,1 speed 0 cone 10\ndoor gate 2,0\n"
                        "thief: flee 0,0 after seen\nclose gate after thief arrives");
  EXPECT_FALSE(scene.visits("thief", {6, 0}));
  EXPECT_EQ(scene.activity("thief"), Activity::Escaped);
  EXPECT_THAT(scene.run().trace().orders, ElementsAre(6, 11));
}

TEST(LiveAgenda, ASentryWithoutARouteKeepsItsCone) {
  const std::string stage =
      openMap(5, 1) + "unit thief 0,0\nguard: hunt thief after seeing thief\nunit guard 4,0 cone 90 ";
  EXPECT_EQ(LiveScene(stage + "facing 90").activity("thief"), Activity::Idle);
  EXPECT_EQ(LiveScene(stage + "facing 270").activity("thief"), Activity::Caught);
}

TEST(LiveAgenda, AUnitArrivesByAnOrderARouteOrAPlan) {
  for (const char* way : {"\na: go 3,0", " route 3,0 wait 5", "\na: reach 3,0"}) {
    const LiveScene scene(openMap(4, 2) + "unit b 0,1\nb: go 1,1 after a arrives at 2\nunit a 0,0" + way);
    EXPECT_EQ(scene.tickAt("b", {1, 1}), 5) << way;
  }
}

TEST(LiveAgenda, AGroupHasArrivedWhenAllItsMembersHave) {
  const LiveScene scene(openMap(6, 3) +
                        "unit a 0,0\nunit b 0,1\nunit c 0,2\ngroup both a b\na: go 2,0\nb: go 5,1\n"
                        "c: go 1,2 after both arrive\na: go 0,0 after arriving");
  EXPECT_THAT(scene.run().trace().orders, ElementsAre(0, 0, 6, 3));
}

TEST(LiveAgenda, AnOrderCountsFromTheEndOfItsMoment) {
  const std::string stage = openMap(4, 2) + "door gate 3,1\nclose gate after alarm at 2\nunit a 0,0\n";
  EXPECT_THAT(LiveScene(stage + "a: reach 2,0 for 1 as alarm").run().trace().orders, ElementsAre(5));
  EXPECT_THAT(LiveScene(stage + "a: reach 0,0 as alarm").run().trace().orders, ElementsAre(2));
  EXPECT_THAT(LiveScene(stage + "a: reach 2,0 as alarm\nwall 2,0 at 1").run().trace().orders,
              ElementsAre(-1, 1));
}

TEST(LiveAgenda, TheAppIsToldOfFacingsMomentsAndOrders) {
  const std::string text =
      openMap(4, 2) +
      "horizon 4\ndoor vault 3,1 closed until alarm\nunit a 0,0\nunit eye 0,1 route look 90 wait 2 look 0\n"
      "a: reach 2,0 as alarm\nwall 1,1 after alarm\nwall 2,1 after eye sees a at 4\n";
  RunHost host;
  host.adopt(text);
  const RunNews news = unpackedNews(packed(host.serve({.until = 4}, [] { return true; }).value()));
  EXPECT_EQ(news.trouble, "");
  EXPECT_THAT(news.facings, ElementsAre(ElementsAre(), ElementsAre(90, 90, 90, 0, 0)));
  EXPECT_THAT(news.orders, ElementsAre(3, 4));
  const Scenario given = asGiven(parsed(text), news.orders);
  EXPECT_TRUE(mapAt(given, 2).walkable({1, 1}));
  EXPECT_FALSE(mapAt(given, 3).walkable({1, 1}));
  EXPECT_TRUE(closedAt(given, given.doors[0], 2, news.happened));
  EXPECT_FALSE(closedAt(given, given.doors[0], 3, news.happened));
}

}  // namespace
}  // namespace pincer::test
