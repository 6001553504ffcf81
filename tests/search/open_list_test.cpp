#include "search/open_list.hpp"

#include <gtest/gtest.h>

#include <set>

#include "base/random.hpp"

namespace pincer::test {
namespace {

TEST(OpenList, GivesTheLeastEntryThroughPushesPopsAndNewKeys) {
  Random random(2);
  search::OpenList<int> open;
  std::multiset<int> expected;
  for (int turn = 1; turn < 5000; ++turn) {
    if (turn % 97 == 0) {
      open.rekey([](int key) { return 999 - key; });
      for (const int key : std::exchange(expected, {})) expected.insert(999 - key);
    } else if (expected.empty() || random.below(9) < 5) {
      open.push(*expected.insert(random.below(1000)));
    } else {
      ASSERT_EQ(open.pop(), expected.extract(expected.begin()).value());
    }
    ASSERT_EQ(open.size(), std::ssize(expected));
  }
}

}  // namespace
}  // namespace pincer::test
