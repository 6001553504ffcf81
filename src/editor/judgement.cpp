#include "editor/judgement.hpp"

#include "editor/congestion.hpp"

namespace pincer::editor {
namespace {

/// From 0 for none to `steps` for all. Any other part lies strictly between.
int gradeOf(int part, int whole, int steps) {
  if (part == 0 || part == whole) return part == 0 ? 0 : steps;
  return std::clamp((part * steps + whole / 2) / whole, 1, steps - 1);
}

}  // namespace

int Exposure::percentAt(Cell cell) const {
  return gradeOf(seenTicks[cell.y * width + cell.x], ticks, 100);
}

std::vector<std::uint8_t> Exposure::levels() const {
  std::vector<std::uint8_t> all(seenTicks.size());
  std::ranges::transform(seenTicks, all.begin(), [&](int seen) {
    return static_cast<std::uint8_t>(gradeOf(seen, ticks, Congestion::kHottest));
  });
  return all;
}

}  // namespace pincer::editor
