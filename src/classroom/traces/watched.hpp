#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace pincer::classroom {

/// Past this, a trace takes no more steps but its last.
inline constexpr std::size_t kMostTraceBytes = std::size_t{24} << 20;

/// A method with its settings, as a link spells it: "astar.moves8.weight2".
struct Watched {
  std::string method;
  int moves = 0;  ///< 0 is as in the scene.
  int weight = 1;
  int lookahead = 8;
  int trips = 1;
  std::size_t mostBytes = kMostTraceBytes;
};

/// Throws TraceError.
Watched readWatched(std::string_view spelling);

}  // namespace pincer::classroom
