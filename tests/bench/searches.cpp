// Runs every query of the Moving AI scenario files in a folder, and compares the lengths with the published
// ones. Then times the distance fields on the same maps.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <stdexcept>

#include "fields.hpp"
#include "formats/moving_ai_map.hpp"
#include "search/path_search.hpp"

namespace pincer {
namespace {

namespace fs = std::filesystem;
using search::Algorithm;

constexpr int kMismatch = 1;
constexpr int kBadInput = 2;
/// BFS counts steps, so it has no lengths to reproduce.
constexpr std::array<std::pair<Algorithm, std::string_view>, 3> kSearches{
    {{Algorithm::Dijkstra, "Dijkstra"}, {Algorithm::AStar, "A*"}, {Algorithm::Jps, "JPS"}}};

struct Trip {
  Cell start;
  Cell goal;
  double length = 0;
  int decimals = 0;
};

struct Benchmark {
  Map map;
  std::vector<Trip> trips;
};

std::string bytesOf(const fs::path& file) {
  const std::ifstream stream(file, std::ios::binary);
  if (!stream) throw std::runtime_error("Cannot read " + file.string() + '.');
  std::ostringstream bytes;
  bytes << stream.rdbuf();
  return bytes.str();
}

/// Its map lies beside it, whatever folder the rows name.
Benchmark readBenchmark(const fs::path& file) {
  Benchmark benchmark;
  std::istringstream rows(bytesOf(file));
  std::string firstMap;
  int line = 0;
  for (std::string row; std::getline(rows, row);) {
    ++line;
    std::istringstream fields(row);
    std::string bucket;
    if (!(fields >> bucket) || bucket == "version") continue;
    std::string map;
    std::string length;
    Cell size;
    Trip& trip = benchmark.trips.emplace_back();
    fields >> map >> size.x >> size.y >> trip.start.x >> trip.start.y >> trip.goal.x >> trip.goal.y >> length;
    const auto refuse = [&](std::string_view why) {
      throw std::runtime_error(fmt::format("{}:{}: {}.", file.string(), line, why));
    };
    if (!(std::istringstream(length) >> trip.length)) refuse("a row needs nine fields, the last a length");
    if (firstMap.empty()) {
      firstMap = map;
      benchmark.map = readMovingAiMap(bytesOf(file.parent_path() / fs::path(map).filename()));
    }
    if (map != firstMap) refuse("the rows name more than one map");
    if (size != Cell{benchmark.map.width, benchmark.map.height}) refuse("the map has another size");
    if (!benchmark.map.contains(trip.start) || !benchmark.map.contains(trip.goal)) {
      refuse("a cell is off the map");
    }
    const std::size_t point = length.find('.');
    trip.decimals = point == std::string::npos ? 0 : static_cast<int>(length.size() - point - 1);
  }
  return benchmark;
}

/// One unit of the last digit given. Files drop trailing zeros, but none has fewer than two decimals. The
/// published lengths and ours each take the root of 2 to about nine digits.
bool reproduces(const Trip& trip, double length) {
  return std::abs(length - trip.length) <= std::pow(10.0, -std::max(trip.decimals, 2)) + 1e-9 * length;
}

/// Prints a row, and returns whether every length was right.
bool measure(const std::string& name, const Benchmark& benchmark, Algorithm algorithm,
             std::string_view label) {
  const Graph graph(MovementClass(benchmark.map, 8));
  search::PathSearch search;
  std::size_t right = 0;
  std::int64_t expansions = 0;
  const auto began = std::chrono::steady_clock::now();
  for (const Trip& trip : benchmark.trips) {
    const Vertex start = graph.vertexOf(trip.start);
    search.begin(graph, {start, graph.vertexOf(trip.goal), algorithm, search::kLengths});
    int work = std::numeric_limits<int>::max();
    const bool found = search.advance(graph, work) == search::PathSearch::Outcome::Found;
    expansions += search.expansions();
    if (!found || search.query().algorithm != algorithm) continue;
    const search::Cost cost = search::costOf(graph, start, search.path(graph), search::kLengths, {});
    right +=
        reproduces(trip, static_cast<double>(cost) / static_cast<double>(search::kLengths.straight)) ? 1 : 0;
  }
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - began;
  const double queries = std::max(1.0, static_cast<double>(benchmark.trips.size()));
  fmt::print("| {} | {} | {} | {} | {:.0f} | {:.3f} |\n", name, label, benchmark.trips.size(), right,
             static_cast<double>(expansions) / queries, time.count() / queries);
  return right == benchmark.trips.size();
}

int measureAll(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == ".scen") files.push_back(entry.path());
  }
  if (files.empty()) throw std::runtime_error("There is no .scen file in " + folder.string() + '.');
  std::ranges::sort(files);
  fmt::print(
      "| Map | Search | Queries | Optimal | Expansions a query | ms a query |\n|---|---|--:|--:|--:|--:|\n");
  bool allRight = true;
  for (const fs::path& file : files) {
    const Benchmark benchmark = readBenchmark(file);
    for (const auto& [algorithm, label] : kSearches) {
      allRight &= measure(file.stem().stem().string(), benchmark, algorithm, label);
    }
  }
  fmt::print("\n| Map | ms a field, a cell at a time | By tiles | Times faster |\n|---|--:|--:|--:|\n");
  for (const fs::path& file : files) {
    const Benchmark benchmark = readBenchmark(file);
    std::vector<Cell> goals(benchmark.trips.size());
    std::ranges::transform(benchmark.trips, goals.begin(), &Trip::goal);
    if (goals.size() > 1) allRight &= measureFields(file.stem().stem().string(), benchmark.map, goals);
  }
  return allRight ? 0 : kMismatch;
}

}  // namespace
}  // namespace pincer

int main(int argc, char** argv) {
  try {
    if (argc != 2) {
      throw std::runtime_error("Usage: search_bench FOLDER, with Moving AI .scen and .map files in it.");
    }
    return pincer::measureAll(argv[1]);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return pincer::kBadInput;
  }
}
