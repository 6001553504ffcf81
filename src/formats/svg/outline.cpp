// Walks along the cells' edges with the inside on the right, so holes wind the other way and stay empty.
#include "formats/svg/outline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "formats/svg/canvas.hpp"

namespace pincer::svg {
namespace {

constexpr double kRounding = 0.16;
constexpr Cell kUp{0, -1};

Cell turnedRight(Cell heading) {
  return {-heading.y, heading.x};
}

Cell turnedLeft(Cell heading) {
  return {heading.y, -heading.x};
}

/// The cell on the right of the edge that leaves a corner.
Cell cellRightOf(Cell corner, Cell heading) {
  const Cell diagonal = heading + turnedRight(heading);
  return corner + Cell{std::min(diagonal.x, 0), std::min(diagonal.y, 0)};
}

Point pointOf(Cell cell) {
  return {1.0 * cell.x, 1.0 * cell.y};
}

class Tracer {
 public:
  Tracer(std::span<const Span> spans, Box roundIn)
      : spans_(spans), roundIn_(roundIn), traced_(spans.size()) {}

  /// Every loop runs up the left end of some span.
  std::string run() && {
    for (std::size_t index = 0; index < spans_.size(); ++index) {
      if (!traced_[index]) traceLoop({spans_[index].first, spans_[index].y + 1});
    }
    return std::move(data_);
  }

 private:
  /// The index of the span that holds the cell, or -1.
  [[nodiscard]] std::ptrdiff_t spanAt(Cell cell) const {
    const auto span = std::ranges::lower_bound(spans_, std::pair(cell.y, cell.x), {},
                                               [](const Span& each) { return std::pair(each.y, each.last); });
    return span != spans_.end() && span->y == cell.y && span->first <= cell.x ? span - spans_.begin() : -1;
  }

  [[nodiscard]] Cell headingFrom(Cell corner, Cell heading) const {
    if (spanAt(cellRightOf(corner, heading)) < 0) return turnedRight(heading);
    return spanAt(cellRightOf(corner, turnedLeft(heading))) < 0 ? heading : turnedLeft(heading);
  }

  [[nodiscard]] double roundingAt(Cell corner) const {
    const bool inside = corner.x >= roundIn_.low.x && corner.y >= roundIn_.low.y &&
                        corner.x <= roundIn_.high.x && corner.y <= roundIn_.high.y;
    return inside ? kRounding : 0;
  }

  void traceLoop(Cell start) {
    data_ += 'M' + pointText(pointOf(start) + pointOf(kUp) * roundingAt(start));
    Cell corner = start;
    Cell heading = kUp;
    double run = -roundingAt(start);
    do {
      if (heading == kUp) traced_[spanAt(cellRightOf(corner, heading))] = true;
      corner = corner + heading;
      ++run;
      const Cell next = headingFrom(corner, heading);
      if (next == heading) continue;
      const double cut = next == turnedRight(heading) ? roundingAt(corner) : 0;
      data_ += (heading.x != 0 ? 'h' : 'v') + numberText((run - cut) * (heading.x + heading.y));
      if (cut > 0) {
        data_ += fmt::format("q{} {}", pointText(pointOf(heading) * cut),
                             pointText(pointOf(heading + next) * cut));
      }
      run = -cut;
      heading = next;
    } while (corner != start || heading != kUp);
    data_ += 'z';
  }

  std::span<const Span> spans_;
  Box roundIn_;
  std::vector<bool> traced_;
  std::string data_;
};

}  // namespace

std::string outlineOf(std::span<const Span> spans, Box roundIn) {
  return Tracer(spans, roundIn).run();
}

}  // namespace pincer::svg
