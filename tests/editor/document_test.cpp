#include "scenario/document.hpp"

#include <gtest/gtest.h>

#include <functional>

#include "editor/edits/ground.hpp"
#include "editor/edits/names.hpp"
#include "editor/windows.hpp"
#include "support/scenes.hpp"

namespace pincer::editor {
namespace {

std::string edited(const std::string& text, const std::function<void(Scenario&)>& edit) {
  const Document document{text, std::make_shared<Scenario>(test::parsed(text))};
  Scenario wanted = *document.scenario;
  edit(wanted);
  return document.saying(wanted).text;
}

std::string editedLines(const std::string& lines, const std::function<void(Scenario&)>& edit) {
  const std::string map = test::openMap(12, 2);
  return edited(map + lines, edit).substr(map.size());
}

TEST(Document, KeepsIndentsAndCommentsInTheirColumns) {
  EXPECT_EQ(editedLines("  unit a 1,0      // first\n\n// note\nunit b 2,0 // second",
                        [](Scenario& scenario) {
                          scenario.units[0].start.x = 10;
                          scenario.units[1].speed = 2;
                        }),
            "  unit a 10,0     // first\n\n// note\nunit b 2,0 speed 2 // second");
}

TEST(Document, KeepsLooseSpellingAroundTheWordsThatChange) {
  EXPECT_EQ(editedLines("UNIT City guard 0,0\n3. {city guard}: ⟨REACH, 5,1, time[1, 8], distance[0,8]⟩\n",
                        [](Scenario& scenario) {
                          rename(scenario, {Item::Kind::Unit, 0}, "Bo");
                          scenario.rules[0].conditions.edit<Distance>().range.max = 2;
                        }),
            "UNIT Bo 0,0\n3. {Bo}: ⟨REACH, 5,1, time[1, 8], distance[0,2]⟩\n");
}

TEST(Document, WritesALineAfreshWhereSwappingWordsWouldMislead) {
  EXPECT_EQ(
      editedLines("unit a 0,0\n- 2) a: REACH 5,1 distance[0,0] // why\n",
                  [](Scenario& scenario) { scenario.rules[0].conditions.edit<Distance>().range.max = 2; }),
      "unit a 0,0\n- 2) a: reach 5,1 distance[0,2] // why\n");
}

TEST(Document, ARemovedLineLeavesItsComment) {
  EXPECT_EQ(editedLines("unit a 0,0 // scout\nunit b 1,0\nunit c 2,0\n",
                        [](Scenario& scenario) {
                          scenario.units.erase(scenario.units.begin(), scenario.units.begin() + 2);
                        }),
            "// scout\nunit c 2,0\n");
}

TEST(Document, RemovesTheRuleThatGaveAMomentItsSpelling) {
  EXPECT_EQ(editedLines("unit a 0,0\na: reach 4,0 as Trap\na: reach 1,0 as trap\n",
                        [](Scenario& scenario) { scenario.rules.erase(scenario.rules.begin()); }),
            "unit a 0,0\na: reach 1,0 as trap\n");
}

TEST(Document, KeepsTheLayoutOfAMap) {
  EXPECT_EQ(edited("map\n  . . // top\n\n  # .\nend",
                   [](Scenario& scenario) { scenario.map = resized(scenario.map, 3, 3); }),
            "map\n  . . . // top\n\n  # . .\n  . . .\nend");
}

TEST(Document, ATitleWithAnAddressKeepsItsComment) {
  EXPECT_EQ(
      editedLines("title See http://x.test/a // mine\n", [](Scenario& scenario) { scenario.title = "New"; }),
      "title New // mine\n");
}

TEST(WindowDrag, SnapsMovesAndOpens) {
  const auto dragged = [](Range window, Grip grip, double ticks) {
    return WindowDrag{window, grip, 4, 2, 40}.movedBy(ticks);
  };
  EXPECT_EQ(dragged({1, 3}, Grip::Start, 2.7), (Range{Rational(3, 2), 3}));
  EXPECT_EQ(dragged({1, 3}, Grip::Start, 16), (Range{5, 5}));
  EXPECT_EQ(dragged({1, 3}, Grip::Body, 100), (Range{8, 10}));
  EXPECT_EQ(dragged({1, 3}, Grip::Body, -100), (Range{0, 2}));
  EXPECT_EQ(dragged({1, 3}, Grip::End, 28), (Range{1, 10}));
  EXPECT_EQ(dragged({1, 3}, Grip::End, 30), (Range{1, std::nullopt}));
  EXPECT_EQ(dragged({1, std::nullopt}, Grip::End, -8), (Range{1, 8}));
}

}  // namespace
}  // namespace pincer::editor
