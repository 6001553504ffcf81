#include "base/strand.hpp"

#include <gtest/gtest.h>

namespace pincer::test {
namespace {

Pausable<> work(Budget& budget, int steps, int& done) {
  for (; done < steps; ++done) {
    budget.spend(10);
    co_await budget.pause();
  }
}

TEST(Strand, GoesOnWhereItsLastTurnEnded) {
  Budget budget;
  int done = 0;
  Strand strand(budget, [&] { return work(budget, 10, done); });
  strand.runUntil(30).get();
  EXPECT_EQ(budget.spent(), 30);
  EXPECT_FALSE(strand.done());
  strand.runUntil(Budget::kUnlimited).get();
  EXPECT_TRUE(strand.settled());
  EXPECT_EQ(budget.spent(), 100);
}

TEST(Strand, KeepsItsAllowancesWhileOthersWork) {
  Budget budget;
  int done = 0;
  bool finished = false;
  Strand strand(budget, [&]() -> Pausable<> {
    finished = co_await runWithin(budget, 100, [&] { return work(budget, 10, done); });
  });
  strand.runUntil(30).get();
  budget.spend(5000);
  strand.runUntil(Budget::kUnlimited).get();
  EXPECT_TRUE(finished);
  EXPECT_EQ(budget.spent(), 5100);
}

TEST(Strand, StopsWhenAllTogetherHaveSpentTheBudget) {
  Budget budget(1000);
  int done = 0;
  Strand strand(budget, [&] { return work(budget, 90, done); });
  strand.runUntil(30).get();
  budget.spend(900);
  EXPECT_THROW(strand.runUntil(Budget::kUnlimited).get(), Stopped);
  EXPECT_EQ(budget.spent(), 1010);
}

TEST(Strand, TellsGivingUpFromRunningOut) {
  Budget budget;
  Strand strand(budget, [&]() -> Pausable<> {
    co_await budget.pause();
    requireRoom(Budget::kUnlimited);
  });
  strand.runUntil(1).get();
  EXPECT_EQ(strand.gaveUp(), Stopped::Cause::Size);
  EXPECT_FALSE(strand.settled());
  EXPECT_THROW(strand.rethrow(), Stopped);
}

}  // namespace
}  // namespace pincer::test
