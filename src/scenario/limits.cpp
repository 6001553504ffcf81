#include "scenario/limits.hpp"

#include <fmt/core.h>

namespace pincer::limits {

std::optional<Excess> excessOf(std::string_view text) {
  if (text.size() > kTextBytes) {
    return Excess{1, fmt::format("The text is longer than {} MB.", kTextBytes >> 20)};
  }
  int line = 1;
  std::size_t start = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n' || text[at] == '\r') {
      if (text[at] == '\r' || at == 0 || text[at - 1] != '\r') ++line;
      start = at + 1;
    } else if (at - start == kLineBytes) {
      return Excess{line, fmt::format("This line is longer than {} kB.", kLineBytes >> 10)};
    }
    if (line > kLines) return Excess{1, fmt::format("The text has more than {} lines.", kLines)};
  }
  return std::nullopt;
}

}  // namespace pincer::limits
