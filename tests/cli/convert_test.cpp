#include <gmock/gmock.h>

#include "scenario/link.hpp"
#include "scenario/plan_steps.hpp"
#include "support/scenes.hpp"
#include "support/shell.hpp"

namespace pincer::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

/// $OUT is a fresh folder, and `tiled` prints a map with the two layers that it is given.
std::string inFolder(const std::string& command, int code) {
  return shell(R"(OUT=$(mktemp -d); trap 'rm -r "$OUT"' EXIT; STUCK=tests/corpus/edges/walled-off.pincer
      tiled() { printf '{"width":3,"height":1,"layers":[{"type":"tilelayer","name":"%s","data":[1,0,0]},
                                                        {"type":"tilelayer","name":"%s","data":[0,0,1]}]}' "$@"; }
      )" + command,
               code);
}

TEST(Convert, TurnsAMapIntoAScenario) {
  EXPECT_EQ(
      inFolder(R"(printf 'height 1\nwidth 2\nmap\n.@' > $OUT/yard.map; pincer convert $OUT/yard.map)", 0),
      "pincer 1\ntitle yard\nmap\n.#\nend\n");
  EXPECT_THAT(inFolder(R"(printf 'height 1\nwidth 2\nmap\n.x' | pincer convert - 2>&1)", 2),
              HasSubstr("standard input: Line 4, column 2: 'x'"));
}

TEST(Convert, IsSuggestedForAMapGivenToPlan) {
  EXPECT_THAT(shell(R"(printf 'type octile\nheight 1\nwidth 2\nmap\n.@' | pincer plan - 2>&1)", 2),
              HasSubstr("pincer convert"));
}

TEST(Convert, APlanNeverReplacesItsOwnScenario) {
  EXPECT_THAT(
      inFolder("cp $EXAMPLE $OUT/a.txt; pincer plan $OUT/a.txt -o $OUT/./a.txt 2>&1; cmp $EXAMPLE $OUT/a.txt",
               0),
      HasSubstr("would be lost"));
}

TEST(Convert, PassesAScenarioThrough) {
  const std::string text = fileText("scenarios/villager-and-guard.pincer");
  EXPECT_EQ(shell("pincer convert $EXAMPLE", 0), text);
  EXPECT_EQ(shell("pincer convert $(pincer link $EXAMPLE)", 0), text);
  EXPECT_THAT(shell("echo map | pincer convert - 2>&1", 2), HasSubstr("error"));
}

TEST(Convert, LetsTheUserChooseLayers) {
  EXPECT_THAT(inFolder("tiled a b | pincer convert - 2>&1", 2),
              HasSubstr("'a' (1 tile), 'b' (1 tile). Name each with --layer."));
  EXPECT_EQ(inFolder("tiled a b | pincer convert --layer a --layer b -", 0), "pincer 1\nmap\n#.#\nend\n");
  EXPECT_THAT(inFolder("tiled a b | pincer convert - --layer a --invert", 0), HasSubstr("\n.##\n"));
  EXPECT_THAT(inFolder("tiled a Walls | pincer convert - 2>&1", 0), HasSubstr("Taking the layer 'Walls'"));
}

TEST(Convert, TakesTheFormatFromTheOptionOrTheExtension) {
  EXPECT_THAT(inFolder("pincer convert $EXAMPLE -o $OUT/a.CSV && cat $OUT/a.CSV", 0),
              StartsWith("unit,tick,"));
  EXPECT_THAT(inFolder("pincer convert $EXAMPLE -o $OUT/a.csv --to svg && cat $OUT/a.csv", 0),
              StartsWith("<svg"));
  EXPECT_THAT(shell("pincer convert $EXAMPLE --to json | pincer check $EXAMPLE -", 0), StartsWith("Valid"));
  EXPECT_THAT(shell("pincer convert $EXAMPLE --to svg --tick 0", 0), HasSubstr(">Time 0 of "));
  EXPECT_THAT(shell("pincer convert $EXAMPLE --to svg --thumbnail", 0), testing::Not(HasSubstr("<text")));
}

TEST(Convert, KeepsALinksOwnPlan) {
  const std::string link =
      encodeLink(mapOf("..") + "horizon 1\nunit a 0,0", writePlanSteps(planOf({"0,0 1,0"})));
  EXPECT_THAT(shell("pincer convert --to csv '" + link + "'", 0), EndsWith("a,1,1,1,0\r\n"));
}

TEST(Convert, StillDrawsASceneWithoutAPlan) {
  EXPECT_THAT(inFolder("pincer convert $STUCK --to svg 2>/dev/null", 0), HasSubstr("without a plan"));
  EXPECT_THAT(inFolder("pincer convert $STUCK --to json 2>/dev/null", 1),
              StartsWith(R"({"status":"infeasible")"));
  EXPECT_EQ(inFolder("pincer convert $STUCK -o $OUT/a.csv 2>/dev/null; echo $?; ls -A $OUT", 0), "1\n");
}

TEST(Convert, NamesWhatIsWrongWithItsArguments) {
  for (const auto& [options, message] :
       std::vector<std::pair<std::string, std::string>>{{"-o $OUT/a.png", "saved from the app"},
                                                        {"--to png", "saved from the app"},
                                                        {"-o $OUT/a.tmx", "does not write 'tmx'"},
                                                        {"--tick 1", "--to svg"},
                                                        {"--to svg --tick -1", "--tick"},
                                                        {"--to svg --tick 9999", "the plan ends at tick"},
                                                        {"--invert", "for Tiled maps"},
                                                        {"-o $OUT/none/a.svg", "a.svg: No such file"},
                                                        {"-o $OUT --to csv", "directory"}}) {
    EXPECT_THAT(inFolder("pincer convert $EXAMPLE " + options + " 2>&1", 2), HasSubstr(message));
  }
}

TEST(Convert, LeavesAFileAloneWhenWritingFails) {
  EXPECT_THAT(
      inFolder("echo old > $OUT/a.svg; (ulimit -f 1; pincer convert $EXAMPLE -o $OUT/a.svg 2>&1); echo $?;"
               "cat $OUT/a.svg; ls -A $OUT",
               0),
      EndsWith("a.svg: File too large.\n2\nold\na.svg\n"));
}

TEST(Convert, WritesThroughLinksAndKeepsTheMode) {
  EXPECT_EQ(
      inFolder("touch $OUT/a; chmod 640 $OUT/a; ln -s a $OUT/b.csv; pincer convert $EXAMPLE -o $OUT/b.csv;"
               "ls -l $OUT/a | cut -c-10; head -c 4 $OUT/a",
               0),
      "-rw-r-----\nunit");
}

}  // namespace
}  // namespace pincer::test
