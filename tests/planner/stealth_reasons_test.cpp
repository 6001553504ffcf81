// Reasons and fixes for sight, patrols and cues.
#include <gmock/gmock.h>

#include "support/explanations.hpp"

namespace pincer::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::StartsWith;

std::vector<std::string> checkedFixesOf(const Explanation& explanation) {
  std::vector<std::string> summaries;
  for (const Fix& fix : explanation.fixes) {
    EXPECT_TRUE(checkPlan(parsed(fix.document.text), fix.plan).valid) << fix.summary;
    summaries.push_back(fix.summary);
  }
  return summaries;
}

TEST(StealthReasons, SayWhoSeesWhomWhereAndWhen) {
  const Explanation explanation = explained(mapOf("...#.../......./...#...") +
                                            "unit thief 0,0\nunit camera 6,0 speed 0 sight 5 cone 90 facing "
                                            "270\nunit idler 0,2 speed 0 cone 10 facing 180\n"
                                            "group all camera idler\nthief: hide from all\nthief: reach 6,1");
  EXPECT_THAT(explanation.reason.text,
              StartsWith("thief cannot reach cell 6,1 without being seen by camera. In the "
                         "nearest plan found, camera on 6,0 sees thief on 2,1 at time"));
  const Picture& picture = explanation.reason.picture.value();
  EXPECT_EQ(picture.line, (SightLine{.from = {6, 0}, .to = {2, 1}, .sees = true}));
  EXPECT_TRUE(covers(picture.have.cells, {2, 1}) && covers(picture.need.cells, {2, 1}));
  EXPECT_THAT(picture.mark.value().text, StartsWith("camera sees thief at "));
  EXPECT_THAT(checkedFixesOf(explanation),
              IsSupersetOf({"Turn camera: it faces 315° instead of 270°",
                            "Shorter sight: camera sees as far as 2 instead of 5",
                            "Narrower cone: camera sees 20° instead of 90°"}));
}

TEST(StealthReasons, ALongerLookAwayLetsAUnitPass) {
  const Explanation explanation =
      explained(mapOf("...../~~~~~/##.##") +
                "unit thief 0,0\nunit camera 2,2 cone 60 route look 180 wait 1 look 0 wait 1 loop\n"
                "thief: hide from camera\nthief: reach 4,0");
  EXPECT_THAT(checkedFixesOf(explanation),
              Contains("Longer wait: camera waits 3 instead of 1 on 2,2, looking 180°"));
}

TEST(StealthReasons, TwoCamerasOnOneCellAreShortenedTogether) {
  const Explanation explanation =
      explained(mapOf("#.#/#.#/.../#.#/#.#") +
                "unit t 0,2\nunit n 1,0 speed 0 cone 40 facing 180\nunit s 1,4 speed 0 cone 40\n"
                "group cams n s\nt: hide from cams\nt: reach 2,2");
  EXPECT_THAT(checkedFixesOf(explanation), Contains("Shorter sight: n and s see no further than 1"));
}

TEST(StealthReasons, AWatcherLosesSight) {
  const Explanation explanation =
      explained(openMap(6, 1) + "unit a 0,0 speed 0 sight 3\nunit g 1,0 route 5,0\na: watch g");
  EXPECT_THAT(explanation.reason.text, HasSubstr("a on 0,0 does not see g on 4,0 at time 3."));
  EXPECT_THAT(checkedFixesOf(explanation), Contains("Longer sight: a sees as far as 5 instead of 3"));
  EXPECT_THAT(checkedFixesOf(explained(mapOf(".#.") + "unit a 0,0\nunit g 2,0 speed 0\na: spot g")),
              Contains("A way through: clear the wall at 1,0"));
}

