#include "scenario/sector.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pincer {
namespace {

/// Scaled by 2^46. Folding into one quadrant makes the eight compass points exact; at other
/// half degrees no cell of the largest map comes as close to the line as the rounding does.
std::int64_t sine(int halfDegrees) {
  const int half = halfDegrees % 360;
  const double value = std::sin(std::min(half, 360 - half) * std::numbers::pi / 360);
  return std::llround(std::ldexp(value, 46)) * (halfDegrees % 720 < 360 ? 1 : -1);
}

std::int64_t cosine(int halfDegrees) {
  return sine(halfDegrees + 180);
}

std::int64_t floorDivide(std::int64_t top, std::int64_t bottom) {
  return top / bottom - (top % bottom < 0 ? 1 : 0);
}

}  // namespace

Sector::Sector(int from, int spread, Cell doubledPoint) : point_(doubledPoint), spread_(spread) {
  if (spread == kTurn) return;
  pastFrom_ = {cosine(from), sine(from)};
  beforeTo_ = {-cosine(from + spread), -sine(from + spread)};
  ahead_ = {pastFrom_.y, -pastFrom_.x};
}

Span Sector::clip(Span span, Side side) const {
  // side.x * (2x - point.x) + side.y * (2y - point.y) >= 0, solved for x.
  const std::int64_t rest = side.y * (2 * span.y - point_.y) - side.x * point_.x;
  if (span.first > span.last) return span;
  if (side.x > 0) {
    span.first =
        static_cast<int>(std::clamp<std::int64_t>(-floorDivide(rest, 2 * side.x), span.first, span.last + 1));
  } else if (side.x < 0) {
    span.last =
        static_cast<int>(std::clamp<std::int64_t>(floorDivide(rest, -2 * side.x), span.first - 1, span.last));
  } else if (rest < 0) {
    span.last = span.first - 1;
  }
  return span;
}

void Sector::clip(Span span, std::vector<Span>& inside) const {
  const auto keep = [&](Span part) {
    if (part.first <= part.last) inside.push_back(part);
  };
  if (spread_ == kTurn) {
    keep(span);
  } else if (spread_ > kTurn / 2) {
    Span one = clip(span, pastFrom_);
    Span other = clip(span, beforeTo_);
    if (other.first < one.first) std::swap(one, other);
    const bool touching = one.first <= one.last && other.first <= other.last &&
                          std::max(one.first, other.first) <= std::min(one.last, other.last) + 1;
    keep(touching ? Span{span.y, std::min(one.first, other.first), std::max(one.last, other.last)} : one);
    if (!touching) keep(other);
  } else {
    const Span wedge = clip(clip(span, pastFrom_), beforeTo_);
    // Two half planes leave a whole line where the arc is a single bearing.
    keep(spread_ == 0 ? clip(wedge, ahead_) : wedge);
  }
}

}  // namespace pincer
