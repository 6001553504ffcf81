// Prints the tables on pursuit. All figures but the times are the same on every machine.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <exception>
#include <numeric>
#include <stdexcept>
#include <string_view>

#include "bench/pursuit/evader.hpp"

namespace pincer::bench {
namespace {

using Arenas = std::vector<Arena>;

constexpr std::array kHunters{"cutoff", "tao", "astar", "trail"};
constexpr int kSolvedChases = 40;
constexpr std::array kSmallMaps{"empty-8-8",       "empty-32-32",  "random-32-32-10",
                                "random-32-32-20", "room-32-32-4", "maze-32-32-2"};
constexpr std::array kLargeMaps{"den312d", "room-64-64-8", "warehouse-10-20-10-2-1",
                                "ost003d", "den520d",      "Paris_1_256"};

void heading(std::string_view title, std::string_view columns) {
  fmt::print("\n### {}\n\n| {} |\n|---|", title, columns);
  for (auto left = std::ranges::count(columns, '|'); left > 0; --left) fmt::print("---|");
  fmt::print("\n");
}

/// Seeded by the map, so that every method gets the same: the prey's, and then the hunters' or its refuge.
std::vector<std::vector<Cell>> startsOn(const Arena& arena, int chases, int cells) {
  Random random(arena.cells.size());
  std::vector<std::vector<Cell>> starts(chases);
  for (std::vector<Cell>& start : starts) start = arena.starts(random, cells);
  return starts;
}

Chase chaseOf(std::vector<Cell> starts, std::string_view hunter, std::string_view prey, Speeds speeds = {}) {
  return {std::move(starts), speeds, fmt::format("by {}", hunter), fmt::format("by {}", prey)};
}

/// Sums over chases, and the worst of any.
struct Tally {
  int chases = 0;
  int caught = 0;
  double ticks = 0;
  double expansions = 0;
  double evaluations = 0;
  double microseconds = 0;
  double worstMicroseconds = 0;
  std::int64_t peakBytes = 0;
  int worstWork = 0;

