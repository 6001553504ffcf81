// The gallery's chases show what their descriptions say.
#include "support/scenes.hpp"

#include <gmock/gmock.h>

#include "live/pursuit/hunt.hpp"

namespace pincer::test {
namespace {

using testing::HasSubstr;

std::string scene(const std::string& name) {
  return fileText("scenarios/live/" + name + ".pincer");
}

std::string replaced(std::string text, const std::string& part, const std::string& other) {
  return text.replace(text.find(part), part.size(), other);
}

TEST(PursuitScenes, TheHunterLearnsItsWayOutAndRunsThePreyDown) {
  Hunt chase(scene("hunter-and-prey"));
  EXPECT_THAT(chase.story(), HasSubstr("Wolf tracks Hare"));
  EXPECT_THAT(chase.story(), HasSubstr("Wolf catches Hare"));
  const live::Overlay overlay = chase.run().worldAt(60).overlay();
  EXPECT_EQ(overlay.activities[chase.unit("Wolf")], live::Activity::Exploring);
  EXPECT_THAT(overlay.lines, testing::Contains(testing::Field(&live::Overlay::Line::kind,
                                                              live::Overlay::Line::Kind::Trail)));
  EXPECT_THAT(overlay.marks,
              testing::Contains(testing::Field(&live::Overlay::Mark::kind, live::Overlay::Mark::Kind::Aim)));
  EXPECT_EQ(overlay.windows.size(), 1U);
  EXPECT_FALSE(overlay.learned.empty());
}

TEST(PursuitScenes, WithoutTheWindowTheSameChaseTakesMoreEvaluations) {
  const Hunt with(scene("hunter-and-prey"));
  const Hunt without(scene("hunter-without-window"));
  EXPECT_EQ(with.run().trace().paths, without.run().trace().paths);
  EXPECT_LT(4 * with.effort("Wolf").evaluations, without.effort("Wolf").evaluations);
}

TEST(PursuitScenes, TwoHoundsCornerAFoxInHalfTheTimeOfAPlainChase) {
  const Hunt chase(scene("cornered"));
  EXPECT_THAT(chase.story(), HasSubstr("cuts Fox off"));
  EXPECT_THAT(chase.story(), HasSubstr("catches Fox"));
  EXPECT_EQ(Hunt(replaced(scene("cornered"), "by cutoff", "by astar"), 2 * chase.capture()).capture(), -1);
}

TEST(PursuitScenes, TheUserGetsAwayOnlyByDodging) {
  const std::string text = scene("run-for-it");
  EXPECT_GT(Hunt(text).capture(), 0);
  EXPECT_GT(Hunt(replaced(text, "by user", "by run at 2")).capture(), 0);
  const Hunt dodging(replaced(text, "by user", "by trailmax at 2"));
  const Hunt steered(text + dodging.steering("Hare", dodging.escape()));
  EXPECT_THAT(steered.story(), HasSubstr("Hare escapes, because it has reached 27,"));
}

}  // namespace
}  // namespace pincer::test
