#include "scenario/condition.hpp"

#include <gtest/gtest.h>

namespace pincer {
namespace {

TEST(Conditions, KeepOneOfEachKindWhateverTheOrder) {
  Conditions conditions{Direction{{0, 90}}, Distance{{1, 2}}, Distance{{3, 4}}};
  EXPECT_EQ(conditions, (Conditions{Distance{{3, 4}}, Direction{{0, 90}}}));
  conditions.edit<Direction>().arc.to = 45;
  EXPECT_EQ(conditions, (Conditions{Distance{{3, 4}}, Direction{{0, 45}}}));
}

TEST(Conditions, BoundTheDistanceTogether) {
  EXPECT_EQ(bandOf({Direction{{0, 90}}}), Range{});
  EXPECT_EQ(bandOf({Distance{{0, 4}}, Containment{false}}), (Range{1, 4}));
}

TEST(Arc, SpreadsClockwiseAcrossNorth) {
  EXPECT_EQ((Arc{315, 45}).spread(), 90);
  EXPECT_EQ((Arc{360, 0}).spread(), 0);
  EXPECT_EQ(Arc{}.spread(), 360);
  EXPECT_EQ((Arc{315, 45}).opposite(), (Arc{135, 225}));
}

}  // namespace
}  // namespace pincer
