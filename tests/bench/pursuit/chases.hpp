#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "bench/pursuit/optimum.hpp"
#include "scenario/scenario.hpp"

namespace pincer::bench {

/// A map, with all but its largest connected part walled up.
struct Arena {
  Arena(std::string mapName, Map whole);

  /// So many cells, of which no two are within three steps.
  [[nodiscard]] std::vector<Cell> starts(Random& random, int count) const;
  /// The steps of a shortest way there and back.
  [[nodiscard]] std::vector<Cell> patrol(Cell from, Cell to) const;

  std::string name;
  Map map;
  std::vector<Cell> cells;
};

/// From the Moving AI map of that name.
Arena loadArena(const std::filesystem::path& folder, const std::string& name);

struct Speeds {
  int hunter = 3;
  int prey = 2;
};

struct Chase {
  std::vector<Cell> starts;  ///< The prey's, and then each hunter's.
  Speeds speeds;
  std::string hunt;         ///< What follows `hunt prey`.
  std::string flee;         ///< What follows `flee`.
  int limit = 200'000;      ///< In ticks, of which the hunters have a beat in each.
  std::vector<Cell> route;  ///< If there is one, the prey is scripted.
};

struct Outcome {
  bool caught = false;
  int ticks = 0;
  std::int64_t expansions = 0;
  std::int64_t evaluations = 0;
  std::int64_t peakBytes = 0;
  int worstWork = 0;  ///< Of a tick, with the prey's.
  // One entry for each tick after 0.
  std::vector<double> microseconds;
  std::vector<Cell> path;  ///< The first hunter's.
  std::vector<Cell> preyPath;
};

/// The prey is unit 0.
Scenario scenarioOf(const Arena& arena, const Chase& chase);
/// Runs it in a live world. With `perfect`, the prey flees `by user` and is steered by that.
Outcome play(const Arena& arena, const Chase& chase, const Optimum* perfect = nullptr);

}  // namespace pincer::bench
