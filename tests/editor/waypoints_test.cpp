#include <gmock/gmock.h>

#include "editor/live/narration.hpp"
#include "editor/live_desk.hpp"
#include "support/scenes.hpp"

namespace pincer::editor {
namespace {

using test::Desk;
using test::LiveDesk;
using testing::EndsWith;

std::string meadow(const std::string& more = "") {
  return test::openMap(12, 5) + "place camp 9,4\nplace well 9,0\nunit a 0,0\n" + more;
}

void shiftRightClick(LiveDesk& desk, Cell cell) {
  desk.editor.tools.orderAt({centreOf(cell), Desk::kSlack, true});
}

TEST(WaypointInputs, ShiftClicksOfOneTickMakeOneOrder) {
  LiveDesk desk(meadow("horizon 40\n"));
  desk.click({0, 0});
  shiftRightClick(desk, {4, 0});
  shiftRightClick(desk, {9, 4});
  desk.run("tool.Go");
  desk.click({2, 2}, true);
  EXPECT_EQ(desk.orders(), "a: go 4,0 then camp then 2,2 at 1");
  EXPECT_EQ(sentenceOf(desk.workspace().scenario(), desk.workspace().scenario().orders[0]),
            "a: go to 4,0, then camp, then 2,2 at 1");
  desk.click({3, 3});
  EXPECT_EQ(desk.orders(), "a: go 3,3 at 1");
}

TEST(WaypointInputs, OnTheWayTheyLeaveThePastAlone) {
  LiveDesk desk(meadow("horizon 40\n"));
  desk.click({0, 0});
  desk.rightClick({6, 0});
  desk.goTo(3);
  shiftRightClick(desk, {6, 3});
  shiftRightClick(desk, {1, 3});
  EXPECT_EQ(desk.orders(), "a: go 6,0 at 1; a: go on to 6,3 then 1,3 at 4");
  desk.goTo(6);
  EXPECT_EQ(desk.cellOf(0), (Cell{6, 0}));
  desk.goTo(14);
  EXPECT_EQ(desk.cellOf(0), (Cell{1, 3}));
}

TEST(WaypointEdits, TheFormMovesAddsRemovesAndQueuesThem) {
  Desk desk(meadow("a: go camp then 3,3\n"));
  desk.editor.workspace.select({{Item::Kind::Order, 0}});
  desk.enter("Waypoint 2 column", "5");
  desk.enter("Add a waypoint");
  desk.enter("Waypoint 3 row", "1");
  EXPECT_THAT(desk.said(), EndsWith("a: go camp then 5,3 then 5,1"));
  desk.enter("Remove waypoint 1");
  desk.enter("After earlier orders", "on");
  EXPECT_THAT(desk.said(), EndsWith("a: go on to 5,3 then 5,1"));
  desk.enter("After earlier orders", "");
  EXPECT_THAT(desk.said(), EndsWith("a: go 5,3 then 5,1"));
}

TEST(WaypointEdits, FollowAPlaceThatIsRenamedOrDeleted) {
  Desk desk(meadow("a: go camp then well then camp\na: go on to camp at 2\n"));
  desk.click({9, 0});
  desk.enter("Name", "then");
  EXPECT_THAT(desk.said(), testing::HasSubstr("a: go camp then \"then\" then camp"));
  desk.click({9, 4});
  desk.run("edit.delete");
  EXPECT_THAT(desk.said(), EndsWith("unit a 0,0; a: go \"then\""));
}

}  // namespace
}  // namespace pincer::editor
