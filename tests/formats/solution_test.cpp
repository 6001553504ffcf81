#include <gmock/gmock.h>

#include "formats/file_kind.hpp"
#include "formats/imports.hpp"
#include "formats/solution_text.hpp"

namespace pincer::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr const char* kTimeMajor = "0:(0,1),(3,0),\n1:(1,1),(2,0),\n2:(2,1),(2,0),\n";
constexpr const char* kAgentMajor = "Agent 0: (1,0)->(1,1)->(1,2)->\nAgent 1: (0,3)->(0,2)->\n";

Plan errand() {
  return planOf({"0,1 1,1 2,1", "3,0 2,0 2,0"});
}

Scenario pairOn(const std::string& settings = "") {
  return parsed(settings + openMap(4, 2) + "unit a 0,1\nunit b 3,0");
}

TEST(Solution, ReadsEveryDialect) {
  for (const std::string& bytes : std::vector<std::string>{
           kTimeMajor,
           kAgentMajor,
           std::string("agents=2\nmap_file=my (2).map\nstarts=(0,1),(3,0),\nsolution=\n") + kTimeMajor,
           "0:(0,1,X_PLUS),(3,0,X_MINUS),\n1:(1,1,X_PLUS),(2,0,X_MINUS),\n2:(2,1,X_PLUS),(2,0,Y_PLUS),",
           "# a note\r\n 0 : ( 0, 1 ), (3,\u00A0 0)\r\n\r\n1:\t(1,1) (2,0)\r\n2:(2,1),(2,0)\r\nsoc = 3",
           "agent 1:(1,0)->(1,1)->(1,2)\rAGENT 2 : (0, 3) -> (0, 2)",
       }) {
    EXPECT_EQ(readSolution(bytes).plan, errand()) << bytes;
    EXPECT_EQ(kindOf("paths.txt", bytes), FileKind::Solution) << bytes;
  }
  EXPECT_EQ(readSolution(utf16(u"0:(1,2),")).plan, planOf({"1,2"}));
  EXPECT_EQ(kindOf("a.txt", "1: (a, b): avoid distance[2,inf]"), FileKind::Scenario);
}

TEST(Solution, IsWrittenAsItsViewersNeedIt) {
  EXPECT_EQ(writeSolution(errand(), SolutionFormat::TimeMajor), kTimeMajor);
  EXPECT_EQ(writeSolution(errand(), SolutionFormat::AgentMajor), kAgentMajor);
  EXPECT_EQ(writeSolution(planOf({"1,0 1,0 2,0 1,0 1,0"}), SolutionFormat::AgentMajor),
            "Agent 0: (0,1)->(0,1)->(0,2)->(0,1)->\n");
}

TEST(Solution, SaysWhatIsWrongAndWhere) {
  for (const auto& mistake : std::vector<std::pair<const char*, const char*>>{
           {"", "No agents were read"},
           {"agents=2\nsolved=0\nsolution=\n", "No agents were read"},
           {"0:\n1:\n", "No agents were read"},
           {"0:(0,1),(3,0),\n1:(1,1),", "Line 2, column 9: Tick 1 lists 1 agent, but tick 0 lists 2."},
           {"0:(0,1),\n2:(1,1),", "Line 2, column 1: Expected tick 1 here, but found tick 2."},
           {"0:(0,1),(3,", "Line 1, column 12: Expected a whole number, but the line ends."},
           {"0:(0,1.5),", "Expected a closing bracket, but found '.5),'."},
           {"0:(0,1,2),", "Expected a heading"},
           {"0:(0,99999999999),", "at most 1000000"},
           {"0:(0,1),\nAgent 0: (1,1)->", "Line 2, column 1: Expected a line such as '0:"},
           {"Agent 0: (0,1)->\nAgent 2: (1,1)->", "Expected agent 1 here, but found agent 2."},
           {"Agent 0: (0,1)->\nAgent 1:", "Agent 1 has no path."},
           {"Agent 0: 12->13->", "Expected a cell such as (3,4), but found '12->13->'."},
           {"hello", "Line 1, column 1: Expected a line such as"},
       }) {
    EXPECT_THAT([&] { readSolution(mistake.first); }, ThrowsMessage<ImportError>(HasSubstr(mistake.second)))
        << mistake.first;
  }
}

TEST(Solution, RefusesToPadBeyondTheLimit) {
  std::string text = "Agent 0: ";
  for (int tick = 0; tick < 10'000; ++tick) text += "(0,0)->";
  for (int agent = 1; agent <= 2'000; ++agent) text += "\nAgent " + std::to_string(agent) + ": (0,0)->";
  EXPECT_THAT([&] { readSolution(text); }, ThrowsMessage<ImportError>(HasSubstr("20 million cells")));
}

TEST(Solution, MustSuitItsScenario) {
  EXPECT_EQ(planFor(pairOn(), readSolution(kAgentMajor)), errand());
  EXPECT_TRUE(
      checkPlan(pairOn("horizon 5\n"), planFor(pairOn("horizon 5\n"), readSolution(kTimeMajor))).valid);
  EXPECT_THAT([] { planFor(pairOn(), readSolution("0:(0,1),")); },
              ThrowsMessage<ImportError>(HasSubstr("has 1 agent, but the scenario has 2 units")));
  EXPECT_THAT([] { planFor(pairOn(), readSolution("Agent 0: (0,1)->\nAgent 1: (3,0)->")); },
              ThrowsMessage<ImportError>(HasSubstr("begins at 1,0, but its start is 0,1. Are rows and")));
}

TEST(Solution, GivesStartsAndGoalsWithoutAScen) {
  const Map map = pairOn().map;
  EXPECT_THAT(tripsOf(readSolution(kAgentMajor), map),
              ElementsAre(Trip{{0, 1}, {2, 1}}, Trip{{3, 0}, {2, 0}}));
  for (const auto& mistake : std::vector<std::pair<const char*, const char*>>{
           {"0:(1,0),(0,3),", "Are rows and columns swapped?"},
           {"0:(1,0),(9,9),", "Agent 1: The start 9,9 is off the map"},
           {"0:(1,0),(1,0),", "Agents 0 and 1 both start at 1,0."},
       }) {
    EXPECT_THAT([&] { tripsOf(readSolution(mistake.first), map); },
                ThrowsMessage<ImportError>(HasSubstr(mistake.second)));
  }
}

}  // namespace
}  // namespace pincer::test
