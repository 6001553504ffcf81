#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>

#include "bench/pursuit/chases.hpp"
#include "live/pursuit/hunt.hpp"
#include "support/scenes.hpp"
#include "support/seeds.hpp"

namespace pincer::test {
namespace {

constexpr std::array kHunters{"cutoff", "tao", "astar", "trail"};

/// Writes seeded chases on a connected map. The prey is u0.
class ChaseWriter {
 public:
  explicit ChaseWriter(int seed) : random_(seed), arena_("", randomMap()), free_(arena_.cells) {
    const bool slow = oneIn(3);
    text_ = fmt::format("moves {}\nmap\n", oneIn(3) ? 8 : 4);
    for (int y = 0; y < arena_.map.height; ++y) {
      for (int x = 0; x < arena_.map.width; ++x) {
        text_ += !arena_.map.walkable({x, y}) ? '#'
                 : slow && oneIn(6)           ? static_cast<char>('2' + random_.below(8))
                                              : '.';
      }
      text_ += '\n';
    }
    text_ += "end\n";
    if (oneIn(4)) text_ += fmt::format("budget {}\n", between(10, 100));
  }

  /// Faster hunters on a map that does not change.
  std::string fair(int hunters) {
    const int speed = between(1, 3);
    addUnit(0, speed);
    text_ += pick(std::array{"u0: flee\n", "u0: flee\n", "u0: flee by greedy\n", "u0: flee by user\n"});
    for (int time = 0; text_.find("user") != std::string::npos && time < 60; time += between(1, 4)) {
      text_ += fmt::format("u0: steer {} at {}\n", kHeadingNames.at(random_.below(4)), time);
    }
    for (int unit = 1; unit <= hunters; ++unit) {
      addUnit(unit, speed + between(1, 2));
      text_ += fmt::format("u{}: hunt u0 by {}{}\n", unit, pick(kHunters), taoOptions());
    }
    return text_;
  }

  /// Anything goes: doors, walls that come and go, and units of any speed that change their roles.
  std::string wild() {
    const int units = between(2, 5);
    for (int unit = 0; unit < units; ++unit) addUnit(unit, between(0, 3));
    for (int door = between(0, 3); door > 0; --door) {
      const std::string cell = freeCell();
      const int from = between(0, 4);
      text_ += fmt::format("door d{} {} closed [{},{}] every 9\n", door, cell, from, from + between(0, 4));
      if (oneIn(2)) text_ += fmt::format("{} d{}{}", oneIn(2) ? "open" : "close", door, someTime());
    }
    for (int change = between(0, 12); change > 0; --change) {
      const std::string cell = anyCell();
      const std::string time = someTime();
      text_ += fmt::format("{} {}{}", oneIn(2) ? "wall" : "floor", cell, time);
    }
    for (int order = 0; order < 3 * units; ++order) {
      const std::string deed = anyDeed(order % units, units);
      text_ += fmt::format("u{}: {}{}", order % units, deed, order < units ? "\n" : someTime());
    }
    return text_;
  }

  std::string taoOptions() {
    std::string options;
    for (const auto& [word, most] :
         {std::pair{"steps", 12}, {"trail", 20}, {"review", 12}, {"restart", 100}}) {
      if (oneIn(2)) options += fmt::format(" {} {}", word, between(1, most));
    }
    return options;
  }

  std::string freeCell() {
    std::swap(free_[random_.below(static_cast<int>(free_.size()))], free_.back());
    const Cell cell = free_.back();
    free_.pop_back();
    return fmt::format("{},{}", cell.x, cell.y);
  }

 private:
  bool oneIn(int count) { return random_.below(count) == 0; }
  int between(int low, int high) { return low + random_.below(high - low + 1); }
  template <std::size_t Count>
  const char* pick(const std::array<const char*, Count>& words) {
    return words.at(random_.below(Count));
  }

  Map randomMap() {
    Map map = parsed(openMap(14, 10)).map;
    const int density = between(0, 35);
    // The first row stays open, so there is room for all.
    for (int index = map.width; index < std::ssize(map.ground); ++index) {
      if (random_.below(100) < density) map.ground[index] = Map::kWall;
    }
    return map;
  }

  std::string anyCell() {
    const int x = random_.below(arena_.map.width);
    return fmt::format("{},{}", x, random_.below(arena_.map.height));
  }

  std::string someTime() { return fmt::format(" at {}\n", between(1, 20)); }

  void addUnit(int unit, int speed) {
    text_ += fmt::format("unit u{} {} speed {}\n", unit, freeCell(), speed);
  }

