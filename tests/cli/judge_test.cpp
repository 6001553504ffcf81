#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/shell.hpp"

namespace pincer::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// Pipes a yard with a sweeping camera, and these further lines, into the command.
std::string onYard(const std::string& lines, const std::string& command, int code = 0) {
  return shell(
      R"(printf 'map\n...\n~~~\n#.#\nend\nunit thief 0,0\nunit camera 1,2 cone 30 route look 0 wait 1 look 180 wait 1 loop\n)" +
          lines + "' | pincer " + command,
      code);
}

constexpr const char* kSneak = R"(thief: hide from camera\nthief: reach 2,0 by 5)";

TEST(JudgeCommand, GivesSlackAndBothOverlays) {
  const std::string text = onYard(kSneak, "judge -");
  EXPECT_THAT(text, HasSubstr("Could be 2 sooner: by time 3."));
  EXPECT_THAT(text, testing::ContainsRegex("\n  \\.[5-7]\\.\n  ~~~\n  #\\*#\n"));
  EXPECT_THAT(text, HasSubstr("\n  ooo\n  ~~~\n  #.#\n"));
  EXPECT_THAT(onYard(kSneak, "judge - --usable"), Not(HasSubstr("Slack")));
  EXPECT_THAT(
      onYard(kSneak, "judge - --to svg 2>/dev/null"),
      testing::AllOf(StartsWith("<svg"), HasSubstr("Always watched"), HasSubstr("Some plan uses it")));
  EXPECT_THAT(onYard(kSneak, "judge - -o level.csv 2>&1", 2), HasSubstr("draws SVG"));
}

TEST(JudgeCommand, PrintsJsonWithOrWithoutAPlan) {
  const auto solved = nlohmann::json::parse(onYard(kSneak, "judge - --json"));
  EXPECT_EQ(solved["slack"][1]["margins"][0]["spare"], 2);
  EXPECT_EQ(solved["usable"]["sure"].dump(), "[[0,0,2]]");
  const auto stuck = nlohmann::json::parse(onYard("thief: reach 2,0 by 1", "judge - --json", 1));
  EXPECT_EQ(stuck["watched"]["seen_ticks"][2][1], stuck["watched"]["ticks"]);
  EXPECT_FALSE(stuck.contains("slack") || stuck.contains("usable"));
}

TEST(PlanCommand, GivesFacingsAndLinesOfSight) {
  const auto answer = nlohmann::json::parse(
      onYard(R"(horizon 2\nthief: reach 2,0\nthief: hide from camera optional)", "plan - --json"));
  EXPECT_EQ(answer["facings"].dump(), R"({"camera":[0,0,180],"thief":[0,90,90]})");
  EXPECT_EQ(answer["rules"][1]["sight_line"].dump(),
            R"({"from":[1,2],"sees":true,"target":"thief","to":[1,0],"viewer":"camera"})");
  EXPECT_THAT(shell("pincer plan $EXAMPLE --json", 0), Not(HasSubstr("facings")));
}

TEST(PlanCommand, NamesALineWithThenOnce) {
  const auto answer =
      nlohmann::json::parse(onYard("thief: reach 2,0 then reach 0,0 by 1", "plan - --explain --json", 1));
  EXPECT_EQ(answer["conflict"].dump(), "[8]");
  EXPECT_THAT(answer["conflict_rules"][0].get<std::string>(), HasSubstr("; thief reaches cell 0,0"));
}

TEST(CheckCommand, ChoosesTheMomentsOfASolution) {
  EXPECT_THAT(
      shell(
          R"sh(LINK=$(printf 'map\n....\nend\ndoor d 2,0 closed until m\nunit a 0,0\na: reach 1,0 as m\na: reach 3,0' | pincer link -)
                       printf '0:(0,0),\n1:(1,0),\n2:(2,0),\n3:(3,0),\n' | pincer check "$LINK" -)sh",
          0),
      HasSubstr("Moments:\n  m at 1\n"));
}

}  // namespace
}  // namespace pincer::test
