#include "check/collisions.hpp"

#include <gmock/gmock.h>

#include <set>
#include <tuple>

#include "base/random.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

using Kind = Fault::Kind;
using testing::ElementsAre;

TEST(CollisionList, HasEveryKindInOrderOfTime) {
  const Plan plan = planOf({"0,0 1,0 2,0 3,1", "1,0 0,0 0,0 0,0", "2,1 2,1 2,1 3,0", "0,1 0,1 0,0 0,1"});
  const Collisions found = findCollisions(plan);
  EXPECT_THAT(found.listed, ElementsAre(Collision{Kind::Swap, 1, 0, 1, {1, 0}},
                                        Collision{Kind::SharedCell, 2, 1, 3, {0, 0}},
                                        Collision{Kind::Crossing, 3, 0, 2, {3, 1}}));
  EXPECT_EQ(found.total, 3);
  const Scenario scenario = parsed(openMap(4, 2) + "unit a 0,0\nunit b 1,0\nunit c 2,1\nunit d 0,1");
  EXPECT_EQ(sentenceOf(scenario, found.listed.at(1)), "At tick 2, b and d share the cell 0,0.");
}

TEST(CollisionList, LeavesOutFollowingAndRotating) {
  EXPECT_EQ(findCollisions(planOf({"0,0 1,0", "1,0 1,1", "1,1 0,1", "0,1 0,0"})).total, 0);
}

TEST(CollisionList, CountsThoseThatItDoesNotList) {
  const Plan plan{99, std::vector(3, Path(100, Cell{-7, 1'000'000}))};
  const Collisions found = findCollisions(plan, 5);
  EXPECT_EQ(found.total, 200);
  ASSERT_EQ(found.listed.size(), 5);
  EXPECT_EQ(found.listed[4].tick, 2);
}

TEST(CollisionList, IsEmptyForPathsOfUnequalLength) {
  EXPECT_EQ(findCollisions(planOf({"0,0 0,0", "0,0"})).total, 0);
}

TEST(CollisionList, AgreesWithComparingEveryPair) {
  Random random(7);
  Plan plan{40, std::vector<Path>(30)};
  for (Path& path : plan.paths) {
    path.push_back({random.below(5), random.below(5)});
    while (std::ssize(path) <= plan.lastTick) {
      const Cell next = path.back() + Cell{random.below(3) - 1, random.below(3) - 1};
      path.push_back({std::clamp(next.x, 0, 5), std::clamp(next.y, 0, 5)});
    }
  }
  using Hit = std::tuple<int, int, Kind>;
  std::set<Hit> expected;
  for (int tick = 0; tick <= plan.lastTick; ++tick) {
    const int before = std::max(tick - 1, 0);
    for (int second = 0; second < std::ssize(plan.paths); ++second) {
      const Path& b = plan.paths[second];
      for (const Path& a : std::span(plan.paths).first(second)) {
        if (a[tick] == b[tick]) {
          expected.emplace(tick, second, Kind::SharedCell);
        } else if (a[tick] + a[before] == b[tick] + b[before]) {
          expected.emplace(tick, second, a[tick] == b[before] ? Kind::Swap : Kind::Crossing);
        }
      }
    }
  }
  std::set<Hit> found;
  for (const Collision& each : findCollisions(plan, 10'000).listed) {
    found.emplace(each.tick, each.second, each.kind);
  }
  EXPECT_GT(expected.size(), 100);
  EXPECT_EQ(found, expected);
}

}  // namespace
}  // namespace pincer::test
