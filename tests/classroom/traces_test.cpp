#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>

#include "classroom/traces/tracing.hpp"
#include "editor/generators.hpp"
#include "live/board.hpp"
#include "planner/paper/method.hpp"
#include "planner/whereabouts.hpp"
#include "search/path_search.hpp"
#include "support/scenes.hpp"
#include "support/seeds.hpp"

namespace pincer::classroom {
namespace {

using test::mapOf;
using test::parsed;
using testing::Contains;
using testing::HasSubstr;
using testing::ThrowsMessage;

Trace traced(const Scenario& scenario, std::string_view method) {
  return traceOf(scenario, readWatched(method));
}

/// The cells that bear the kind with that label after a step.
std::vector<int> cellsAt(const Trace& trace, std::size_t step, std::string_view label) {
  const auto kind = std::ranges::find(trace.legend, label, &Kind::label) - trace.legend.begin();
  std::map<int, int> marks;
  for (int change = 0; change < trace.steps.changesEnd.at(step); ++change) {
    marks[trace.changes.cell[change]] = trace.changes.marks[change];
  }
  std::vector<int> cells;
  for (const auto& [cell, bits] : marks) {
    if ((bits >> kind & 1) != 0) cells.push_back(cell);
  }
  return cells;
}

void expectWellFormed(const Trace& trace) {
  const Trace::Steps& steps = trace.steps;
  for (const Trace::Column* column :
       {&steps.stage, &steps.changesEnd, &steps.expansions, &steps.cell, &steps.tick}) {
    ASSERT_EQ(column->size(), steps.captions.size());
  }
  EXPECT_EQ(steps.expansions.back(), trace.totals.expansions);
  EXPECT_EQ(trace.changes.values.size(), trace.changes.cell.size() * trace.valueNames.size());
  EXPECT_TRUE(std::ranges::is_sorted(trace.lines.from));
  std::map<int, int> latest;
  for (int change = 0; change < std::ssize(trace.changes.cell); ++change) {
    int& before = latest.try_emplace(trace.changes.cell[change], -1).first->second;
    ASSERT_EQ(trace.changes.previous[change], std::exchange(before, change));
  }
}

Scenario across(editor::Terrain terrain, int side, int seed, int moves) {
  Scenario scenario = parsed(test::openMap(side, side) + "unit ann 0,0\nplace town 1,1\n");
  scenario.moves = moves;
  scenario.map = editor::generateMap(terrain, side, side, seed);
  std::vector<Cell> floor;
  for (int at = 0; at < side * side; ++at) {
    if (scenario.map.ground[at] != Map::kWall) floor.push_back({at % side, at / side});
  }
  scenario.units[0].start = floor.front();
  scenario.regions[0].spans = {{floor.back().y, floor.back().x, floor.back().x}};
  return scenario;
}

TEST(Traces, CountTheExpansionsOfASearchThatNobodyListensTo) {
  using enum search::Algorithm;
  for (int seed = 0; seed < 12; ++seed) {
    const Scenario scenario =
        across(seed % 3 == 0 ? editor::Terrain::Rooms : editor::Terrain::Caves, 24, seed, 4 + seed % 2 * 4);
    const live::Board board(scenario);
    for (const auto& [method, algorithm] :
         {std::pair("bfs", Bfs), {"dijkstra", Dijkstra}, {"astar", AStar}, {"jps", Jps}}) {
      search::PathSearch search;
      int work = std::numeric_limits<int>::max();
      search.begin(board.graph(),
                   {board.vertex(0), board.graph().vertexOf(errandsOf(scenario)[0].goal), algorithm});
      search.advance(board.graph(), work);
      const Trace trace = traced(scenario, method);
      expectWellFormed(trace);
      EXPECT_EQ(trace.totals.expansions, search.expansions()) << method;
      EXPECT_EQ(std::ssize(trace.steps.captions), search.expansions() + 2) << method;
      EXPECT_EQ(std::ssize(cellsAt(trace, trace.steps.captions.size() - 1, "Expanded")), search.expansions());
    }
  }
}

TEST(Traces, ShowGHAndF) {
  const Trace trace = traced(parsed(mapOf(".3../####") + "unit ann 0,0\nann: reach 3,0"), "astar");
  EXPECT_EQ(trace.steps.captions.at(2),
            "1,0 has the lowest f = g + h = 3 + 2 = 5. 1 cell joins the frontier.");
  EXPECT_EQ(cellsAt(trace, 2, "Frontier"), std::vector{2});
  EXPECT_EQ(trace.totals.cost, 5);
}

TEST(Traces, AWeightTradesCostForWork) {
  const Scenario scenario =
      parsed(mapOf("......./..444../..444../..444../.......") + "unit ann 0,2\nann: reach 6,2");
  const Trace::Totals hasty = traced(scenario, "astar.weight5").totals;
  const Trace::Totals exact = traced(scenario, "astar").totals;
  EXPECT_LT(hasty.expansions, exact.expansions);
  EXPECT_GT(hasty.cost, exact.cost);
}

TEST(Traces, SayWhenThereIsNoPathOrJumpsDoNotApply) {
  const Scenario shut = parsed(mapOf(".....") + "door gate 2,0 closed [0,1]\nunit ann 0,0\nann: reach 4,0");
  for (const char* method : {"bfs", "jps", "rtaa"}) {
    const Trace trace = traced(shut, method);
    expectWellFormed(trace);
    EXPECT_FALSE(trace.totals.cost) << method;
  }
  EXPECT_THAT(traced(parsed(mapOf(".2.") + "unit ann 0,0\nann: reach 2,0"), "jps").note,
              HasSubstr("A* stands in"));
}

TEST(Traces, StopGrowingAtTheirBoundButKeepTheOutcome) {
  constexpr std::size_t kBytes = 4000;
  const Scenario maze = across(editor::Terrain::Maze, 41, 1, 4);
  const Scenario example = parsed(test::fileText("scenarios/villager-and-guard.pincer"));
  for (const char* method : {"dijkstra", "jps", "rtaa", "paper", "sets"}) {
    Watched watched = readWatched(method);
    const Scenario& scenario = watched.method == "paper" || watched.method == "sets" ? example : maze;
    const Trace whole = traceOf(scenario, watched);
    watched.mostBytes = kBytes;
    const Trace cut = traceOf(scenario, watched);
    expectWellFormed(cut);
    EXPECT_TRUE(cut.totals.cut && !whole.totals.cut) << method;
    EXPECT_LT(cut.steps.captions.size(), std::min(kBytes / 80, whole.steps.captions.size())) << method;
    EXPECT_EQ(cut.steps.captions.back(), whole.steps.captions.back());
    EXPECT_EQ(cut.totals.expansions, whole.totals.expansions);
  }
}

TEST(Traces, RtaaLearnsTheShortestPath) {
  const Scenario scenario =
      parsed(mapOf("......./.####../....#../.####../.......") + "unit ann 1,2\nann: reach 6,2");
  const Trace learning = traced(scenario, "rtaa.look2.trips30");
  expectWellFormed(learning);
  EXPECT_GT(traced(scenario, "rtaa.look2").totals.cost, learning.totals.cost);
  EXPECT_EQ(learning.totals.cost, traced(scenario, "astar").totals.cost);
  EXPECT_THAT(cellsAt(learning, learning.steps.captions.size() - 1, "Raised h"), Contains(2 * 7 + 3));
}

TEST(Traces, FollowThePapersStagesAndCounts) {
  const Scenario scenario = parsed("horizon 6\n" + test::openMap(9, 5) +
                                   "area bog rect 5,0 8,0\nunit ann 3,4\nunit bob 0,2\n"
                                   "ann: reach 3,0 time[0,4]\nbob: reach 6,1 distance[0,1]\nbob: avoid "
                                   "bog\nann, bob: avoid distance[2,inf]");
  const Trace trace = traced(scenario, "paper");
  expectWellFormed(trace);
  const Answer answer = planScenario(scenario, {.method = Method::Paper});
  EXPECT_EQ(trace.totals.expansions, answer.stages.value().expansionCount);
  for (const char* words :
       {"can be met on 5 cells", "cannot reach in time", "ann (time 4), then bob (time 6)",
        "planning node 6,1", "it breaks “ann and bob keep at least 2 apart”", "Backtrack"}) {
    EXPECT_TRUE(std::ranges::count(trace.stages, words) > 0 ||
                testing::Value(trace.steps.captions, Contains(HasSubstr(words))))
        << words;
  }
}

TEST(Traces, PropagationEndsWithThePlannersSets) {
  const Scenario scenario = parsed(test::fileText("scenarios/villager-and-guard.pincer"));
  const Trace trace = traced(scenario, "sets");
  expectWellFormed(trace);
  int compared = 0;
  for (std::size_t step = 0; step < trace.steps.captions.size(); ++step) {
    if (trace.stages[trace.steps.stage[step]] != "Left over") continue;
    const Whereabouts sets =
        whereaboutsOf(scenario, trace.steps.unit[step], scenario.lastTick.value(), kDefaultWork);
    std::vector<int> cells;
    for (const Span& span : *sets.at(trace.steps.tick[step])) {
      for (int x = span.first; x <= span.last; ++x) cells.push_back(span.y * scenario.map.width + x);
    }
    EXPECT_EQ(cellsAt(trace, step, "Still possible"), cells);
    ++compared;
  }
  EXPECT_GT(compared, 10);
}

TEST(Traces, AgreeWithThePlannerOnTheCorpus) {
  int refuted = 0;
  for (const auto& file : test::sampled(test::scenarioFiles("tests/corpus/tiny"))) {
    const Scenario scenario = parsed(test::fileText(file));
    const Trace trace = traced(scenario, "sets");
    expectWellFormed(trace);
    const bool empty = std::ranges::count(trace.stages, "Empty set") > 0;
    EXPECT_FALSE(empty && trace.totals.cost) << file;
    refuted += static_cast<int>(empty);
    if (!paper::unsupportedFeature(scenario)) expectWellFormed(traced(scenario, "paper"));
  }
  EXPECT_GE(refuted, test::seeds(21));
}

TEST(Traces, NameWhatCannotBeWatched) {
  const Scenario idle = parsed(mapOf("..") + "unit ann 0,0");
  for (const auto& each : {std::pair("astra", "no method 'astra'"),
                           {"bfs.weight2", "'weight2' is no setting of bfs"},
                           {"astar.moves5", "'moves5'"},
                           {"rtaa.look0", "'look0'"},
                           {"astar", "needs a goal"},
                           {"paper", "without a horizon"}}) {
    EXPECT_THAT([&] { traced(idle, each.first); }, ThrowsMessage<TraceError>(HasSubstr(each.second)));
  }
}

}  // namespace
}  // namespace pincer::classroom