  std::string anyDeed(int unit, int units) {
    const int kind = random_.below(10);
    if (kind == 0) return pick(std::array{"hold", "stop", "steer east", "steer north"});
    if (kind == 1) return "go " + anyCell();
    if (kind <= 4) {
      if (oneIn(2)) return pick(std::array{"flee", "flee by greedy"});
      const std::string refuge = anyCell();
      return fmt::format("flee {} by {}", refuge, pick(std::array{"run", "trailmax", "greedy", "user"}));
    }
    std::string hunt = fmt::format("hunt u{} by ", (unit + between(1, units - 1)) % units);
    hunt += pick(kHunters);
    hunt += taoOptions();
    return oneIn(4) ? fmt::format("{} sense {}", hunt, between(2, 12)) : hunt;
  }

  Random random_;
  bench::Arena arena_;
  std::vector<Cell> free_;
  std::string text_;
};

TEST(PursuitProperty, NoStepIsIllegalAndEverySentenceIsWhole) {
  int captures = 0;
  int escapes = 0;
  for (int seed = 0; seed < seeds(600) && !HasFailure(); ++seed) {
    const std::string text = ChaseWriter(seed).wild();
    const Hunt chase(text, 200);
    EXPECT_EQ(chase.story().find('{'), std::string::npos) << text;
    captures += chase.capture() >= 0 ? 1 : 0;
    escapes += chase.escape() >= 0 ? 1 : 0;
  }
  EXPECT_GT(captures, seeds(200));
  EXPECT_GT(escapes, seeds(20));
}

TEST(PursuitProperty, AFasterHunterAlwaysCaptures) {
  for (int seed = 0; seed < seeds(1200) && !HasFailure(); ++seed) {
    const std::string text = ChaseWriter(seed).fair(seed % 4 == 0 ? 3 : 1);
    EXPECT_GT(Hunt(text, 50'000).capture(), 0) << text;
  }
}

TEST(PursuitProperty, NothingHappensOnceAChaseHasSettled) {
  int settled = 0;
  for (int seed = 0; seed < seeds(300) && !HasFailure(); ++seed) {
    const std::string text = ChaseWriter(seed).wild();
    Hunt chase(text, 300);
    if (!chase.settled()) continue;
    ++settled;
    const int last = chase.run().tick();
    while (chase.run().tick() < last + 60) chase.run().advance();
    for (const Path& path : chase.run().trace().paths) {
      EXPECT_EQ(std::ranges::count(std::span(path).subspan(last), path.back()), 61) << text << last << '\n'
                                                                                    << chase.story();
    }
  }
  EXPECT_GT(settled, seeds(100));
}

TEST(PursuitProperty, ASnapshotReplaysTheSameRun) {
  for (int seed = 0; seed < seeds(200) && !HasFailure(); ++seed) {
    const std::string text = ChaseWriter(seed).wild();
    Hunt chase(text, 120);
    const live::Run& run = chase.run();
    const int from = seed % (run.tick() + 1);
    live::World copy = chase.run().worldAt(from);
    std::vector<live::Event> events;
    for (const live::Event& event : run.events()) {
      if (event.tick <= from) events.push_back(event);
    }
    for (int tick = from + 1; tick <= run.tick(); ++tick) {
      copy.advance(events);
      for (int unit = 0; unit < copy.board().units(); ++unit) {
        ASSERT_EQ(copy.board().cell(unit), run.trace().paths[unit][tick]) << text;
      }
      // The app draws any tick.
      for (const live::Overlay::Line& line : copy.overlay().lines) {
        EXPECT_TRUE(
            std::ranges::all_of(line.cells, [&](Cell cell) { return copy.board().graph().contains(cell); }));
      }
    }
    EXPECT_TRUE(std::ranges::equal(events, run.events())) << text;
  }
}

TEST(PursuitProperty, TheWindowNeverChangesAPath) {
  int savings = 0;
  for (int seed = 0; seed < seeds(200) && !HasFailure(); ++seed) {
    ChaseWriter writer(seed);
    std::string text = writer.fair(0);
    if (text.find("budget") != std::string::npos) continue;
    const std::string start = writer.freeCell();
    text += fmt::format("unit u1 {} speed 4\nu1: hunt u0 by tao{} window ", start, writer.taoOptions());
    const Hunt on(text + "on\n");
    const Hunt off(text + "off\n");
    EXPECT_EQ(on.run().trace().paths, off.run().trace().paths) << text;
    EXPECT_EQ(on.effort("u1").expansions, off.effort("u1").expansions) << text;
    EXPECT_LE(on.effort("u1").evaluations, off.effort("u1").evaluations) << text;
    savings += on.effort("u1").evaluations < off.effort("u1").evaluations ? 1 : 0;
  }
  EXPECT_GT(savings, seeds(100));
}

}  // namespace
}  // namespace pincer::test
