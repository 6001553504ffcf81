// Times each slice of a planner that is paused often. A slice of work 1 ends at the next pause point, so the
// longest of those is the most by which any slice can overrun its work.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <iostream>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "planner/planner.hpp"
#include "support/scenes.hpp"

namespace pincer {
namespace {

namespace fs = std::filesystem;

constexpr int kRuns = 3;
constexpr std::int64_t kMostWork = 500'000'000;
constexpr int kBadInput = 2;

std::vector<double> sliceTimes(const Scenario& scenario, std::int64_t work) {
  using Clock = std::chrono::steady_clock;
  std::vector<double> times;
  PlanJob job(scenario, {.work = kMostWork});
  while (!job.over()) {
    const auto began = Clock::now();
    job.advance(work);
    times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - began).count());
  }
  return times;
}

/// Every run has the same slices, so the least time of each is free of the scheduler's noise.
std::vector<double> quietSliceTimes(const Scenario& scenario, std::int64_t work) {
  std::vector<double> least = sliceTimes(scenario, work);
  for (int run = 1; run < kRuns; ++run) {
    const std::vector<double> times = sliceTimes(scenario, work);
    if (times.size() != least.size()) throw std::runtime_error("Two runs had different slices.");
    std::ranges::transform(least, times, least.begin(), [](double a, double b) { return std::min(a, b); });
  }
  return least;
}

struct SceneTime {
  double ms = 0;
  std::string scene;
};

/// Three cells: the median, the worst, and its scene.
std::string summaryOf(std::vector<SceneTime> times) {
  if (times.empty()) return " |  | ";
  std::ranges::sort(times, {}, &SceneTime::ms);
  const double median = (times[(times.size() - 1) / 2].ms + times[times.size() / 2].ms) / 2;
  return fmt::format("{:.2f} | {:.2f} | {}", median, times.back().ms, times.back().scene);
}

void printSet(const fs::path& folder, std::int64_t work) {
  std::vector<SceneTime> first;
  std::vector<SceneTime> later;
  for (const fs::path& file : test::scenarioFiles(folder)) {
    const std::vector<double> times = quietSliceTimes(test::parsed(test::fileText(file)), work);
    first.push_back({times.front(), file.stem().string()});
    if (times.size() > 1) {
      later.push_back({*std::max_element(times.begin() + 1, times.end()), file.stem().string()});
    }
  }
  fmt::print("| {} | {} | {} of {} | {} | {} |\n", fs::canonical(folder).filename().string(), work,
             later.size(), first.size(), summaryOf(first), summaryOf(later));
}

void printSets(std::span<char*> folders) {
  fmt::print(
      "| Set | Work a slice | Paused | First slice, median | Worst | In | Longest later slice, median | "
      "Worst | In |\n"
      "|---|---|---|---|---|---|---|---|---|\n");
  for (const char* folder : folders) {
    for (const std::int64_t work : {1, 1'000'000}) printSet(folder, work);
  }
}

}  // namespace
}  // namespace pincer

int main(int argc, char** argv) {
  try {
    if (argc < 2) throw std::runtime_error("Usage: slice_bench FOLDER..., with scenarios in each.");
    pincer::printSets({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return pincer::kBadInput;
  }
}
