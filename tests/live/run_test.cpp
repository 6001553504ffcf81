#include "live/run.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "base/random.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

constexpr int kTicks = 120;

/// Every kind of unit, on a map with room for them to meet.
std::string stage() {
  return mapOf("............../....#....2..../....#....2..../............../....#........./....#.........") +
         "door gate 4,3 closed [5,8] every 11\nunit cart 0,3 route 13,3 wait 20 0,3\nunit hare 7,0 speed 2\n"
         "unit wolf 13,5\nunit ann 0,0 speed 2\nunit bob 0,5\nunit spy 1,1\nspy: reach 12,1 time[30,50]\n";
}

std::string randomOrder(Random& random) {
  const int x = random.below(14);
  const int y = random.below(6);
  const std::array orders{fmt::format("wall {},{}", x, y),
                          fmt::format("floor {},{}", x, y),
                          fmt::format("{} gate", x % 2 == 0 ? "open" : "close"),
                          fmt::format("hare: steer {}", kHeadingNames.at(x % 4)),
                          fmt::format("ann, bob: go {},{}", x, y),
                          std::string("wolf: hunt hare"),
                          std::string("hare: flee")};
  const std::string& order = orders.at(random.below(static_cast<int>(orders.size())));
  return fmt::format("{} at {}/2\n", order, random.below(kTicks));
}

std::shared_ptr<const Scenario> shared(const std::string& text) {
  return std::make_shared<Scenario>(parsed(text));
}

void runTo(live::Run& run, int tick) {
  while (run.tick() < tick) ASSERT_TRUE(run.advance());
}

/// What can be seen of a world, and of what its units have in mind.
auto viewOf(const live::World& world) {
  std::vector<Path> cells(1);
  for (int unit = 0; unit < world.board().units(); ++unit) cells[0].push_back(world.board().cell(unit));
  const live::Overlay overlay = world.overlay();
  for (const live::Overlay::Line& line : overlay.lines) cells.push_back(line.cells);
  return std::tuple(world.board().tick(), cells, overlay.activities, world.board().shut(0), world.workDone());
}

void expectAsFresh(live::Run& run, const std::string& text) {
  live::Run fresh(shared(text));
  runTo(run, kTicks);
  runTo(fresh, kTicks);
  EXPECT_EQ(run.trace().paths, fresh.trace().paths) << text;
  EXPECT_TRUE(std::ranges::equal(run.events(), fresh.events())) << text;
  EXPECT_EQ(viewOf(run.world()), viewOf(fresh.world())) << text;
}

TEST(LiveRun, AnEarlierWorldIsAsItWas) {
  for (int seed = 0; seed < 8; ++seed) {
    Random random(seed);
    std::string text = stage();
    for (int order = 0; order < 12; ++order) text += randomOrder(random);
    live::Run run(shared(text), seed % 4 != 0);
    std::vector views{viewOf(run.world())};
    while (run.tick() < kTicks && run.advance()) views.push_back(viewOf(run.world()));
    for (int look = 0; look < 20; ++look) {
      const int tick = look == 0 ? 0 : random.below(kTicks + 1);
      EXPECT_EQ(viewOf(run.worldAt(tick)), views.at(tick)) << text;
    }
    expectAsFresh(run, text);
  }
}

TEST(LiveRun, AdoptingOrdersGivesTheSameAsAFreshRun) {
  for (int seed = 0; seed < 6; ++seed) {
    Random random(seed);
    std::vector texts{stage()};
    live::Run run(shared(texts.back()), seed % 3 != 0);
    for (int edit = 0; edit < 12; ++edit) {
      if (edit % 4 == 3) {
        texts.pop_back();
      } else {
        texts.push_back(texts.back() + randomOrder(random));
      }
      run.adopt(shared(texts.back()));
      expectAsFresh(run, texts.back());
    }
  }
}

TEST(LiveRun, KeepsTheTicksThatAnEditCannotTouch) {
  live::Run run(shared(stage()), true);
  runTo(run, 40);
  run.adopt(shared(stage() + "close gate at 41/2"));
  EXPECT_EQ(run.tick(), 40);
  run.adopt(shared(stage() + "close gate at 20"));
  EXPECT_GT(run.tick(), 0);
  EXPECT_LT(run.tick(), 40);
  run.adopt(shared(stage() + "unit late 2,2"));
  EXPECT_EQ(run.tick(), 0);
  expectAsFresh(run, stage() + "unit late 2,2");
}

TEST(LiveRun, SettlesWhenAUnitOfSpeedZeroIsSteered) {
  live::Run run(shared(openMap(3, 1) + "unit a 0,0 speed 0\na: steer east"));
  runTo(run, 3);
  EXPECT_TRUE(run.world().settled());
  ASSERT_EQ(run.events().size(), 1);
  EXPECT_EQ(live::sentenceOf(run.scenario(), run.events()[0]),
            "a cannot go anywhere, because its speed is 0.");
}

TEST(LiveRun, EndsAtTheHorizon) {
  live::Run run(shared(openMap(9, 1) + "horizon 3\nunit a 0,0\na: steer east"));
  runTo(run, 3);
  EXPECT_FALSE(run.advance());
  EXPECT_EQ(run.trace().paths[0], pathOf("0,0 1,0 2,0 3,0"));
}

}  // namespace
}  // namespace pincer::test
