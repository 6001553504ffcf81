#include <gmock/gmock.h>

#include <bit>

#include "planner/replanning/edits.hpp"
#include "planner/replanning/holding.hpp"
#include "scenario/parts.hpp"
#include "scenario/writer.hpp"
#include "service/json.hpp"
#include "service/reply.hpp"
#include "service/request.hpp"
#include "support/random_scenes.hpp"
#include "support/random_watches.hpp"
#include "support/seeds.hpp"
#include "support/shell.hpp"

namespace pincer::test {
namespace {

using testing::HasSubstr;

/// Three units, each in a row of its own.
std::string lanes() {
  return openMap(7, 5) + "unit a 0,0\nunit b 0,2\nunit c 0,4\na: reach 6,0\nb: reach 6,2\nc: reach 6,4\n";
}

Answer fromJson(const Scenario& scenario, const std::string& json) {
  const EarlierPlan earlier = readEarlierPlan(scenario, json);
  return planScenario(scenario, {.precedent = earlier.precedent()});
}

TEST(Approved, WithoutAnEditEveryPlannerKeepsEveryPath) {
  for (const auto& file : plannedGallery()) {
    const Scenario scenario = parsed(fileText(file));
    const Answer first = improvePlan(scenario, planScenario(scenario), {.work = 3'000'000});
    const Answer again = fromJson(scenario, answerJson(scenario, first, {}));
    EXPECT_EQ(again.plan, first.plan) << file;
    EXPECT_EQ(changedIn(scenario, again), "") << file;
    EXPECT_EQ(again.lowerBound.has_value(), first.lowerBound.has_value()) << file;
  }
}

TEST(Approved, OnlyTheUnitsThatAnEditHitsChange) {
  for (const std::string horizon : {"", "horizon 12\n"}) {
    const std::string before = horizon + lanes();
    const auto swapping = [&](const char* old, const char* fresh) {
      return changedBy(before, withSwapped(before, old, fresh));
    };
    EXPECT_EQ(swapping("b 0,2", "b 1,3"), "b ");
    EXPECT_EQ(swapping("reach 6,4", "reach 5,3"), "c ");
    EXPECT_EQ(swapping(".......", "...#..."), "a ");
    EXPECT_EQ(swapping(".......", "...3..."), "a ");
    EXPECT_EQ(swapping("a: reach 6,0\n", ""), "");
    EXPECT_EQ(swapping("unit a 0,0", "unit a 0,0 speed 3"), "");
    EXPECT_EQ(changedBy(before, before + "door d 3,2 closed [0,4]"), "b ");
    EXPECT_EQ(changedBy(before, before + "unit d 3,1 speed 2\nd: reach 3,3"), "d ");
    EXPECT_EQ(changedBy(before, before + "a, b, c: avoid 3,4"), "c ");
    EXPECT_EQ(changedBy(before, before + "a: reach 3,0 as half\nc: reach 6,4 after half"), "");
    EXPECT_EQ(changedBy(before, before + "b: reach 6,2 time[11,11]"), "");
    EXPECT_EQ(changedBy(before + "unit d 3,1\nd: reach 3,3", before), "");
  }
}

TEST(Approved, OutlastsANewHorizonAndANewName) {
  EXPECT_EQ(changedBy("horizon 12\n" + lanes(), "horizon 6\n" + lanes()), "");
  EXPECT_EQ(changedBy("horizon 6\n" + lanes(), "horizon 40\n" + lanes()), "");
  EXPECT_EQ(changedBy("horizon 9\n" + lanes(), lanes()), "");
  EXPECT_EQ(changedBy("horizon 9\n" + lanes(), "horizon 5\n" + lanes()), "no plan");
  EXPECT_EQ(changedBy(lanes(), withSwapped(withSwapped(lanes(), "unit a", "unit z"), "a: ", "z: ")), "");
}

TEST(Approved, OnlyTheUnitInTheWayMakesRoom) {
  const std::string corridor =
      mapOf("......./###.###/.......") + "unit a 0,0\nunit idle 4,0\nunit b 0,2\nb: reach 6,2\n";
  EXPECT_EQ(changedBy(corridor, corridor + "a: reach 6,0"), "a idle ");
}

TEST(Approved, AnOptionalRuleIsWorthAChangeUnlessThePlanWasApprovedWithoutIt) {
  const std::string wish = lanes() + "b: reach 3,3 optional\nc: reach 0,0 by 1 optional\n";
  EXPECT_EQ(changedBy(lanes(), wish), "b ");
  const Scenario scenario = parsed(wish);
  Answer modest = planScenario(parsed(lanes()));
  modest.report = checkPlan(scenario, modest.plan);
  modest.keepsMost = false;
  EXPECT_EQ(fromJson(scenario, answerJson(scenario, modest, {})).plan, modest.plan);
}

TEST(Approved, AnotherStyleOrSeedPlansAfresh) {
  const Scenario before = parsed(openMap(2, 1) + "horizon 3\nunit a 0,0");
  const Plan pacing = planOf({"0,0 1,0 0,0 1,0"});
  Scenario after = before;
  EXPECT_EQ(planScenario(after, {.precedent = Precedent{before, pacing, true}}).plan, pacing);
  after.seed = 2;
  EXPECT_EQ(planScenario(after, {.precedent = Precedent{before, pacing, true}}).plan,
            planScenario(after).plan);
  after = before;
  after.style = Style::Natural;
  EXPECT_EQ(planScenario(after, {.precedent = Precedent{before, pacing, true}}).plan,
            planScenario(after).plan);
}

TEST(Approved, ImprovingLeavesTheKeptPathsAlone) {
  const Scenario before = parsed(openMap(3, 2) + "unit a 0,0\na: reach 1,0\n");
  const Plan late = planOf({"0,0 0,0 0,0 1,0"});
  const Scenario after = parsed(openMap(3, 2) + "unit a 0,0\na: reach 1,0\nunit b 0,1\nb: reach 2,1\n");
  const Answer answer =
      improvePlan(after, planScenario(after, {.precedent = Precedent{before, late, true}}), {});
  EXPECT_EQ(answer.plan.paths[0], late.paths[0]);
  EXPECT_EQ(answer.report.cost, 5);
  EXPECT_FALSE(answer.optimal);
}

/// By trying every set of units. Both scenarios have the same units, clock and horizon.
int fewestThatMustChange(const Scenario& scenario, const Plan& earlier) {
  const std::vector<int> movable = replanning::movableUnits(scenario);
  int fewest = kNever;
  for (unsigned set = 0; set < 1U << movable.size(); ++set) {
    std::vector<int> free;
    for (std::size_t index = 0; index < movable.size(); ++index) {
      if ((set >> index & 1U) != 0) free.push_back(movable[index]);
    }
    if (std::ssize(free) >= fewest) continue;
    if (planScenario(replanning::holding(scenario, earlier.paths, free)).status == Status::Solved) {
      fewest = std::popcount(set);
    }
  }
  return fewest;
}

TEST(Approved, NoSmallerSetOfUnitsWouldDo) {
  int changed = 0;
  for (int seed = 0; seed < seeds(700); ++seed) {
    RandomScenes scenes(seed, {6, 4, 5, 6, 2});
    const std::string text = scenes.withRules(scenes.stage(), 2);
    const Scenario before = parsed(text);
    const Answer earlier = planScenario(before);
    if (earlier.status != Status::Solved) continue;
    const Scenario after = parsed(scenes.withRules(text, 1));
    const Answer answer = planScenario(after, {.precedent = Precedent{before, earlier.plan, true}});
    const int count = answer.status == Status::Solved ? std::ranges::count(answer.kept, false) : kNever;
    ASSERT_EQ(count, fewestThatMustChange(after, earlier.plan)) << answer.reason << writeScenario(after);
    changed += count > 0 && count < kNever ? 1 : 0;
  }
  EXPECT_GE(changed, seeds(20));
}

TEST(Approved, KeepsTheVerdictAmongGuardsAndCues) {
  int replanned = 0;
  for (int seed = 0; seed < seeds(200); ++seed) {
    const Scenario after = parsed(randomWatch(seed, {7, 5, 3, 2, 3, seed % 2 * 8}));
    const Scenario before = withRules(after, withoutOrphans(after, {0, 1}));
    const Answer earlier = planScenario(before, {.work = 5'000'000});
    const Answer afresh = planScenario(after, {.work = 5'000'000});
    if (earlier.status != Status::Solved || afresh.status == Status::Unknown) continue;
    ++replanned;
    const Answer answer = planScenario(after, {.precedent = Precedent{before, earlier.plan, seed % 4 < 2}});
    ASSERT_EQ(answer.status, afresh.status) << answer.reason << writeScenario(after);
  }
  EXPECT_GT(replanned, seeds(25));
}

TEST(Approved, TheCommandTakesAPlanOfTheFirstRelease) {
  const std::string stem = "tests/golden/1/every-rule";
  const Scenario scenario = parsed(fileText(stem + ".pincer"));
  const std::string json = shell("pincer plan " + stem + ".pincer --json --before " + stem + ".json", 0);
  EXPECT_THAT(json, HasSubstr(R"("changed":[])"));
  EXPECT_EQ(readPlanJson(scenario, json), readPlanJson(scenario, fileText(stem + ".json")));
}

TEST(Approved, TheCommandSaysWhatChangedAndWhatItCannotUse) {
  EXPECT_THAT(shell("pincer plan $EXAMPLE --json | pincer plan $EXAMPLE --before -", 0),
              HasSubstr("Every path is kept."));
  EXPECT_THAT(
      shell("(cat $EXAMPLE; echo 'Guard: reach 17,4 time[0,2]') | pincer plan - --before $EXAMPLE", 0),
      HasSubstr("Changed: Guard."));
  for (const std::string bad :
       {R"({"paths":3})", R"({"paths":{"Guard":[]}})", R"({"paths":{},"ticks":0})", "{"}) {
    EXPECT_THAT(shell("echo '" + bad + "' | pincer plan $EXAMPLE --before - 2>&1", 2),
                HasSubstr("standard input: "));
  }
  EXPECT_THAT(shell(R"(echo '{"paths":{"Guard":[[-9,900],[5,5]]}}' | pincer plan $EXAMPLE --before -)", 0),
              HasSubstr("Changed: "));
}

TEST(Detours, GoWithTheWallOrTheRuleThatCausedThem) {
  const std::string walled = withSwapped(lanes(), ".......", "...#...");
  EXPECT_EQ(changedBy(walled, lanes(), false), "a ");
  EXPECT_EQ(changedBy(walled, lanes(), true), "");
  EXPECT_EQ(changedBy(lanes() + "b: avoid 3,2", lanes(), false), "b ");
  EXPECT_EQ(changedBy(lanes() + "door d 3,4 closed [0,9]", lanes(), false), "c ");
  EXPECT_EQ(changedBy(lanes() + "unit rock 3,4 speed 0", lanes(), false), "c ");
}

TEST(Detours, AreDroppedByAllWhoTookThemTogether) {
  const std::string pair = "unit a 1,0\nunit b 0,0\na: reach 4,0\nb: follow a distance[1,1]\n";
  EXPECT_EQ(changedBy(mapOf("..#../..#../..#../.....") + pair, openMap(5, 4) + pair, false), "a b ");
}

TEST(Detours, ThatTheEditHasNoPartInStay) {
  const std::string rest = "horizon 4\nunit a 0,0\na: reach 2,0\n";
  const Scenario before = parsed(mapOf(".../.../..#") + rest);
  const Plan scenic = planOf({"0,0 0,1 1,1 2,1 2,0"});
  EXPECT_EQ(planScenario(parsed(openMap(3, 3) + rest), {.precedent = Precedent{before, scenic}}).plan,
            scenic);
}

TEST(Detours, APlanEndsSoonerOnceNoRuleNeedsItsLength) {
  const Scenario before = parsed(lanes() + "a: avoid 3,3 time[0,50]");
  const Plan plan = planScenario(before).plan;
  const Scenario after = parsed(lanes() + "a: avoid 3,3 time[0,10]");
  EXPECT_EQ(planScenario(after, {.precedent = Precedent{before, plan}}).plan.lastTick, 10);
}

TEST(IdleTime, ChangesAKeptPathOnlyForALowerCost) {
  const std::string text = openMap(5, 3) + "horizon 6\nunit a 0,0\nunit b 4,0\na: reach 2,2\nb: reach 4,1\n";
  const Scenario scenario = parsed(text);
  Answer given{.status = Status::Solved,
               .plan = planOf({"0,0 1,0 1,1 2,1 2,2 2,2 2,2", "4,0 4,0 4,0 4,1 4,1 4,1 4,1"}),
               .ownPlan = true,
               .kept = {true, true}};
  given.report = checkPlan(scenario, given.plan);
  const auto request = improveRequest({text, replyOf(scenario, given, {})}, kIdleWork);
  while (!request->advance(kIdleWork)) {
  }
  const Answer improved = readReply(scenario, request->reply());
  EXPECT_EQ(improved.plan.paths[0], given.plan.paths[0]);
  EXPECT_EQ(changedIn(scenario, improved), "b ");
  EXPECT_TRUE(improved.optimal);
}

}  // namespace
}  // namespace pincer::test
