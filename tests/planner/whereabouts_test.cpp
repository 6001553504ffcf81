#include "planner/whereabouts.hpp"

#include <gtest/gtest.h>

#include "support/scenes.hpp"

namespace pincer {
namespace {

using Spans = std::vector<Span>;

TEST(Whereabouts, NarrowTowardAnAppointment) {
  const Scenario scenario = test::parsed(test::openMap(9, 1) + "unit a 4,0\na: reach 6,0 time[4,4]");
  const Whereabouts found = unflattened(flattened(whereaboutsOf(scenario, 0, 4, kDefaultWork)));
  EXPECT_TRUE(found.byRules);
  EXPECT_EQ(*found.at(2), (Spans{{0, 4, 6}}));
  EXPECT_EQ(*found.at(4), (Spans{{0, 6, 6}}));
}

TEST(Whereabouts, FallBackOnTheMapWhenTheRulesLeaveNothing) {
  const Scenario scenario = test::parsed(test::mapOf("..#..") + "unit b 4,0\nunit a 0,0\na: reach 3,0");
  const Whereabouts found = whereaboutsOf(scenario, 1, 9, kDefaultWork);
  EXPECT_FALSE(found.byRules);
  EXPECT_EQ(*found.at(9), (Spans{{0, 0, 1}}));
  EXPECT_EQ(whereaboutsOf(scenario, 1, 9, 1).at(0), nullptr);
}

TEST(Whereabouts, HoldEveryPlanOfTheGallery) {
  for (const auto& file : test::plannedGallery()) {
    const Scenario scenario = test::parsed(test::fileText(file));
    const Plan plan = planScenario(scenario).plan;
    const Whereabouts found = whereaboutsOf(scenario, 0, plan.lastTick, kDefaultWork);
    ASSERT_TRUE(found.byRules) << file;
    for (int tick = 0; tick <= plan.lastTick; ++tick) {
      const Cell cell = plan.paths[0][tick];
      EXPECT_TRUE(std::ranges::any_of(
          *found.at(tick),
          [&](Span span) { return span.y == cell.y && span.first <= cell.x && cell.x <= span.last; }))
          << file << " at " << tick;
    }
  }
}

}  // namespace
}  // namespace pincer