  void add(const Outcome& outcome) {
    ++chases;
    caught += outcome.caught ? 1 : 0;
    ticks += outcome.ticks;
    expansions += static_cast<double>(outcome.expansions);
    evaluations += static_cast<double>(outcome.evaluations);
    microseconds += std::accumulate(outcome.microseconds.begin(), outcome.microseconds.end(), 0.0);
    worstMicroseconds = std::max(worstMicroseconds, std::ranges::max(outcome.microseconds));
    peakBytes = std::max(peakBytes, outcome.peakBytes);
    worstWork = std::max(worstWork, outcome.worstWork);
  }
  [[nodiscard]] double kilobytes() const { return static_cast<double>(peakBytes) / 1000; }
};

/// Each tick counts with the quicker of two runs, which leaves out most of what other processes took.
Outcome timed(const Arena& arena, const Chase& chase) {
  Outcome outcome = play(arena, chase);
  std::ranges::transform(outcome.microseconds, play(arena, chase).microseconds, outcome.microseconds.begin(),
                         std::ranges::min);
  return outcome;
}

void printPairings(const Arenas& arenas) {
  constexpr int kChases = 4;
  heading("Each hunter against each prey",
          "Prey | Hunter | Caught | Ticks | Expansions | Evaluations | Peak kB | Worst tick, work | Worst "
          "tick, ms");
  for (const std::string_view prey : {"trailmax", "greedy", "run", "route"}) {
    for (const char* hunter : kHunters) {
      Tally tally;
      for (const Arena& arena : arenas) {
        for (const std::vector<Cell>& cells : startsOn(arena, kChases, 3)) {
          Chase chase = chaseOf({cells[0], cells[1]}, hunter, prey);
          if (prey == "run") chase.flee = fmt::format("{},{}", cells[2].x, cells[2].y);
          if (prey == "route") chase.route = arena.patrol(cells[0], cells[2]);
          tally.add(timed(arena, chase));
        }
      }
      fmt::print("| {} | {} | {} of {} | {:.0f} | {:.0f} | {:.0f} | {:.0f} | {} | {:.2f} |\n", prey, hunter,
                 tally.caught, tally.chases, tally.ticks / tally.chases, tally.expansions / tally.chases,
                 tally.evaluations / tally.chases, tally.kilobytes(), tally.worstWork,
                 tally.worstMicroseconds / 1000);
    }
  }
}

/// Large maps get fewer chases, which take longer.
int chasesOn(const Arena& arena) {
  return arena.cells.size() <= 2000 ? 100 : arena.cells.size() <= 10'000 ? 20 : 10;
}

void printEvader(const Arenas& arenas) {
  constexpr std::array kMethods{"cutoff", "astar", "tao", "tao steps 64", "trail"};
  heading("Mean ticks to catch the evader",
          "Map | Chases | cutoff | astar | tao | tao steps 64 | trail | cutoff is sooner, later than astar");
  for (const Arena& arena : arenas) {
    std::array<Tally, kMethods.size()> tallies;
    int sooner = 0;
    int later = 0;
    for (const std::vector<Cell>& starts : startsOn(arena, chasesOn(arena), 2)) {
      std::array<int, kMethods.size()> ticks{};
      for (std::size_t method = 0; method < kMethods.size(); ++method) {
        const Outcome outcome = play(arena, chaseOf(starts, kMethods[method], "trailmax"));
        if (!outcome.caught) {
          throw std::runtime_error(fmt::format("{} fails on {}", kMethods[method], arena.name));
        }
        tallies[method].add(outcome);
        ticks[method] = outcome.ticks;
      }
      sooner += ticks[0] < ticks[1] ? 1 : 0;
      later += ticks[0] > ticks[1] ? 1 : 0;
    }
    fmt::print("| {} | {} |", arena.name, chasesOn(arena));
    for (const Tally& tally : tallies) fmt::print(" {:.1f} |", tally.ticks / tally.chases);
    fmt::print(" {}, {} |\n", sooner, later);
  }
}

void printWindow(const Arenas& arenas) {
  constexpr int kChases = 5;
  heading("The heuristic window",
          "Map | Equal paths | Evaluations, off | On | Saving | Peak kB, off | On | ms, off | On");
  for (const Arena& arena : arenas) {
    Tally off;
    Tally on;
    int equal = 0;
    for (const std::vector<Cell>& starts : startsOn(arena, kChases, 2)) {
      Chase chase = chaseOf(starts, "tao window on", "greedy");
      const Outcome with = timed(arena, chase);
      // The default budget would make it wait for its table, and so change the chase.
      chase.hunt = "by tao window off\nbudget 1000000";
      const Outcome without = timed(arena, chase);
      equal += with.path == without.path ? 1 : 0;
      on.add(with);
      off.add(without);
    }
    fmt::print("| {} | {} of {} | {:.0f} | {:.0f} | {:.1f}% | {:.0f} | {:.0f} | {:.2f} | {:.2f} |\n",
               arena.name, equal, kChases, off.evaluations / kChases, on.evaluations / kChases,
               100 * (1 - on.evaluations / off.evaluations), off.kilobytes(), on.kilobytes(),
               off.microseconds / kChases / 1000, on.microseconds / kChases / 1000);
  }
}

/// Ends a row with by how much each hunter takes longer than `best` ticks over these chases.
void printExcess(const Arena& arena, const std::vector<std::vector<Cell>>& starts, double best,
                 const Optimum* perfect) {
  fmt::print(" {:.1f} |", best / static_cast<double>(starts.size()));
  for (const char* hunter : kHunters) {
    double ticks = 0;
    for (const std::vector<Cell>& cells : starts) {
      ticks += play(arena, chaseOf(cells, hunter, perfect != nullptr ? "user" : "trailmax"), perfect).ticks;
    }
    fmt::print(" {:+.1f}% |", 100 * (ticks / best - 1));
  }
  fmt::print("\n");
}

void printOptimum(const Arenas& arenas) {
  heading("Ticks over the optimum by backward induction",
          "Map | Prey | Perfect hunter, ticks | cutoff | tao | astar | trail");
  for (const Arena& arena : arenas) {
    const Speeds speeds;
    const Optimum optimum(Graph(MovementClass(arena.map, kStraightSteps)), speeds.hunter, speeds.prey,
                          speeds.hunter);
    const auto starts = startsOn(arena, kSolvedChases, 2);
    Evader evader(arena, chaseOf(starts[0], "cutoff", "trailmax"));
    double ofPerfect = 0;
    double ofEvader = 0;
    for (const std::vector<Cell>& cells : starts) {
      ofPerfect += optimum.ticksLeft(0, cells[1], cells[0]);
      ofEvader += evader.ticksAgainst(optimum, cells[1], cells[0]);
    }
    fmt::print("| {} | perfect |", arena.name);
    printExcess(arena, starts, ofPerfect, &optimum);
    fmt::print("| {} | trailmax |", arena.name);
    printExcess(arena, starts, ofEvader, nullptr);
  }
}

void printForesight(const Arenas& arenas) {
  heading("Ticks over a hunter that foresees every step of the evader",
          "Map | That hunter, ticks | cutoff | tao | astar | trail");
  for (const Arena& arena : arenas) {
    const auto starts = startsOn(arena, kSolvedChases, 2);
    Evader evader(arena, chaseOf(starts[0], "cutoff", "trailmax"));
    double fewest = 0;
    for (const std::vector<Cell>& cells : starts) {
      const std::optional<int> ticks = evader.fewestTicks(cells[1], cells[0]);
      if (!ticks) throw std::runtime_error("The evader cannot be caught on " + arena.name);
      fewest += *ticks;
    }
    fmt::print("| {} |", arena.name);
    printExcess(arena, starts, fewest, nullptr);
  }
}

void printPacks(const Arenas& arenas) {
  constexpr int kChases = 20;
  constexpr int kLimit = 600;
  heading("Hunters as fast as the evader", "Map | 2 cutoff | 2 astar | 3 cutoff | 3 astar");
  for (const Arena& arena : arenas) {
    fmt::print("| {} |", arena.name);
    for (const int hunters : {2, 3}) {
      for (const char* hunter : {"cutoff", "astar"}) {
        Tally captures;
        for (const std::vector<Cell>& starts : startsOn(arena, kChases, 1 + hunters)) {
          Chase chase = chaseOf(starts, hunter, "trailmax", {1, 1});
          chase.limit = kLimit;
          if (const Outcome outcome = play(arena, chase); outcome.caught) captures.add(outcome);
        }
        fmt::print(" {} of {}", captures.caught, kChases);
        if (captures.caught > 0) fmt::print(", in {:.0f}", captures.ticks / captures.caught);
        fmt::print(" |");
      }
    }
    fmt::print("\n");
  }
}

void printTables(const std::filesystem::path& folder, std::string_view only) {
  Arenas small;
  Arenas large;
  for (const char* name : kSmallMaps) small.push_back(loadArena(folder, name));
  for (const char* name : kLargeMaps) large.push_back(loadArena(folder, name));
  Arenas all = small;
  all.insert(all.end(), large.begin(), large.end());
  bool printed = false;
  const auto table = [&](std::string_view name, void (*print)(const Arenas&), const Arenas& arenas) {
    if (!only.empty() && only != name) return;
    print(arenas);
    printed = true;
  };
  table("pairings", printPairings, large);
  table("evader", printEvader, all);
  table("window", printWindow, large);
  table("optimum", printOptimum, small);
  table("packs", printPacks, small);
  // It takes minutes, so it has to be asked for.
  if (!only.empty()) table("foresight", printForesight, small);
  if (!printed) throw std::runtime_error(fmt::format("There is no table '{}'.", only));
}

}  // namespace
}  // namespace pincer::bench

int main(int count, char** words) {
  try {
    if (count < 2 || count > 3) {
      throw std::runtime_error(
          "Usage: pursuit_bench MOVING_AI_FOLDER [pairings | evader | window | optimum | packs | foresight]");
    }
    pincer::bench::printTables(words[1], count == 3 ? words[2] : "");
    return 0;
  } catch (const std::exception& error) {
    static_cast<void>(std::fputs(error.what(), stderr));
    static_cast<void>(std::fputc('\n', stderr));
    return 2;
  }
}
