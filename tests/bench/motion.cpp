// How believable the plans of each style are, and what the style costs in time.
#include <fmt/core.h>

#include <algorithm>
#include <iostream>
#include <span>

#include "scenario/parts.hpp"
#include "support/believability.hpp"
#include "support/scenes.hpp"

namespace pincer {
namespace {

namespace fs = std::filesystem;

constexpr int kRuns = 5;

struct Row {
  test::Blemishes found;
  test::Blemishes least;
  std::vector<double> ms;
};

/// With the least time of several runs.
Answer quickest(const Scenario& scenario) {
  Answer answer = planScenario(scenario);
  for (int run = 1; run < kRuns && answer.status == Status::Solved; ++run) {
    answer.solveMs = std::min(answer.solveMs, planScenario(scenario).solveMs);
  }
  return answer;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

void printSet(const fs::path& set) {
  std::array<Row, 2> rows;
  for (const fs::path& file : fs::is_directory(set) ? test::scenarioFiles(set) : std::vector{set}) {
    Scenario scenario = undirected(test::parsed(test::fileText(file)));
    for (const Style style : {Style::Quick, Style::Natural}) {
      scenario.style = style;
      const Answer answer = quickest(scenario);
      if (answer.status != Status::Solved && style == Style::Quick) break;
      if (answer.status != Status::Solved) throw std::runtime_error(file.string() + ": " + answer.reason);
      Row& row = rows.at(static_cast<std::size_t>(style));
      row.found += test::blemishesOf(scenario, answer);
      row.least += test::leastBlemishesOf(scenario, answer);
      row.ms.push_back(answer.solveMs);
    }
  }
  for (std::size_t style = 0; style < rows.size() && !rows[0].ms.empty(); ++style) {
    const auto& [found, least, ms] = rows.at(style);
    std::vector<double> ratios(ms.size());
    std::ranges::transform(ms, rows[0].ms, ratios.begin(), std::divides<>());
    fmt::print("| {} ({}) | {} | {} ({}) | {} ({}) | {} | {} | {} ({}) | {}% | {:.2f} | {:.2f}, {:.2f} |\n",
               fs::canonical(set).stem().string(), ms.size(), kStyleNames.at(style), found.steps, least.steps,
               found.turns, least.turns, found.reversals, found.halts, found.stepsBeforeCue,
               least.stepsBeforeCue, 100 * found.stepsByWalls / std::max<std::int64_t>(1, found.steps),
               median(ms), median(ratios), std::ranges::max(ratios));
  }
}

}  // namespace
}  // namespace pincer

int main(int argc, char** argv) {
  try {
    if (argc < 2) {
      throw std::runtime_error("Usage: motion_bench SET..., each a scenario or a folder of them.");
    }
    fmt::print(
        "| Set (scenes) | Style | Steps (least) | Turns (least) | Reversals | Halts | Steps before a cue "
        "(least) | Steps by a wall | Median ms | Times quick: median, worst |\n"
        "|---|---|---|---|---|---|---|---|---|---|\n");
    for (const char* set : std::span(argv + 1, argv + argc)) pincer::printSet(set);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
