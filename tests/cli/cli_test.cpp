#include <gmock/gmock.h>

#include "support/scenes.hpp"
#include "support/shell.hpp"

namespace pincer::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST(CommandLine, PlansAFileAPipeOrALink) {
  for (const char* command :
       {"pincer plan $EXAMPLE", "pincer plan - < $EXAMPLE", "pincer plan $(pincer link $EXAMPLE)",
        "pincer link $EXAMPLE --base https://example.org/p/ | pincer plan -"}) {
    const std::string output = shell(command, 0);
    EXPECT_THAT(output, StartsWith("Solved"));
    EXPECT_THAT(output, HasSubstr("Monster (scripted): 0,8 > 1,8 (0.5) > 6,8 (3)"));
    EXPECT_THAT(output, HasSubstr("met at 3"));
  }
}

TEST(CommandLine, ImprovesReplansAndRunsThePapersMethod) {
  EXPECT_THAT(shell("pincer plan $EXAMPLE --improve 600", 0), HasSubstr("(optimal)"));
  EXPECT_THAT(shell("pincer plan $EXAMPLE --before $EXAMPLE --json", 0), HasSubstr(R"("own_plan":true)"));
  EXPECT_THAT(shell("pincer plan $EXAMPLE --planner paper --json", 0),
              HasSubstr(R"("first_order":["Villager","Guard"])"));
  EXPECT_THAT(shell("pincer plan $EXAMPLE --planner best 2>&1", 2), HasSubstr("paper"));
}

TEST(CommandLine, ExitsWithTheVerdict) {
  EXPECT_THAT(shell("pincer plan --json $EXAMPLE", 0), StartsWith(R"({"status":"solved")"));
  EXPECT_THAT(shell("pincer plan --json tests/corpus/edges/walled-off.pincer", 1),
              StartsWith(R"({"status":"infeasible")"));
  EXPECT_THAT(shell("echo map | pincer plan --json - 2>/dev/null", 2), StartsWith(R"({"status":"error")"));
  EXPECT_THAT(shell("pincer plan --json --time-limit 1e-9 tests/corpus/squad/019-u48.pincer", 3),
              StartsWith(R"({"status":"unknown")"));
}

TEST(CommandLine, PointsAtAnErrorInItsLine) {
  EXPECT_EQ(
      shell(
          R"(printf 'map\n..\nend\nunit Zoë 0,0\nZoë: reech 1,0' | pincer plan - 2>&1 >/dev/null | tail -n 3)",
          0),
      "    Zoë: reech 1,0\n         ^^^^^\n    Did you mean 'reach'?\n");
}

TEST(CommandLine, PassesNoControlCodesToTheTerminal) {
  EXPECT_THAT(shell(R"(printf 'unit \033[2J 0,0' | pincer plan - 2>&1)", 2), Not(HasSubstr("\033")));
}

TEST(CommandLine, NamesWhatIsWrongWithItsArguments) {
  EXPECT_THAT(shell("pincer plan missing.pincer 2>&1", 2), HasSubstr("missing.pincer: No such file"));
  EXPECT_THAT(shell("pincer plan scenarios 2>&1", 2), HasSubstr("directory"));
  EXPECT_THAT(shell("pincer plan $EXAMPLE --time-limit soon 2>&1", 2), HasSubstr("'soon'"));
  EXPECT_THAT(shell("pincer plan $EXAMPLE --fast 2>&1", 2), HasSubstr("--fast"));
  EXPECT_THAT(shell("pincer plan $(pincer link $EXAMPLE | cut -c-99) 2>&1", 2), HasSubstr("cut short"));
  EXPECT_THAT(shell("pincer 2>&1", 2), HasSubstr("Usage"));
}

TEST(CommandLine, ChecksPlansAndScenarios) {
  EXPECT_THAT(shell("pincer check $EXAMPLE", 0), HasSubstr("3 units, 6 rules"));
  EXPECT_THAT(shell("pincer plan $EXAMPLE --json | pincer check $EXAMPLE -", 0), StartsWith("Valid"));
  const std::string jump =
      R"(echo '{"paths":{"a":[[0,0],[4,0]]}}' | pincer check tests/corpus/edges/walled-off.pincer -)";
  EXPECT_THAT(shell(jump, 1), HasSubstr("At tick 1, a steps from 0,0 to 4,0, which is not a neighbour."));
  EXPECT_THAT(shell(jump + " --json", 1), StartsWith(R"({"status":"invalid")"));
  EXPECT_THAT(shell("echo oops | pincer check $EXAMPLE - 2>&1", 2), HasSubstr("not JSON"));
}

TEST(CommandLine, TurnsALinkBackIntoItsText) {
  EXPECT_EQ(shell("pincer link --decode $(pincer link $EXAMPLE)", 0),
            fileText("scenarios/villager-and-guard.pincer"));
}

TEST(CommandLine, HasHelpAndAVersion) {
  EXPECT_THAT(shell("pincer --help", 0), HasSubstr("check"));
  EXPECT_THAT(shell("pincer plan --help", 0), HasSubstr("--time-limit"));
  EXPECT_THAT(shell("pincer --version", 0),
              testing::ContainsRegex("^pincer [0-9]+\\.[0-9]+\\.[0-9]+ .scenario format 1"));
}

TEST(Cli, ExplainsInWordsAndInJson) {
  const std::string late =
      R"(printf 'map\r\n....\r\nend\r\nunit a 0,0\r\na: reach 3,0 time[0,2] // why\r\n' | pincer plan - --explain)";
  const std::string words = shell(late, 1);
  EXPECT_THAT(words, HasSubstr("a needs 3 to reach cell 3,0, but has 2."));
  EXPECT_THAT(words, HasSubstr("1. Later deadline: a reaches cell 3,0 by time 3"));
  const std::string json = shell(late + " --json", 1);
  EXPECT_THAT(json, HasSubstr(R"("conflict":[5])"));
  EXPECT_THAT(json, HasSubstr(R"("scenario":"map\n....\nend\nunit a 0,0\na: reach 3,0 time[0,3] // why\n")"));
}

}  // namespace
}  // namespace pincer::test
