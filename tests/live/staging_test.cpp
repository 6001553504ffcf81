#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "check/ground.hpp"
#include "check/rules.hpp"
#include "live/run.hpp"
#include "scenario/parts.hpp"
#include "scenario/reader.hpp"
#include "support/random_scenes.hpp"
#include "support/scenes.hpp"
#include "support/seeds.hpp"

namespace pincer::test {
namespace {

using Kind = live::Event::Kind;
using Sentences = std::vector<std::string>;

constexpr int kMostTicks = 1000;

/// A scene that has been run until nothing more happens.
class Performance {
 public:
  explicit Performance(const std::string& text) : run_(std::make_shared<Scenario>(parsed(text)), true) {
    while (!run_.world().settled() && run_.tick() < scenario().lastTick.value_or(kMostTicks)) run_.advance();
    trace_ = run_.trace();
    trace_.moments = run_.world().staging().moments();
    for (const Fault& fault : checkTrace(scenario(), trace_)) ADD_FAILURE() << fault.message << '\n' << text;
    for (int rule = 0; rule < std::ssize(scenario().rules); ++rule) {
      const bool held = std::ranges::count(broken(), rule) == 0;
      std::optional<live::Event> lastWord;
      for (const live::Event& event : run_.events()) {
        if (event.line != scenario().rules[rule].line) continue;
        lastWord = event;
        EXPECT_FALSE(held && event.phrase.find("is broken") != std::string_view::npos)
            << "Wrong on rule " << rule << " of\n"
            << text;
      }
      EXPECT_TRUE(held || (lastWord && lastWord->kind == Kind::Fail)) << "Silent on rule " << rule << " of\n"
                                                                      << text;
    }
  }

  [[nodiscard]] const Scenario& scenario() const { return run_.scenario(); }
  [[nodiscard]] const Plan& trace() const { return trace_; }
  [[nodiscard]] Cell end(int unit) const { return trace_.paths[unit].back(); }
  [[nodiscard]] bool isBystander(int unit) const {
    return run_.world().board().role(unit) == live::Role::Walker;
  }
  live::Run& run() { return run_; }

  /// By the checker, as indices.
  [[nodiscard]] std::vector<int> broken() const {
    std::vector<int> rules;
    for (int rule = 0; rule < std::ssize(scenario().rules); ++rule) {
      if (!check::judgeRule(scenario(), trace_, scenario().rules[rule]).held) rules.push_back(rule);
    }
    return rules;
  }

  [[nodiscard]] Sentences said(Kind kind) const {
    Sentences sentences;
    for (const live::Event& event : run_.events()) {
      if (event.kind == kind) sentences.push_back(live::sentenceOf(scenario(), event));
    }
    return sentences;
  }

  [[nodiscard]] bool wasRepaired() const {
    return std::ranges::any_of(said(Kind::Replan),
                               [](const std::string& text) { return text.starts_with("The plan"); });
  }

  /// "The rule on line N", and the rest.
  [[nodiscard]] std::string about(int rule, const std::string& rest) const {
    return fmt::format("The rule on line {} {}.", scenario().rules[rule].line, rest);
  }

