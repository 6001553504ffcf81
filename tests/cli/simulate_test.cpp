#include <gmock/gmock.h>

#include "support/shell.hpp"

namespace pincer::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string onHouse(const std::string& command) {
  return "HOUSE=scenarios/live/house-with-a-closed-door.pincer; " + command;
}

TEST(Simulate, TellsTheStoryOfAFileOrALink) {
  for (const char* command : {"pincer simulate $HOUSE", "pincer simulate $(pincer link $HOUSE)"}) {
    const std::string output = shell(onHouse(command), 0);
    EXPECT_THAT(output, StartsWith("Ended at time"));
    EXPECT_THAT(output, HasSubstr("4 arrived, 1 failed."));
    EXPECT_THAT(output, HasSubstr("3  Quitter gives up, because the door Door cuts it off."));
    EXPECT_THAT(output, HasSubstr("Princess: arrived at 7,3"));
  }
}

TEST(Simulate, ExitsWithHowItEnded) {
  EXPECT_THAT(shell(onHouse("pincer simulate $HOUSE --json"), 0), StartsWith(R"({"status":"ended")"));
  EXPECT_THAT(shell(onHouse("pincer simulate $HOUSE --json --until 2.5"), 0), HasSubstr(R"("last_tick":5,)"));
  EXPECT_THAT(shell(onHouse("pincer simulate $HOUSE --until soon 2>&1"), 2), HasSubstr("--until"));
  EXPECT_THAT(shell("echo map | pincer simulate --json - 2>/dev/null", 2),
              StartsWith(R"({"status":"error")"));
  EXPECT_THAT(
      shell("grep -v ^horizon scenarios/live/flickering-door-naive.pincer | pincer simulate --json -", 3),
      StartsWith(R"({"status":"limit")"));
}

TEST(Simulate, ItsTraceIsCheckedAgainstTheChangingMap) {
  const std::string trace = "pincer simulate $HOUSE --json | pincer check ";
  EXPECT_THAT(shell(onHouse(trace + "$HOUSE -"), 0), StartsWith("Valid"));
  EXPECT_THAT(shell(onHouse(trace + "$(grep -v ^open $HOUSE | pincer link -) -"), 1), HasSubstr("Door"));
}

}  // namespace
}  // namespace pincer::test