TEST(StealthReasons, ALeverIsBehindItsDoor) {
  const Explanation one =
      explained(mapOf(".#./...") + "door vault 1,1 closed until unlock\nunit a 0,0\na: reach 2,0 as unlock");
  EXPECT_EQ(
      one.reason.text,
      "The lever is behind the door that it opens: while vault is shut, a cannot reach cell 2,0 for unlock.");
  EXPECT_THAT(checkedFixesOf(one),
              IsSupersetOf({"Open door: vault never shuts", "A way through: clear the wall at 1,0",
                            "Drop “a reaches cell 2,0, as unlock”. With that, vault is always open"}));
  const std::string doors =
      openMap(5, 1) + "door west 1,0 closed until y\ndoor east 3,0 closed until x\nunit a 2,0\n";
  EXPECT_THAT(explained(doors + "a: reach 0,0 as x\na: reach 4,0 as y").reason.text,
              StartsWith("Each lever is behind"));
  // The first lever is free, and opens the way to the second.
  EXPECT_NE(explained(doors + "a: reach 2,0 as x\na: reach 4,0 time[0,1] as y").reason.kind, "lever");
}

TEST(StealthReasons, MomentsGoRoundInACircle) {
  const std::string stage = openMap(3, 2) + "unit a 0,0\nunit b 0,1\n";
  const Explanation circle =
      explained(stage + "a: reach 2,0 until \"y\" as x\nb: reach 2,1 until \"x\" as y");
  EXPECT_EQ(circle.reason.text, "The moments go round in a circle: x has to come before y and y before x.");
  EXPECT_THAT(checkedFixesOf(circle), Contains("No longer before y: a reaches cell 2,0, as x"));
  EXPECT_THAT(
      explained(stage + "a: reach 2,0 time[5,9] until y\nb: reach 2,1 time[0,3] as y").reason.text,
      HasSubstr(
          "needs y to begin at time 6 or later, and the rest of the scene needs it at time 3 or earlier"));
}

TEST(StealthReasons, SideAndWalkAreWidened) {
  EXPECT_THAT(checkedFixesOf(explained(
                  openMap(3, 1) + "unit a 2,0\nunit g 0,0 speed 0 facing 90\na: intercept g side[135,225]")),
              IsSupersetOf({StartsWith("Wider side"), StartsWith("Turn g: it faces 225°")}));
  EXPECT_THAT(checkedFixesOf(explained(mapOf(".#./...") + "unit a 0,0 speed 0\na: monitor 2,0 walk[0,2]")),
              Contains("Longer walk: a monitors cell 2,0, within 4 steps on foot"));
}

TEST(StealthReasons, ClaimNoMoreThanIsShown) {
  // One subject alone could not keep it, but that is not what `any of` asks.
  EXPECT_EQ(explained(openMap(6, 2) + "unit a 0,0\nunit b 0,1\nany of b, a: reach 5,0 time[0,3]").reason.text,
            "b or a needs 5 to reach cell 5,0, but has 3.");
  // The two rules need not apply at the same tick.
  EXPECT_NE(
      explained(openMap(6, 1) +
                "unit a 0,0\na: avoid 2,0 until go\na: reach 2,0 time[0,3]\na: reach 0,0 time[4,9] as go")
          .reason.kind,
      "contradiction");
  // With the door open from the start, the guard would see the thief at once. It is the deadline that fails.
  EXPECT_THAT(explained(mapOf(".##/.##/...") + "door d 0,1 closed until m\nunit t 0,2\nunit g 0,0 speed 0\n"
                                               "t: reach 1,2 as m\nt: reach 2,2 time[0,1]\nt: hide from g")
                  .conflict,
              ElementsAre(1));
}

TEST(StealthReasons, AFreedPatrolLosesItsLoop) {
  const Explanation explanation =
      explained(openMap(3, 2) + "horizon 4\nunit g 0,0 route 2,0 loop\ng: avoid 2,0");
  EXPECT_THAT(checkedFixesOf(explanation), Contains("No fixed route: the planner moves g"));
}

}  // namespace
}  // namespace pincer::test
