#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/random.hpp"
#include "support/live_scene.hpp"
#include "support/scenes.hpp"
#include "support/seeds.hpp"

namespace pincer::test {
namespace {

using live::Activity;
using Kind = live::Event::Kind;

std::string written(Cell cell) {
  return std::to_string(cell.x) + ',' + std::to_string(cell.y);
}

/// A connected map with corridors and dead ends, grown from an open corner in which units can pass.
class Dice {
 public:
  explicit Dice(int seed) : random_(seed), width_(8 + below(14)), height_(8 + below(10)) {
    const int walls = below(4) * 10;
    const bool slow = below(4) == 0;
    std::vector<std::string> rows(height_, std::string(width_, '#'));
    std::set<Cell> tried{{0, 0}};
    floor_.push_back({0, 0});
    for (std::size_t index = 0; index < floor_.size(); ++index) {
      const Cell cell = floor_[index];
      rows[cell.y][cell.x] = slow && below(10) == 0 ? '3' : '.';
      for (const Cell step : std::span(kSteps).first(kStraightSteps)) {
        const Cell next = cell + step;
        if (next.x < 0 || next.y < 0 || next.x >= width_ || next.y >= height_ || !tried.insert(next).second) {
          continue;
        }
        if (std::max(next.x, next.y) < 5 || below(100) >= walls) floor_.push_back(next);
      }
    }
    text = below(3) == 0 ? "moves 8\nmap\n" : "map\n";
    for (const std::string& row : rows) text += row + '\n';
    text += "end\n";
    spare_ = floor_;
    const int fastest = 1 + below(3);
    units = 2 + below(static_cast<int>(floor_.size()) / 6);
    for (int unit = 0; unit < units; ++unit) {
      text += "unit u" + std::to_string(unit) + ' ' + unusedCell() + " speed " + number(1, fastest) + '\n';
    }
  }

  int below(int count) { return random_.below(count); }
  std::string number(int low, int high) { return std::to_string(low + below(high - low + 1)); }
  std::string oneOf(const std::vector<std::string>& words) {
    return words[below(static_cast<int>(words.size()))];
  }
  std::string anyCell() { return written(floor_[below(static_cast<int>(floor_.size()))]); }

  std::string unusedCell() {
    const auto picked = spare_.begin() + below(static_cast<int>(spare_.size()));
    const Cell cell = *picked;
    spare_.erase(picked);
    return written(cell);
  }

  /// Orders for most units, singly and in groups. Returns who has one.
  std::vector<int> giveOrders(const std::vector<std::string>& manners) {
    std::vector<int> ordered;
    for (int unit = 0; unit < units;) {
      const int end = std::min(units, unit + std::array{1, 1, 1, 3, 8, 20}.at(below(6)));
      const bool idle = below(6) == 0;
      for (; unit < end; ++unit) {
        if (idle) continue;
        ordered.push_back(unit);
        text += 'u' + std::to_string(unit) + (unit + 1 < end ? ", " : ": go ");
      }
      if (idle) continue;
      text += anyCell();
      text += " formation " + oneOf({"offset", "offset", "bump", "line", "box", "wedge"});
      text += " pace " + oneOf({"own", "own", "slowest"});
      text += " search " + oneOf({"auto", "auto", "bfs", "dijkstra", "astar", "jps", "flow"});
      text += " at " + number(0, 3);
      text += ' ' + oneOf(manners) + '\n';
    }
    return ordered;
  }

  std::string text;
  int units = 0;

 private:
  Random random_;
  int width_;
  int height_;
  std::vector<Cell> floor_;
  std::vector<Cell> spare_;
};

bool told(const LiveScene& scene, int unit, Kind kind) {
  return std::ranges::any_of(scene.run().events(), [&](const live::Event& event) {
    return event.unit == unit && event.kind == kind;
  });
}

TEST(GroupProperty, OnAStaticMapWithRoomToPassEveryOrderedUnitArrives) {
  for (int seed = 0; seed < seeds(300); ++seed) {
    Dice dice(seed);
    const std::vector<int> ordered = dice.giveOrders({""});
    const LiveScene scene(dice.text, 5000);
    ASSERT_TRUE(scene.settled()) << dice.text;
    ASSERT_EQ(scene.count(Kind::Fail), 0) << dice.text;
    for (const int unit : ordered) ASSERT_TRUE(told(scene, unit, Kind::Arrive)) << unit << '\n' << dice.text;
  }
}

TEST(GroupProperty, InAChangingWorldEveryStepIsLegalAndEveryOrderIsAccountedFor) {
  std::array<int, 3> endings{};
  for (int seed = 0; seed < seeds(300); ++seed) {
    Dice dice(1000 + seed);
    const std::vector<int> ordered =
        dice.giveOrders({"", "ahead 1", "blocked wait", "blocked fail", "sight 3", "replan naive",
                         "patience 0 blocked wait sight 5"});
    dice.text += "budget " + dice.oneOf({"20", "200", "10000"}) + '\n';
    for (int door = dice.below(6); door > 0; --door) {
      const std::string name = 'd' + std::to_string(door);
      dice.text += "door " + name + ' ' + dice.unusedCell();
      dice.text += dice.oneOf({"", " wait 3", " closed [2,9]", " closed [1,2] every 5"}) + '\n';
      for (const char* deed : {"close ", "open ", "close "}) {
        dice.text += deed + name + " at " + dice.number(0, 30) + '\n';
      }
    }
    for (int change = dice.below(12); change > 0; --change) {
      dice.text += dice.oneOf({"wall ", "wall ", "floor "});
      dice.text += dice.anyCell();
      dice.text += " at " + dice.number(0, 30) + '\n';
    }
    const LiveScene scene(dice.text, 5000);
    ASSERT_TRUE(scene.settled()) << dice.text;
    const std::vector<Activity> activities = scene.run().world().overlay().activities;
    for (const int unit : ordered) {
      const std::array outcomes{told(scene, unit, Kind::Arrive), told(scene, unit, Kind::Fail),
                                activities[unit] == Activity::Waiting && told(scene, unit, Kind::Wait)};
      const auto* outcome = std::ranges::find(outcomes, true);
      ASSERT_NE(outcome, outcomes.end()) << unit << '\n' << dice.text;
      ++endings.at(outcome - outcomes.begin());
    }
  }
  for (const int count : endings) EXPECT_GT(count, kOneCaseIn == 1 ? 10 : 0);
}

TEST(GroupProperty, ALoneUnitTakesAsLongWithEverySearchThatPricesGround) {
  for (int seed = 0; seed < seeds(100); ++seed) {
    Dice dice(seed);
    const std::string scene =
        dice.text.substr(0, dice.text.find("unit u1 ")) + "u0: go " + dice.anyCell() + " search ";
    const int ticks = LiveScene(scene + "dijkstra").first(Kind::Arrive);
    for (const char* search : {"astar", "jps", "flow"}) {
      EXPECT_EQ(LiveScene(scene + search).first(Kind::Arrive), ticks) << scene << search;
    }
    EXPECT_GE(LiveScene(scene + "bfs").first(Kind::Arrive), ticks);
  }
}

}  // namespace
}  // namespace pincer::test
