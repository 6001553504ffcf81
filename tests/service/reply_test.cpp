#include "service/reply.hpp"

#include <gtest/gtest.h>

#include "service/json.hpp"
#include "service/sharing.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

std::string twoWalkers() {
  return openMap(3, 2) + "unit a 0,0\nunit b 0,1\n";
}

/// The first unit paces to and fro.
Answer pacing(int ticks, bool ownPlan) {
  Plan plan{ticks, {{}, Path(ticks + 1, {0, 1})}};
  for (int tick = 0; tick <= ticks; ++tick) plan.paths[0].push_back({tick % 2, 0});
  return {.status = Status::Solved,
          .plan = plan,
          .report = checkPlan(parsed(twoWalkers()), plan),
          .ownPlan = ownPlan,
          .lowerBound = 7};
}

TEST(Reply, ASmallOneIsTheAnswersJson) {
  const Scenario scenario = parsed(twoWalkers());
  EXPECT_EQ(replyOf(scenario, pacing(9, true), {}), answerJson(scenario, pacing(9, true), {}));
}

TEST(Reply, ALargeOneTakesAboutAByteForACell) {
  EXPECT_LT(replyOf(parsed(twoWalkers()), pacing(20'000, true), {}).size(), 41'000);
}

TEST(Reply, GivesBackItsAnswerAndItsLinkAtAnySize) {
  const Scenario scenario = parsed(twoWalkers());
  for (const int ticks : {9, 40'000}) {
    for (const bool ownPlan : {false, true}) {
      const Answer answer = pacing(ticks, ownPlan);
      const std::string reply = replyOf(scenario, answer, {});
      const Answer read = readReply(scenario, reply);
      EXPECT_EQ(read.status, Status::Solved);
      EXPECT_TRUE(read.plan == answer.plan && planInReply(scenario, reply) == answer.plan);
      EXPECT_EQ(read.lowerBound, 7);
      EXPECT_EQ(read.ownPlan, ownPlan);
      EXPECT_EQ(linkForReply(twoWalkers(), reply), linkFor(twoWalkers(), answer));
    }
  }
}

}  // namespace
}  // namespace pincer::test
