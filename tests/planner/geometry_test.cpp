#include <gtest/gtest.h>

#include "base/random.hpp"
#include "check/bearings.hpp"
#include "check/rules.hpp"
#include "planner/tactical/support.hpp"

namespace pincer::tactical {
namespace {

TEST(Sector, AgreesWithTheCheckerAtEveryDegree) {
  constexpr int kReach = 12;
  for (int from = 0; from <= 360; ++from) {
    for (const int width : {0, 1, 90, 179, 180, 181, 359}) {
      const Arc arc{from, (from + width) % 360};
      const Cell point{from % 2, from / 2 % 2};
      for (int y = -kReach; y <= kReach; ++y) {
        std::vector<Span> spans;
        Sector(arc, point).clip({y, -kReach, kReach}, spans);
        for (int x = -kReach; x <= kReach; ++x) {
          const bool inside =
              std::ranges::any_of(spans, [&](Span span) { return span.first <= x && x <= span.last; });
          ASSERT_EQ(inside, check::withinArc(arc, x - point.x / 2.0, y - point.y / 2.0))
              << arc.from << ' ' << arc.to << " at " << x << ',' << y;
        }
      }
    }
  }
}

std::vector<Cell> scatter(const Layout& layout, Word* set, Random& random) {
  std::vector<Cell> cells(1 + random.below(40));
  const Cell corner{random.below(layout.width), random.below(layout.height)};
  const int spread = 1 + random.below(layout.width);
  for (Cell& cell : cells) {
    cell = {(corner.x + random.below(spread)) % layout.width,
            (corner.y + random.below(spread)) % layout.height};
    layout.add(set, cell);
  }
  return cells;
}

TEST(SupportFinder, FindsExactlyTheCellsWithAPartner) {
  Random random(7);
  Budget budget;
  for (const Map& map : {Map{7, 5}, Map{64, 16}, Map{65, 33}, Map{150, 40}}) {
    const Layout layout(map.width, map.height);
    SupportFinder finder(layout, budget);
    for (int trial = 0; trial < 300; ++trial) {
      const int nearest = random.below(map.width / 2);
      const SquaredRange distance({nearest, nearest + random.below(map.width)}, map);
      const Arc arc = trial % 2 == 0 ? Arc{} : Arc{random.below(360), random.below(360)};
      const Ring ring(layout, distance, arc);
      const Ring mirror(layout, distance, arc.opposite());
      CellSets sets(layout, 3);
      const std::vector<Cell> own = scatter(layout, sets[0], random);
      const std::vector<Cell> others = scatter(layout, sets[1], random);
      for (const Cell cell : own) {
        for (const Cell other : others) {
          const Cell offset = cell - other;
          const int squared = offset.x * offset.x + offset.y * offset.y;
          if (squared > 0 && squared >= distance.min && squared <= distance.max &&
              check::withinArc(arc, offset.x, offset.y)) {
            layout.add(sets[2], cell);
          }
        }
      }
      const Word* found = finder.supported({0, 1, &ring, &mirror}, 0, 0, {sets[0], layout.bounds(sets[0])},
                                           {sets[1], layout.bounds(sets[1])});
      ASSERT_TRUE(std::equal(sets[2], sets[3], found)) << map.width << " wide, trial " << trial;
    }
  }
}

}  // namespace
}  // namespace pincer::tactical
