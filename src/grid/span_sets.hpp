// Sets of cells as runs in rows. They take room in proportion to their outline, however large the map is.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "grid/map.hpp"

namespace pincer {

/// Top to bottom and left to right, without overlaps.
using Spans = std::vector<Span>;

Spans spansOf(Box box);
/// Empty if they are.
Box boundsOf(std::span<const Span> spans);

Spans intersection(const Spans& one, const Spans& other);
Spans difference(const Spans& kept, const Spans& removed);

/// The cells of the box whose squared distance to one of `spans` is at most `squared`. These run from top to
/// bottom, and may overlap.
Spans dilated(std::span<const Span> spans, std::int64_t squared, Box within);

}  // namespace pincer
