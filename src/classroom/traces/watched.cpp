#include "classroom/traces/watched.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "classroom/traces/trace.hpp"
#include "formats/import_error.hpp"

namespace pincer::classroom {
namespace {

constexpr std::array<std::string_view, 7> kMethods{"bfs",  "dijkstra", "astar", "jps",
                                                   "rtaa", "paper",    "sets"};

struct Setting {
  std::string_view word;
  int Watched::* value;
  int most;
  std::string_view methods;
};

constexpr std::array<Setting, 4> kSettings{{{"moves", &Watched::moves, 8, "bfs dijkstra astar jps rtaa"},
                                            {"weight", &Watched::weight, 100, "astar"},
                                            {"look", &Watched::lookahead, 1000, "rtaa"},
                                            {"trips", &Watched::trips, 100, "rtaa"}}};

bool applySetting(Watched& watched, std::string_view word) {
  const auto* setting =
      std::ranges::find_if(kSettings, [&](const Setting& each) { return word.starts_with(each.word); });
  if (setting == kSettings.end() || setting->methods.find(watched.method) == std::string_view::npos) {
    return false;
  }
  int& value = watched.*setting->value;
  word.remove_prefix(setting->word.size());
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  return error == std::errc() && end == word.data() + word.size() && value >= 1 && value <= setting->most &&
         watched.moves % 4 == 0;
}

}  // namespace

Watched readWatched(std::string_view spelling) {
  const auto takeWord = [&] {
    const std::string_view word = spelling.substr(0, spelling.find('.'));
    spelling.remove_prefix(std::min(spelling.size(), word.size() + 1));
    return word;
  };
  Watched watched{std::string(takeWord())};
  if (std::ranges::find(kMethods, watched.method) == kMethods.end()) {
    throw TraceError(fmt::format(
        "There is no method '{}' to watch. There are: bfs, dijkstra, astar, jps, rtaa, paper and sets.",
        shortened(watched.method)));
  }
  while (!spelling.empty()) {
    const std::string_view word = takeWord();
    if (!applySetting(watched, word)) {
      throw TraceError(fmt::format("'{}' is no setting of {}.", shortened(word), watched.method));
    }
  }
  return watched;
}

}  // namespace pincer::classroom
