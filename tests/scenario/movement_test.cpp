// The planners' and live mode's reading of doors and routes, against the checker's.
#include "scenario/movement.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "base/random.hpp"
#include "check/ground.hpp"
#include "check/movement.hpp"
#include "scenario/route.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

TEST(Movement, DoorsCloseWhenTheCheckerSaysSo) {
  Random random(1);
  const auto fraction = [&](int least) { return Rational(least + random.below(12), 1 + random.below(4)); };
  int closed = 0;
  for (int trial = 0; trial < 500; ++trial) {
    const Rational first = fraction(0);
    const Rational second = fraction(0);
    Door door{.closed = {{std::min(first, second), std::max(first, second)}}};
    if (trial % 7 == 0) door.closed[0].max.reset();
    if (trial % 3 != 0) door.period = fraction(1);
    const int rate = 1 + random.below(6);
    for (int tick = 0; tick < 100; ++tick) {
      ASSERT_EQ(closedAt(door, tick, rate), check::doorClosed(door, tick, rate)) << trial << ' ' << tick;
      closed += closedAt(door, tick, rate) ? 1 : 0;
    }
  }
  EXPECT_GT(closed, 10'000);
  EXPECT_LT(closed, 40'000);
}

TEST(Movement, RoutesStepWhenTheCheckerSaysSo) {
  for (int speed = 1; speed <= 5; ++speed) {
    const Scenario scenario = parsed(
        mapOf("..3./..../.2..") +
        fmt::format("moves 8\nticks 5\nunit u 0,0 speed {} route wait 1/2 3,0 3,0 1,2 wait 2 wait 1 0,2",
                    speed));
    const Unit& unit = scenario.units[0];
    Path path{unit.start};
    const RouteScript script(unit, scenario.map);
    const BeatClock clock = clockOf(scenario, unit);
    while (std::ssize(path) <= clock.tickOf(script.lastStep())) {
      path.push_back(script.after(clock.beatsBy(std::ssize(path))).cell);
    }
    EXPECT_EQ(path, check::scriptedPath(scenario, unit, 1000)) << speed;
  }
}

}  // namespace
}  // namespace pincer::test
