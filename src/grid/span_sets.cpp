#include "grid/span_sets.hpp"

#include <algorithm>
#include <utility>

#include "base/rational.hpp"

namespace pincer {
namespace {

/// Sorts the spans of one row, from index `first` on, and joins those that touch.
void joinRow(Spans& spans, std::size_t first) {
  if (spans.size() <= first + 1) return;
  std::ranges::sort(std::span(spans).subspan(first), {}, &Span::first);
  std::size_t last = first;
  for (std::size_t at = first + 1; at < spans.size(); ++at) {
    if (spans[at].first > spans[last].last + 1) spans[++last] = spans[at];
    spans[last].last = std::max(spans[last].last, spans[at].last);
  }
  spans.resize(last + 1);
}

bool endsBefore(const Span& span, int y, int x) {
  return std::pair(span.y, span.last) < std::pair(y, x);
}

}  // namespace

Spans spansOf(Box box) {
  Spans spans;
  spans.reserve(std::max(0, box.high.y - box.low.y + 1));
  for (int y = box.low.y; y <= box.high.y; ++y) spans.push_back({y, box.low.x, box.high.x});
  return spans;
}

Box boundsOf(std::span<const Span> spans) {
  if (spans.empty()) return {};
  return {{std::ranges::min(spans, {}, &Span::first).first, spans.front().y},
          {std::ranges::max(spans, {}, &Span::last).last, spans.back().y}};
}

Spans intersection(const Spans& one, const Spans& other) {
  Spans common;
  common.reserve(std::min(one.size(), other.size()));
  for (auto a = one.begin(), b = other.begin(); a != one.end() && b != other.end();) {
    const Span both{a->y, std::max(a->first, b->first), std::min(a->last, b->last)};
    if (a->y == b->y && both.first <= both.last) common.push_back(both);
    ++(endsBefore(*a, b->y, b->last) ? a : b);
  }
  return common;
}

Spans difference(const Spans& kept, const Spans& removed) {
  Spans left;
  left.reserve(kept.size() + removed.size());
  auto next = removed.begin();
  for (Span span : kept) {
    while (next != removed.end() && endsBefore(*next, span.y, span.first)) ++next;
    for (auto gap = next; gap != removed.end() && gap->y == span.y && gap->first <= span.last; ++gap) {
      if (gap->first > span.first) left.push_back({span.y, span.first, gap->first - 1});
      span.first = gap->last + 1;
    }
    if (span.first <= span.last) left.push_back(span);
  }
  return left;
}

Spans dilated(std::span<const Span> spans, std::int64_t squared, Box within) {
  if (spans.empty()) return {};
  const int top = spans.front().y;
  const int bottom = spans.back().y;
  const int furthest = std::max({0, within.high.y - top, bottom - within.low.y});
  const int reach = static_cast<int>(std::min<std::int64_t>(floorSqrt(squared), furthest));
  std::vector<int> across(reach + 1);
  for (int down = 0; down <= reach; ++down) {
    across[down] = static_cast<int>(floorSqrt(squared - std::int64_t{down} * down));
  }
  Spans cells;
  cells.reserve(std::min(within.high.y - within.low.y, bottom - top + 2 * reach) + 1);
  auto near = spans.begin();
  for (int y = std::max(within.low.y, top - reach); y <= std::min(within.high.y, bottom + reach); ++y) {
    const std::size_t first = cells.size();
    while (near->y < y - reach) ++near;
    for (auto span = near; span != spans.end() && span->y <= y + reach; ++span) {
      const int wide = across[std::abs(span->y - y)];
      const Span run{y, std::max(within.low.x, span->first - wide),
                     std::min(within.high.x, span->last + wide)};
      if (run.first > run.last) continue;
      if (cells.size() > first && run.first <= cells.back().last && run.last >= cells.back().first) {
        cells.back() = {y, std::min(run.first, cells.back().first), std::max(run.last, cells.back().last)};
      } else {
        cells.push_back(run);
      }
    }
    joinRow(cells, first);
  }
  return cells;
}

}  // namespace pincer
