#include <gmock/gmock.h>

#include "support/shell.hpp"

namespace pincer::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

TEST(ClassroomCommands, GradingNeedsALinkAndFailsOnAnyThatIsNotValid) {
  EXPECT_THAT(shell("echo Ada | pincer check --grade - 2>&1", 2), HasSubstr("standard input holds no link"));
  EXPECT_THAT(shell("pincer link $EXAMPLE | pincer check $EXAMPLE --grade - 2>&1", 1),
              AllOf(HasSubstr("\r\n1,,,no attempt,"), HasSubstr("Graded 1 link: 0 valid.")));
  EXPECT_THAT(shell("pincer check --grade - --json 2>&1", 2), HasSubstr("excludes"));
}

TEST(ClassroomCommands, ALessonHasALinkButNoPlan) {
  EXPECT_THAT(shell("pincer link scenarios/lessons/08-chasing.lesson | pincer link --decode -", 0),
              StartsWith("pincer lesson 1\n"));
  EXPECT_THAT(shell("pincer plan scenarios/lessons/08-chasing.lesson 2>&1", 2), HasSubstr("is a lesson"));
  EXPECT_THAT(shell("printf 'pincer lesson 1\\n# Title\\n## Step' | pincer link - 2>&1", 2),
              HasSubstr("3, column 1: The first step needs"));
}

}  // namespace
}  // namespace pincer::test
