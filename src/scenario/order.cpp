#include "scenario/order.hpp"

namespace pincer {

std::string OptionSpec::write(int value) const {
  if (!choices.empty()) return std::string(choices[value]);
  return value == kEndless ? "inf" : std::to_string(value);
}

std::span<const OptionSpec> optionSpecs() {
  using enum Deed;
  static const std::vector<OptionSpec> kSpecs{
      {Option::Formation, "formation", Go, "Formation", {"offset", "bump", "line", "box", "wedge"}},
      {Option::Spread, "spread", Go, "Largest offset", {}, 0, 0, 64},
      {Option::Pace, "pace", Go, "Pace", {"own", "slowest"}},
      {Option::Search, "search", Navigate, "Search", {"auto", "bfs", "dijkstra", "astar", "jps", "flow"}},
      {Option::Ahead, "ahead", Navigate, "Cells checked ahead", {}, 10, 1, kEndless},
      {Option::Blocked, "blocked", Navigate, "When cut off", {"nearest", "wait", "fail"}},
      {Option::Sight, "sight", Navigate, "Sees doors within", {}, kEndless, 1, kEndless},
      {Option::Replan, "replan", Navigate, "Replanning", {"steady", "naive"}},
      {Option::Commit, "commit", Navigate, "Keeps a new route for", {}, 3, 0, 10'000},
      {Option::Margin, "margin", Navigate, "Switches to save, in %", {}, 20, 0, 100},
      {Option::Patience, "patience", Navigate, "Times turned back by a door", {}, 1, 0, kEndless},
      {Option::Hunter, "by", Hunt, "Method", {"cutoff", "tao", "astar", "trail"}},
      {Option::Steps, "steps", Hunt, "Look-ahead", {}, 8, 1, 256},
      {Option::Window, "window", Hunt, "Heuristic window", {"off", "on"}, 1},
      {Option::Sense, "sense", Hunt, "Senses within", {}, kEndless, 1, kEndless},
      {Option::Trail, "trail", Hunt, "Trail length", {}, 128, 1, 100'000},
      {Option::Review, "review", Hunt, "Steps between choices", {}, 8, 1, 100'000},
      {Option::Restart, "restart", Hunt, "Restarts below, in %", {}, 50, 0, 100},
      {Option::Flight, "by", Flee, "Method", {"trailmax", "greedy", "run", "user"}},
  };
  return kSpecs;
}

Options Options::with(const Options& other) const {
  Options merged = *this;
  for (std::size_t index = 0; index < kOptionCount; ++index) {
    if (other.values_[index]) merged.values_[index] = other.values_[index];
  }
  return merged;
}

}  // namespace pincer
