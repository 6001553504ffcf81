// What helps in watching a crowd: the heat map, following a unit, and another solver's faulty plan.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "editor/congestion.hpp"
#include "editor/desk.hpp"
#include "support/scenes.hpp"

namespace pincer::editor {
namespace {

using test::Desk;

constexpr int kTicks = 90;

/// Each unit walks east along its own row.
struct Crossing : Desk {
  explicit Crossing(int units) : Desk(textFor(units)) {
    Plan plan{kTicks, std::vector<Path>(units)};
    for (int unit = 0; unit < units; ++unit) {
      for (int tick = 0; tick <= kTicks; ++tick) plan.paths[unit].push_back({tick, unit});
    }
    editor.workspace.showAnswer(plan);
    editor.camera.frame({100, 100}, {}, {600, 600}, 1);
    editor.workspace.playback.play();
  }

  static std::string textFor(int units) {
    std::string text = test::openMap(100, 100);
    for (int unit = 0; unit < units; ++unit) text += fmt::format("unit a{0} 0,{0}\n", unit);
    return text;
  }

  void point(const std::vector<Cell>& cells) {
    editor.following.notePress();
    drag(cells);
    editor.following.noteRelease();
  }
};

TEST(Congestion, CountsWalkingAndWaitingButNotRest) {
  const Scene scene(std::make_shared<Scenario>(test::parsed(test::openMap(4, 1) + "unit a 0,0")),
                    test::planOf({"0,0 1,0 1,0 1,0 1,0 2,0 2,0 2,0"}));
  const Congestion congestion = congestionOf(scene);
  EXPECT_EQ(congestion.hotTicks, 4);
  EXPECT_EQ(congestion.levels, (std::vector<std::uint8_t>{8, Congestion::kHottest, 0, 0}));
}

TEST(Following, AClickInAPlayingCrowdKeepsTheUnitInTheMiddle) {
  Crossing crossing(30);
  Editor& editor = crossing.editor;
  crossing.point({{0, 7}});
  EXPECT_EQ(editor.following.unit(), 7);
  EXPECT_TRUE(editor.workspace.playback.playing());

  editor.workspace.playback.seek(40);
  for (int frame = 0; frame < 100; ++frame) editor.following.advance(0.1F);
  EXPECT_FALSE(editor.following.advance(0.1F));
  EXPECT_LT(lengthOf(editor.camera.toScreen(centreOf({40, 7})) - editor.camera.middle()), 1);
  EXPECT_GT(editor.camera.cellPixels(), 17);

  crossing.run("edit.back");
  EXPECT_TRUE(editor.camera.fitted());
  EXPECT_EQ(editor.workspace.only(Item::Kind::Unit), 7);
}

TEST(Following, LeavesEditingAlone) {
  Crossing few(3);
  few.point({{0, 1}});
  EXPECT_FALSE(few.editor.following.unit());
  EXPECT_FALSE(few.editor.workspace.playback.playing());

  Crossing dragging(30);
  dragging.point({{0, 7}, {5, 50}});
  EXPECT_FALSE(dragging.editor.following.unit());
  EXPECT_EQ(dragging.editor.workspace.scenario().units[7].start, (Cell{5, 50}));

  Crossing paused(30);
  paused.run("view.play");
  paused.point({{0, 7}});
  EXPECT_FALSE(paused.editor.following.unit());
}

TEST(Following, BeginsByItsKeyAndOutlastsAZoomButNotAPanOrATool) {
  Crossing crossing(3);
  crossing.run("view.follow");
  EXPECT_EQ(crossing.notice(), "Select one unit to follow.");
  crossing.point({{0, 1}});
  crossing.run("view.follow");
  crossing.run("view.in");
  EXPECT_EQ(crossing.editor.following.unit(), 1);
  crossing.editor.camera.pan({5, 0});
  EXPECT_FALSE(crossing.editor.following.unit());
  crossing.run("view.follow");
  crossing.run("tool.Brush");
  crossing.editor.following.advance(0.1F);
  EXPECT_FALSE(crossing.editor.following.unit());
}

TEST(Watching, ACrowdPlaysFasterUnlessTheUserHasSetTheSpeed) {
  EXPECT_EQ(Crossing(3).editor.workspace.playback.speed(), 1);
  Crossing crossing(30);
  EXPECT_EQ(crossing.editor.workspace.playback.speed(), 4);
  crossing.run("view.speed");
  crossing.editor.workspace.clear();
  EXPECT_EQ(crossing.editor.workspace.playback.speed(), 8);
}

TEST(Watching, AFaultyPlanPlaysEvenOffTheMapButIsNoPlan) {
  Desk desk(test::openMap(3, 1) + "unit a 0,0");
  Workspace& workspace = desk.editor.workspace;
  workspace.showFaultyPlan(test::planOf({"0,0 -7,9 2,0"}), {{1, {-7, 9}}});
  EXPECT_FALSE(workspace.scene().planned());
  EXPECT_EQ(workspace.scene().walk(0).at(1), (Cell{-7, 9}));
  EXPECT_EQ(congestionOf(workspace.scene()).hotTicks, 1);
  workspace.playback.play();
  EXPECT_TRUE(workspace.playback.playing());
}

}  // namespace
}  // namespace pincer::editor