 private:
  live::Run run_;
  Plan trace_;
};

/// A short way by the door `near`, and a long one by `far`.
std::string twoWays() {
  return mapOf("........./.#######./.........") + "door near 4,0\ndoor far 4,2\n";
}

void expectToRunAsPlanned(const std::string& text) {
  const Answer answer = planScenario(parsed(text));
  const Performance live(text);
  if (answer.status != Status::Solved) return;
  for (std::size_t unit = 0; unit < answer.plan.paths.size(); ++unit) {
    Path planned = answer.plan.paths[unit];
    Path walked = live.trace().paths[unit];
    // A bystander that the plan has moved aside walks back afterwards.
    if (live.isBystander(static_cast<int>(unit))) walked.resize(std::min(walked.size(), planned.size()));
    planned.resize(std::max(planned.size(), walked.size()), planned.back());
    if (live.scenario().rules.empty() || walked == planned) continue;
    ADD_FAILURE() << "Unit " << unit << " strays in\n" << text;
  }
  for (const int rule : live.broken()) EXPECT_FALSE(answer.report.rules[rule].held) << text;
  EXPECT_FALSE(live.wasRepaired()) << text;
  EXPECT_EQ(live.said(Kind::Fail).size(), live.broken().size()) << text;
}

TEST(Staging, RunsTheGalleryAsPlanned) {
  for (const auto& file : plannedGallery()) expectToRunAsPlanned(fileText(file));
}

TEST(Staging, RunsTheCorpusAsPlanned) {
  for (const auto& [set, stride] : {std::pair("edges", 1), {"tiny", 2}, {"paper-a", 10}, {"squad", 20}}) {
    const auto files = scenarioFiles(std::filesystem::path("tests/corpus") / set);
    for (std::size_t file = 0; file < files.size(); file += stride) {
      expectToRunAsPlanned(fileText(files[file]));
    }
  }
}

TEST(Staging, RepairsOnceWhenADoorShuts) {
  const Performance live(twoWays() + "unit a 0,0\na: reach 8,0\nclose near at 3");
  EXPECT_EQ(live.said(Kind::Replan), Sentences{"The plan is repaired, because the door near is shut."});
  EXPECT_EQ(live.said(Kind::Fail), Sentences{});
  EXPECT_EQ(live.end(0), (Cell{8, 0}));
  EXPECT_EQ(live.trace().paths[0][2], (Cell{2, 0})) << "It must not foresee the order.";
}

TEST(Staging, LeavesAPlanAloneThatAChangeDoesNotTouch) {
  const Performance live(twoWays() + "unit a 0,0\na: reach 8,0\nclose far at 2\nwall 1,0 at 4");
  EXPECT_EQ(live.said(Kind::Replan), Sentences{});
  EXPECT_EQ(live.trace().paths[0][8], (Cell{8, 0}));
}

TEST(Staging, GivesUpOneRuleAndKeepsTheRest) {
  const Performance live(twoWays() + "unit a 0,0\na: reach 8,0 time[0,9]\na: reach 0,2\nwall 6,0 at 3");
  EXPECT_EQ(live.said(Kind::Fail), Sentences{live.about(0, "is lost, because a wall at 6,0 is in the way")});
  EXPECT_EQ(live.broken(), std::vector{0});
}

TEST(Staging, TakesARuleUpAgainWhenTheWayReopens) {
  const Performance live(twoWays() +
                         "unit a 0,0\na: reach 8,0 time[0,20]\nclose far\nclose near at 2\nopen near at 6");
  EXPECT_EQ(live.said(Kind::Fail), Sentences{live.about(0, "is lost, because the door near is shut")});
  EXPECT_EQ(live.said(Kind::Replan).back(), live.about(0, "is taken up again"));
  EXPECT_TRUE(live.broken().empty());
}

TEST(Staging, GivesUpTheFewestRulesOfASceneWithoutAPlan) {
  const Performance live(
      openMap(9, 1) + "unit a 4,0\na: reach 0,0 time[0,5]\na: reach 7,0 time[0,5]\na: reach 8,0 time[0,5]");
  EXPECT_EQ(live.said(Kind::Fail),
            Sentences{live.about(0, "is lost, because the scene leaves no room for it")});
  EXPECT_EQ(live.broken(), std::vector{0});
}

TEST(Staging, DropsAnOptionalRuleBeforeARequiredOne) {
  const Performance live(twoWays() + "unit a 0,0\na: avoid 2,2 optional\na: reach 8,0\nclose near at 2");
  EXPECT_EQ(live.said(Kind::Fail), Sentences{live.about(0, "is lost, because the door near is shut")});
  EXPECT_EQ(live.broken(), std::vector{0});
}

TEST(Staging, KeepsBeatsAndSlowGroundThroughARepair) {
  for (int sixth = 2; sixth < 14; ++sixth) {
    const Performance live(
        mapOf(".4......./.3......./.5.......") +
        fmt::format("moves 8\nunit a 0,0 speed 3\nunit b 0,2 speed 2\na: reach 8,0\nb: reach 8,2\n"
                    "wall 7,0 7,2 at {}/6",
                    sixth));
    EXPECT_EQ(live.said(Kind::Replan).size(), 1) << sixth;
    EXPECT_TRUE(live.broken().empty()) << sixth;
  }
}

TEST(Staging, KnowsADoorsOwnWindowsInARepair) {
  for (int time = 1; time < 12; ++time) {
    const Performance live(mapOf("............../.############./..............") +
                           fmt::format("door gate 3,2 closed [1/2,4] every 11/2\nunit a 0,0\na: reach 13,0\n"
                                       "wall 12,0 at {}",
                                       time + 1));
    EXPECT_EQ(live.said(Kind::Replan).size(), 1) << time;
    EXPECT_TRUE(live.broken().empty()) << time;
  }
}

TEST(Staging, FinishesAStretchThatIsUnderWay) {
  const std::string stage = twoWays() + "unit a 0,0\nclose near at 4\n";
  const Performance plain(stage + "a: reach 2,0 for 4 time[0,6]\na: reach 8,0");
  EXPECT_TRUE(plain.broken().empty());
  const Performance story(stage + "a: reach 2,0 for 4 as rest\na: reach 8,0 time[0,14] after rest");
  EXPECT_TRUE(story.broken().empty());
  EXPECT_EQ(story.trace().moments, std::vector{2});
}

TEST(Staging, LosesWhatWaitsForAMomentThatIsLost) {
  const Performance live(twoWays() +
                         "unit a 0,0\na: reach 8,0 as loot\na: reach 0,2 after loot\nwall 8,0 at 3");
  EXPECT_EQ(live.said(Kind::Fail),
            (Sentences{live.about(0, "is lost, because a wall at 8,0 is in the way"),
                       live.about(1, "is lost, because it waits for a moment that does not come")}));
}

TEST(Staging, WalksOutOfAWallOrADoorThatClosesOnIt) {
  for (const char* order : {"wall 4,0 at 5", "door gate 4,0\nclose gate at 5"}) {
    const Performance live(openMap(9, 2) + "unit a 0,0\na: reach 8,0\nwall 6,0 at 5\n" + order);
    EXPECT_EQ(live.said(Kind::Fail), Sentences{}) << order;
    EXPECT_EQ(live.end(0), (Cell{8, 0})) << order;
  }
}

TEST(Staging, GoesRoundAUnitThatStepsInTheWay) {
  const Performance live(openMap(9, 3) +
                         "unit a 0,0\nunit b 5,1\na: reach 8,0\nb: steer north at 2\nb: hold at 3");
  EXPECT_EQ(live.said(Kind::Replan), Sentences{"The plan is repaired, because b is in the way at 5,0."});
  EXPECT_TRUE(live.broken().empty());
}

TEST(Staging, MovesIdleUnitsAsideAsThePlanDoes) {
  const Performance live(mapOf("......./###.###") + "unit a 0,0 speed 2\nunit b 5,0\na: reach 6,0 time[0,5]");
  EXPECT_TRUE(live.broken().empty());
}

TEST(Staging, GivesUpOnAWalkerThatCannotMakeWay) {
  const Performance live(openMap(5, 1) + "unit a 0,0\nunit b 4,0\nb: stop\na: reach 4,0");
  EXPECT_EQ(live.said(Kind::Fail),
            Sentences{live.about(0, "cannot be kept as the others stand, because b is in the way at 4,0")});
  EXPECT_LT(live.trace().lastTick, 20);
}

TEST(Staging, TriesAgainWhenAUnitStopsHoldingItsPosition) {
  const Performance live(mapOf("...../##.##") +
                         "unit a 0,0\nunit b 2,0\na: reach 4,0\nb: hold\nb: stop at 6");
  EXPECT_EQ(live.said(Kind::Fail).size(), 1);
  EXPECT_TRUE(live.broken().empty());
}

TEST(Staging, GoesOnWithoutAMemberThatIsTakenAway) {
  const Performance live(openMap(9, 3) +
                         "unit a 0,0\nunit b 0,2\na, b: reach 8,1 distance[0,1]\nb: hold at 3");
  EXPECT_EQ(live.said(Kind::Fail), Sentences{live.about(0, "is lost, because b has left the plan")});
  EXPECT_EQ(live.end(0), (Cell{8, 0}));
}

TEST(Staging, WaitsWithAScriptedUnitThatIsHeldUp) {
  const Performance live(mapOf("............/............") +
                         "door gate 5,0\nunit cart 1,0 route 11,0\nunit a 0,1\na: follow cart distance[1,2]\n"
                         "close gate at 3\nopen gate at 9");
  EXPECT_EQ(live.said(Kind::Fail), Sentences{});
  EXPECT_EQ(live.end(0), (Cell{11, 0}));
}

TEST(Staging, StopsCountingOnARouteThatIsBlockedForGood) {
  const Performance live(openMap(5, 1) + "unit cart 0,0 route 4,0\nunit b 4,0\nb: stop\ncart: reach 4,0");
  EXPECT_EQ(live.said(Kind::Fail).size(), 1);
  EXPECT_LT(live.trace().lastTick, 20);
}

TEST(Staging, FollowsASteeredUnitWithoutFuss) {
  const Performance live(
      openMap(30, 14) +
      "unit hare 4,2 speed 2\nunit guard 2,2 speed 3\nguard: follow hare distance[1,4]\n"
      "hare: steer east\nhare: steer south at 10\nhare: steer west at 15\nhare: stop at 25");
  EXPECT_TRUE(live.broken().empty());
  EXPECT_EQ(live.said(Kind::Fail), Sentences{});
  EXPECT_EQ(live.said(Kind::Replan).size(), 1);
}

TEST(Staging, CatchesUpAfterARuleIsBrokenAndSaysSoOnce) {
  const Performance live(openMap(30, 3) +
                         "unit hare 2,1 speed 3\nunit guard 0,1\nguard: follow hare distance[1,3]\n"
                         "hare: steer east\nhare: stop at 8");
  EXPECT_EQ(live.said(Kind::Fail).size(), 1);
  EXPECT_LE(squaredDistance(live.end(0), live.end(1)), 9);
}

TEST(Staging, DoesNotCallARuleLostWhenTheBudgetEnds) {
  const Scenario scenario = parsed(twoWays() + "unit a 0,0\na: reach 8,0");
  live::Board board(scenario);
  board.setRole(0, live::Role::Planned);
  board.beginTick();
  live::Traffic traffic(board);
  traffic.begin(board, {});
  std::vector<live::Event> events;
  const auto repairOn = [&](std::int64_t work) {
    live::staging::RepairJob job(std::make_shared<Scenario>(scenario), {board, traffic, events},
                                 live::staging::Ledger(scenario), {{true}, {}},
                                 live::staging::Lookout(scenario), work);
    return *job.resultWithin(Budget::kUnlimited);
  };
  EXPECT_TRUE(repairOn(kDefaultWork).script.aims.kept[0]);
  const live::staging::RepairedPlan starved = repairOn(1);
  EXPECT_FALSE(starved.script.aims.kept[0]);
  EXPECT_EQ(live::sentenceOf(scenario, lossEvent(scenario.rules[0], starved.losses[0], {})),
            fmt::format("The planner found no way within its budget to keep the rule on line {}.",
                        scenario.rules[0].line));
}

TEST(Staging, RepairsArePaidFromTheBudgetAndWaitWhenItIsUsedUp) {
  // Each order shuts the way that the last repair chose.
  std::string text = twoWays() + "unit a 0,0\na: reach 8,0\na: reach 8,2\n";
  for (int time = 1; time < 3000; time += 2) {
    text += fmt::format("close near at {0}\nopen far at {0}\nopen near at {1}\nclose far at {1}\n", time,
                        time + 1);
  }
  const auto waitsWith = [&](const char* budget) {
    const Scenario scenario = parsed(text + budget);
    std::vector<live::Event> events;
    live::World world(scenario, events);
    while (world.board().tick() < 3000) world.advance(events);
    std::erase_if(events, [](const live::Event& event) { return event.kind != Kind::Wait; });
    return events.empty() ? "" : live::sentenceOf(scenario, events[0]);
  };
  EXPECT_EQ(waitsWith("budget 10"), "The plan needs a repair, which waits because the budget is used up.");
  EXPECT_EQ(waitsWith("budget 1000000"), "");
}

/// Two units that are tied together cross a large map, and the door that they head for shuts.
std::string longDetour() {
  std::string rows;
  for (int y = 0; y < 700; ++y) {
    rows += std::string(350, '.') + (y == 0 || y == 699 ? '.' : '#') + std::string(349, '.') +
            (y < 699 ? "/" : "");
  }
  return mapOf(rows) +
         "door near 350,0\nunit a 340,0\nunit b 339,0\na, b: together distance[0,3]\n"
         "a: reach 360,0 for 1 as there\nb: reach 690,690 after there\na: reach 5,690 time[1500,inf]\nclose "
         "near at 3\nhorizon 4000\n";
}

constexpr std::int64_t kWorkOfATick = 10'000'000;

TEST(Staging, SpreadsALongRepairOverTicks) {
  const Scenario scenario = parsed(longDetour());
  std::vector<live::Event> events;
  live::World world(scenario, events);
  for (int tick = 0; tick < 60; ++tick) {
    const std::int64_t before = world.staging().repairWork();
    world.advance(events);
    ASSERT_LT(world.staging().repairWork() - before, 2 * kWorkOfATick);
  }
  EXPECT_GT(world.staging().repairWork(), kWorkOfATick);
  const Performance live(longDetour());
  EXPECT_EQ(live.said(Kind::Wait).size(), 1U);
  EXPECT_EQ(live.broken(), std::vector<int>{});
}

TEST(Staging, ASnapshotDuringARepairRunsOnAlike) {
  const Scenario scenario = parsed(longDetour());
  std::vector<live::Event> events;
  live::World world(scenario, events);
  while (std::ranges::count(events, Kind::Wait, &live::Event::kind) == 0) {
    ASSERT_LT(world.board().tick(), 10);
    world.advance(events);
  }
  live::World snapshot = world;
  const auto stepsOf = [&](live::World& running) {
    Path cells;
    for (int tick = 0; tick < 60; ++tick) {
      running.advance(events);
      cells.push_back(running.board().cell(0));
    }
    return cells;
  };
  const Path first = stepsOf(world);
  EXPECT_NE(first.back(), first.front());
  EXPECT_EQ(stepsOf(snapshot), first);
}

TEST(Staging, NoTickStallsOnASceneThatThePlannerCannotDecide) {
  const Scenario scenario =
      parsed(mapOf("..../.#.#/..#./#...") +
             "door d 0,2 closed [2,3] every 6\nunit a 3,0 speed 2\nunit b 1,0 speed 3\nunit c 0,0\n"
             "a: intercept c for 1\nc: reach 2,1\nb: hold at 9\nhorizon 60\n");
  std::vector<live::Event> events;
  live::World world(scenario, events);
  for (int tick = 0; tick < 20; ++tick) {
    const std::int64_t before = world.staging().repairWork();
    world.advance(events);
    ASSERT_LT(world.staging().repairWork() - before, kWorkOfATick);
  }
  EXPECT_GT(world.staging().repairWork(), 0);
}

TEST(Staging, TheWorkOfARunGrowsWithItsTicksAndNoFaster) {
  const auto workFor = [](int ticks) {
    std::string text = openMap(32, 32) +
                       fmt::format("horizon {}\nunit a 0,0\nunit b 1,0\nb: follow a distance[0,3]\n", ticks);
    for (int time = 1; time < ticks; time += 50) {
      text += fmt::format("a: go {},16 at {}\n", time % 100 == 1 ? 0 : 31, time);
    }
    Performance live(text);
    EXPECT_EQ(live.broken(), std::vector<int>{});
    return live.run().world().staging().repairWork();
  };
  EXPECT_LE(workFor(3000), 11 * workFor(300));
}

TEST(Staging, ShowsWhereThePlannedUnitsAreGoing) {
  Performance live(twoWays() + "unit a 0,0\na: reach 3,0");
  const live::Overlay overlay = live.run().worldAt(1).overlay();
  EXPECT_EQ(overlay.activities[0], live::Activity::Moving);
  ASSERT_EQ(overlay.lines.size(), 1);
  EXPECT_EQ(overlay.lines[0].cells, pathOf("1,0 2,0 3,0"));
  EXPECT_EQ(live.run().world().overlay().activities[0], live::Activity::Arrived);
}

TEST(Staging, TheChangeOfPlanIsRepairedAndThenCostsOneRule) {
  Performance live(fileText("scenarios/live/change-of-plan.pincer"));
  EXPECT_EQ(live.said(Kind::Replan), (Sentences{"The plan is repaired, because the door Front is shut.",
                                                "The plan is repaired, because the door Study is shut."}));
  EXPECT_EQ(live.said(Kind::Fail), Sentences{live.about(1, "is lost, because the door Study is shut")});
  EXPECT_EQ(live.broken(), std::vector{1});
  for (int tick = live.trace().lastTick; tick >= 0; tick -= 7) {
    EXPECT_EQ(live.run().worldAt(tick).board().cell(0), live.trace().paths[0][tick]);
  }
}

std::string randomOrder(Random& random, RandomScenes::Size size) {
  const int x = random.below(size.width);
  const int y = random.below(size.height);
  const int unit = random.below(size.units);
  const std::array orders{fmt::format("wall {},{}", x, y),
                          fmt::format("wall {},{}", x, y),
                          fmt::format("floor {},{}", x, y),
                          std::string("close d"),
                          std::string("open d"),
                          fmt::format("u{}: steer {}", unit, kHeadingNames.at(x % 4)),
                          fmt::format("u{}: {}", unit, x % 2 == 0 ? "hold" : "stop"),
                          fmt::format("u{}: go {},{}", unit, x, y)};
  const std::string& order = orders.at(random.below(orders.size()));
  return fmt::format("{} at {}/2\n", order, random.below(2 * size.horizon));
}

TEST(StagingProperty, EveryTraceIsLegalAndEveryBrokenRuleIsReported) {
  constexpr RandomScenes::Size kSize{7, 6, 4, 6, 3};
  int repaired = 0;
  for (int seed = 0; seed < seeds(300); ++seed) {
    RandomScenes scenes(seed, kSize);
    Random random(seed);
    std::string text = scenes.stage();
    if (seed % 3 == 0) text.erase(text.find("horizon"), std::string_view("horizon 6\n").size());
    text = scenes.withRules(text, 1 + seed % 4);
    if (seed % 4 == 1) expectToRunAsPlanned(text);
    for (int added = 0; added < 8; ++added) {
      const std::string longer = text + randomOrder(random, kSize);
      if (readScenario(longer).scenario) text = longer;
    }
    const Performance live(text);
    EXPECT_LT(live.trace().lastTick, kMostTicks) << text;
    repaired += live.wasRepaired() ? 1 : 0;
  }
  EXPECT_GT(repaired, seeds(50));
}

/// Repairs at each tick of a plan that nothing has disturbed. The rest of the plan is a way to keep every
/// rule.
void expectRepairsToKeepAll(const Scenario& scenario, const Plan& plan) {
  const live::staging::Aims aims{std::vector(scenario.rules.size(), true), plan.moments};
  live::staging::Ledger ledger(scenario);
  live::staging::Lookout lookout(scenario);
  live::Board board(scenario);
  live::Traffic traffic(board);
  std::vector<live::Event> events;
  for (int unit = 0; unit < board.units(); ++unit) {
    const live::Role role = lookout.isParty(unit) ? live::Role::Planned : live::Role::Walker;
    board.setRole(unit, scenario.units[unit].scripted ? live::Role::Routed : role);
  }
  for (int tick = 0; tick < plan.lastTick; ++tick) {
    std::vector<Cell> cells;
    std::vector<Vertex> next;
    for (const Path& path : plan.paths) {
      cells.push_back(path[tick]);
      next.push_back(board.graph().vertexOf(path[tick + 1]));
    }
    ledger.observe(scenario, tick, cells, aims);
    board.beginTick();
    traffic.begin(board, {});
    live::staging::RepairJob job(std::make_shared<Scenario>(scenario), {board, traffic, events}, ledger, aims,
                                 lookout, kDefaultWork);
    const live::staging::RepairedPlan& repair = *job.resultWithin(Budget::kUnlimited);
    ASSERT_EQ(hindranceTo(board, repair.script, repair.outlook), std::nullopt) << "At tick " << tick;
    ASSERT_EQ(rehearse(board, ledger, repair.script, repair.outlook).held, aims.kept) << "At tick " << tick;
    lookout.followRoutes(board);
    board.endTick(next);
  }
}

TEST(StagingProperty, ARepairLosesNothingThatCanBeKept) {
  int solved = 0;
  for (int seed = 0; seed < seeds(300); ++seed) {
    RandomScenes scenes(seed, {7, 6, 3, 4, 2});
    std::string text = scenes.stage();
    if (seed % 3 == 0) text.erase(text.find("horizon"), std::string_view("horizon 4\n").size());
    text = scenes.withRules(text, 1 + seed % 4);
    SCOPED_TRACE(text);
    const Scenario scenario = parsed(text);
    const Answer answer = planScenario(scenario);
    if (answer.status != Status::Solved) continue;
    ++solved;
    expectRepairsToKeepAll(scenario, answer.plan);
  }
  EXPECT_GT(solved, seeds(40));
}

/// Whether a lone unit of speed 1 that has walked `past` can still be on the goal by the horizon, in four
/// moves.
bool canStillReach(const Scenario& scenario, const Path& past, Cell goal) {
  const check::Ground ground(scenario, check::Mode::Live);
  const int now = static_cast<int>(past.size()) - 1;
  std::set<Cell> cells{past.back()};
  std::set<Cell> seen(past.begin(), past.end());
  for (int tick = now + 1; tick <= scenario.lastTick; ++tick) {
    std::set<Cell> next;
    for (const Cell cell : cells) {
      for (const Cell step : {Cell{}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
        const bool free = ground.at(cell + step, tick) != Map::kWall && !ground.shut(cell + step, tick);
        if (free || (step == Cell{} && cell == past.back())) next.insert(cell + step);
      }
    }
    cells = std::move(next);
    seen.insert(cells.begin(), cells.end());
  }
  return seen.contains(goal);
}

TEST(StagingProperty, ARuleIsLostExactlyWhenNoWayIsLeft) {
  std::array<int, 2> outcomes{};
  for (int seed = 0; seed < seeds(200); ++seed) {
    Random random(seed);
    const int time = 2 + random.below(5);
    const int opens = 2 + random.below(3);
    std::string text = mapOf("......../.##.##../......../.##.##../........") +
                       fmt::format("door d 4,2 closed [1,{}] every 6\nunit a 0,2\na: reach 7,2\n", opens);
    text += fmt::format("horizon {}\n", 10 + random.below(6));
    for (int wall = 0; wall < 6; ++wall) {
      const int x = random.below(8);
      text += fmt::format("wall {},{} at {}\n", x, 2 * random.below(3), time);
    }
    const Performance live(text);
    const Path& path = live.trace().paths[0];
    const bool possible = canStillReach(live.scenario(), Path(path.begin(), path.begin() + time), {7, 2});
    ++outcomes.at(possible ? 1 : 0);
    EXPECT_EQ(live.broken().empty(), possible) << text;
    ASSERT_EQ(live.said(Kind::Fail).size(), possible ? 0 : 1) << text;
    EXPECT_TRUE(possible || live.said(Kind::Fail)[0].find("is lost") != std::string::npos) << text;
  }
  EXPECT_GT(std::ranges::min(outcomes), seeds(30));
}

}  // namespace
}  // namespace pincer::test
