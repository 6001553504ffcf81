#include "service/step_spans.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/random.hpp"
#include "editor/workspace.hpp"
#include "service/json.hpp"
#include "service/simulation.hpp"
#include "support/scenes.hpp"
#include "support/seeds.hpp"

namespace pincer::test {
namespace {

/// Along the top row from this column, with a step at each of these ticks.
Path walkEast(int column, const std::vector<int>& ticks, int lastTick) {
  Path path;
  for (int tick = 0; tick <= lastTick; ++tick) {
    column += static_cast<int>(std::ranges::count(ticks, tick));
    path.push_back({column, 0});
  }
  return path;
}

Course courseOf(const Plan& plan) {
  return {{plan.paths.begin(), plan.paths.end()}, plan.moments};
}

/// Those of the first unit, as "0-3 3-6 ".
std::string spansIn(const std::string& text, const Plan& plan, Style style = Style::Quick) {
  Scenario scenario = parsed(text);
  scenario.style = style;
  EXPECT_TRUE(checkPlan(scenario, plan).valid) << text;
  const std::vector<std::vector<StepSpan>> spans = stepSpans(scenario, courseOf(plan), {0, plan.lastTick});
  std::string words;
  for (const StepSpan span : spans[0]) words += fmt::format("{}-{} ", span.start, span.end);
  return words;
}

std::string spansOfSteps(const std::string& rest, const std::vector<int>& ticks, Style style = Style::Quick,
                         const std::vector<int>& moments = {}) {
  return spansIn(openMap(9, 1) + "unit a 0,0\n" + rest,
                 {ticks.back(), {walkEast(0, ticks, ticks.back())}, moments}, style);
}

TEST(StepSpans, TakeABeatOrAsLongAsSlowGroundHolds) {
  EXPECT_EQ(spansOfSteps("ticks 4", {4, 8}), "0-4 4-8 ");
  EXPECT_EQ(spansIn(mapOf(".32..") + "unit a 0,0", {7, {walkEast(0, {1, 4, 6, 7}, 7)}}), "0-1 1-4 4-6 6-7 ");
  EXPECT_EQ(spansIn(mapOf(".3.") + "unit a 0,0", {20, {walkEast(0, {1, 20}, 20)}}), "0-1 17-20 ");
}

TEST(StepSpans, EvenPausesAreASlowWalkAndLongOnesAreWaits) {
  EXPECT_EQ(spansOfSteps("", {3, 6, 10, 13}), "0-3 3-6 6-10 10-13 ");
  EXPECT_EQ(spansOfSteps("", {3, 6, 20, 23, 26}), "0-3 3-6 17-20 20-23 23-26 ");
  EXPECT_EQ(spansOfSteps("", {10, 20, 30}), "9-10 19-20 29-30 ");
  EXPECT_EQ(spansOfSteps("", {1, 2, 6, 7}, Style::Natural), "0-1 1-2 5-6 6-7 ");
  EXPECT_EQ(spansOfSteps("", {1, 3, 4, 6}, Style::Natural), "0-1 1-3 3-4 4-6 ");
  EXPECT_EQ(spansOfSteps("", {1, 2, 4, 5}), "0-1 1-2 3-4 4-5 ");
}

TEST(StepSpans, KeepThePausesThatTheSceneAsksFor) {
  EXPECT_EQ(spansOfSteps("a: reach 2,0 for 2", {3, 6, 9, 12}), "0-3 3-6 8-9 9-12 ");
  EXPECT_EQ(spansOfSteps("a: reach 0,0 as cue\na: reach 3,0 after cue", {10, 13, 16}, Style::Natural, {9}),
            "9-10 10-13 13-16 ");
  const Plan plan{6, {walkEast(0, {3, 6}, 6)}};
  EXPECT_EQ(spansIn(openMap(3, 1) + "unit a 0,0 route wait 2 1,0 wait 2 2,0", plan), "2-3 5-6 ");
  EXPECT_EQ(spansIn(openMap(3, 1) + "unit a 0,0 pinned route wait 2 1,0 wait 2 2,0", plan), "0-3 3-6 ");
}

TEST(StepSpans, BeginOnlyOnceTheWayIsClear) {
  EXPECT_EQ(spansOfSteps("door d 2,0 closed [0,4]", {3, 6, 9}), "0-3 4-6 6-9 ");
  EXPECT_EQ(spansIn(openMap(4, 1) + "unit slow 0,0\nunit fast 1,0 speed 4",
                    {4, {walkEast(0, {4}, 4), walkEast(1, {3}, 4)}}),
            "2-4 ");
}

/// Units of mixed speeds that change places in a small room with slow ground and a door.
std::string bustle(int seed) {
  Random random(seed);
  std::string text = fmt::format("moves {}\n{}door d 2,1 closed [1,2] every 4\n", seed % 2 == 0 ? 4 : 8,
                                 mapOf(".3.../...../...2./....."));
  for (int unit = 0; unit < 5; ++unit) {
    text += fmt::format("unit u{0} {0},3 speed {1}\nu{0}: go {2},0\nu{0}: go {3},2 at 9\n", unit,
                        1 + random.below(4), (2 * unit + seed) % 5, (3 * unit + seed) % 5);
  }
  return text;
}

TEST(StepSpans, AreTheSameForAnyTicksThatAreAskedFor) {
  for (int seed = 0; seed < seeds(14); ++seed) {
    const Scenario scenario = parsed(bustle(seed));
    const Plan run = simulate(scenario, 600).trace;
    const auto whole = stepSpans(scenario, courseOf(run), {0, run.lastTick});
    for (int tick = 0; tick <= run.lastTick; tick += 7) {
      auto expected = whole;
      for (auto& spans : expected) {
        std::erase_if(spans, [&](StepSpan span) { return span.end <= tick || span.start > tick; });
      }
      ASSERT_EQ(stepSpans(scenario, courseOf(run), {tick, tick}), expected) << seed << ' ' << tick;
    }
  }
}

TEST(StepSpans, DrawnUnitsNeitherJumpNorPassThroughEachOtherOrAShutDoor) {
  for (int seed = 0; seed < seeds(28); ++seed) {
    const Scenario scenario = parsed(bustle(seed));
    editor::Workspace workspace;
    workspace.load(bustle(seed));
    workspace.showFaultyPlan(simulate(scenario, 600).trace, {});
    const editor::Scene& scene = workspace.scene();
    std::vector<editor::Vec> before(5);
    for (int frame = 0; frame <= 8 * scene.lastTick(); ++frame) {
      workspace.playback.scrub(frame / 8.0);
      for (int unit = 0; unit < 5; ++unit) {
        const editor::Vec here = scene.positionOf(unit, workspace.playback);
        ASSERT_TRUE(frame == 0 || lengthOf(here - before[unit]) < 0.18F) << seed << ' ' << frame;
        ASSERT_TRUE(workspace.shareShut(0) < 1 || lengthOf(here - editor::centreOf({2, 1})) > 0.99F)
            << seed << ' ' << frame;
        // As near as two come that follow each other round the sharpest corner.
        const float least = scenario.moves == 4 ? 0.7F : 0.44F;
        for (int other = 0; other < unit; ++other) {
          ASSERT_GT(lengthOf(here - before[other]), least) << seed << ' ' << frame;
        }
        before[unit] = here;
      }
    }
  }
}

TEST(MotionJson, HasStepsTurnsAndDoors) {
  const std::string stage =
      mapOf(".3./...") + "door d 1,1 closed [1,2]\nunit g 0,0 route 2,0 look 180 wait 1\n";
  const Scenario scenario = parsed("horizon 5\n" + stage);
  const std::string text = answerJson(scenario, planScenario(scenario), {});
  const nlohmann::json plan = nlohmann::json::parse(text);
  EXPECT_EQ(plan["motion"]["g"].dump(), R"({"facing":90,"steps":[[0,1,90],[1,3,90]],"turns":[[4,1,180]]})");
  EXPECT_EQ(plan["doors"].dump(), R"({"d":{"cell":[1,1],"closed":[[1,2]]}})");
  EXPECT_TRUE(checkJson(scenario, text).valid);
  const nlohmann::json run = nlohmann::json::parse(simulateText("horizon 5\n" + stage + "close d at 4\n"));
  EXPECT_EQ(run["motion"], plan["motion"]);
  EXPECT_EQ(run["doors"]["d"]["closed"].dump(), "[[1,2],[4,5]]");
}

}  // namespace
}  // namespace pincer::test
