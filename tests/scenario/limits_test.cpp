#include "scenario/limits.hpp"

#include <gmock/gmock.h>

#include "formats/moving_ai_scen.hpp"
#include "scenario/reader.hpp"
#include "service/json.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// Each # in the line becomes its number.
std::string repeated(const std::string& line, int times) {
  std::string text;
  for (int number = 0; number < times; ++number) {
    for (const char letter : line) text += letter == '#' ? std::to_string(number) : std::string(1, letter);
  }
  return text;
}

TEST(Limits, EachIsOneErrorThatNamesIt) {
  const std::string tall = openMap(1, 4000) + "unit a 0,0\narea all rect 0,0 0,3999\n";
  for (const auto& [more, cause] :
       {std::pair(std::string(limits::kLines, '\n'), "more than 250000 lines"),
        {std::string(limits::kLineBytes + 1, 'a'), "longer than 512 kB"},
        {repeated("a note that goes on and on and on:\n", 51'000), "500000 words"},
        {repeated("a: stay all\n", limits::kRules + 1), "at most 50000 rules"},
        {repeated("a: reach all as m#\n", limits::kMoments + 1), "at most 1000 moments"},
        {repeated("a: go all\n", 1000), "add up to more than 4000000"},
        {"unit b 0,1 route " + repeated("0,3999 0,1 ", 501), "add up to more than 4000000"}}) {
    EXPECT_THAT(readScenario(tall + more).diagnostics,
                ElementsAre(Field(&Diagnostic::cause, HasSubstr(cause))));
  }
}

TEST(Limits, LeaveRoomForTheLargestCrowd) {
  const Scenario crowd = parsed(
      openMap(2048, 2048) +
      repeated("unit a# #,0\nunit b# #,1\nunit c# #,2\na#: reach #,7\nb#: reach #,8\nc#: reach #,9\n", 2048));
  EXPECT_EQ(crowd.rules.size(), 3 * 2048);
  EXPECT_FALSE(limits::excessOf(repeated("\r\n", limits::kLines - 1)));
}

TEST(Limits, HoldForOtherFormatsToo) {
  EXPECT_THAT([] { readMovingAiScen(repeated("x\n", limits::kLines), ""); },
              ThrowsMessage<ImportError>(HasSubstr("lines")));
  const Scenario scenario = parsed(mapOf(".") + "unit \"" + std::string(70, '[') + "\" 0,0");
  EXPECT_THAT([&] { readPlanJson(scenario, R"({"paths":)" + std::string(70, '[')); },
              ThrowsMessage<PlanFormatError>(HasSubstr("nested more than 64")));
  EXPECT_EQ(readPlanJson(scenario, R"({"title":"\")" + std::string(70, '[') + R"(","paths":{")" +
                                       std::string(70, '[') + R"(":[[0,0]]}})")
                .paths.size(),
            1);
}

}  // namespace
}  // namespace pincer::test
