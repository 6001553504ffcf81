#include <gtest/gtest.h>

#include "base/budget.hpp"
#include "base/rational.hpp"
#include "base/unicode.hpp"

namespace pincer {
namespace {

TEST(Rational, RoundsProductsExactly) {
  EXPECT_EQ(Rational(1, 3).floorTimes(3), 1);
  EXPECT_EQ(Rational(333'333'333'333'333'333, 999'999'999'999'999'998).ceilTimes(3), 2);
  EXPECT_EQ(Rational(14'142'135'623'730'950, 10'000'000'000'000'000).floorSquared(), 1);
  EXPECT_EQ(Rational(14'142'135'623'730'951, 10'000'000'000'000'000).floorSquared(), 2);
}

TEST(Rational, WritesDecimalsOnlyWhereTheyAreExact) {
  EXPECT_EQ(Rational(10, 2).toString(), "5");
  EXPECT_EQ(Rational(41, 20).toString(), "2.05");
  EXPECT_EQ(Rational(2, 6).toString(), "1/3");
}

TEST(Unicode, FoldsCaseAndComposesAccents) {
  EXPECT_EQ(folded("ÉLISE"), folded("e\u0301lise"));
  EXPECT_NE(folded("élise"), folded("elise"));
}

TEST(Unicode, ConvertsUtf16OfEitherOrder) {
  using std::string_view_literals::operator""sv;
  EXPECT_EQ(toUtf8("\xFF\xFE\xE9\x00\x3D\xD8\x00\xDE"sv), "é😀");
  EXPECT_EQ(toUtf8("\xFE\xFF\x00\xE9\xD8\x3D\xDE\x00"sv), "é😀");
}

TEST(Unicode, MakesTextHarmlessToTerminals) {
  EXPECT_EQ(printable("a\x1b[2J\r\xFF\u009b"), "a�[2J ��");
}

Pausable<int> countTo(Budget& budget, int last) {
  int count = 0;
  for (; count < last; ++count) {
    budget.spend(1);
    co_await budget.pause();
  }
  co_return count;
}

TEST(Pausable, GoesOnWhereItWasPausedAndPassesOnWhatItThrows) {
  Budget budget(25);
  std::vector<int> counts;
  const auto thrice = [&]() -> Pausable<> {
    for (int turn = 0; turn < 3; ++turn) counts.push_back(co_await countTo(budget, 10));
  };
  budget.endSliceAt(13);
  Pausable<> call = thrice();
  EXPECT_EQ(budget.spent(), 13);
  EXPECT_EQ(counts, std::vector{10});
  ASSERT_FALSE(call.done());
  budget.endSliceAt(100);
  budget.resume();
  EXPECT_EQ(counts, (std::vector{10, 10}));
  EXPECT_THROW(call.get(), Stopped);
}

TEST(Budget, AnAllowanceEndsOnlyItsOwnTask) {
  Budget budget(100);
  const auto spendWithin = [&](int allowance, int work) {
    const auto spend = [&]() -> Pausable<> {
      budget.spend(work);
      co_return;
    };
    return runWithin(budget, allowance, spend).get();
  };
  EXPECT_FALSE(spendWithin(10, 11));
  EXPECT_TRUE(spendWithin(50, 50));
  EXPECT_THROW(spendWithin(50, 40), Stopped);
}

}  // namespace
}  // namespace pincer
