#include "live/pursuit/situation.hpp"

#include <algorithm>
#include <limits>

namespace pincer::live::chase {

Cell Refuge::nearest(const Graph& graph, Cell from) const {
  Cell best{spans_[0].first, spans_[0].y};
  int least = std::numeric_limits<int>::max();
  for (const Span& span : spans_) {
    const auto weigh = [&](int x, int step) {
      while (span.first <= x && x <= span.last && !graph.passable(graph.vertexOf({x, span.y}))) {
        x += step;
      }
      const int squared = squaredDistance({x, span.y}, from);
      if (x < span.first || x > span.last || squared >= least) return;
      least = squared;
      best = {x, span.y};
    };
    weigh(std::clamp(from.x, span.first, span.last), -1);
    weigh(std::clamp(from.x, span.first, span.last), 1);
  }
  return best;
}

void Situation::tell(Event::Kind kind, std::string_view phrase, Vertex vertex, int number) const {
  tell({.kind = kind,
        .phrase = phrase,
        .other = prey == unit ? kNobody : prey,
        .cell = graph.cellOf(vertex == kNowhere ? here() : vertex),
        .number = number});
}

void Situation::tell(Event event) const {
  event.unit = unit;
  event.line = line;
  turn.tell(event);
}

}  // namespace pincer::live::chase
