#include <gmock/gmock.h>

#include "check/checker.hpp"
#include "support/live_scene.hpp"

namespace pincer::test {
namespace {

TEST(WorldGallery, APlanAMarchAndAChaseMixInOneScene) {
  const LiveScene scene = LiveScene::fromGallery("all-at-once");
  EXPECT_TRUE(scene.settled());
  EXPECT_THAT(scene.story(), testing::HasSubstr("replans, because the door Gate is shut."));
  EXPECT_EQ(scene.count(live::Activity::Arrived), 6);
  EXPECT_EQ(scene.activity("Cat"), live::Activity::Caught);
  Plan trace = scene.run().trace();
  trace.moments = scene.run().world().staging().moments();
  const Report report = checkRun(scene.run().scenario(), trace);
  EXPECT_THAT(report.rules,
              testing::AllOf(testing::SizeIs(3), testing::Each(testing::Field(&RuleVerdict::held, true))));
}

}  // namespace
}  // namespace pincer::test
