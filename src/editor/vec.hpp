#pragma once

#include "grid/map.hpp"

namespace pincer::editor {

/// A point in pixels, or on the map, where cell x,y covers the square from x,y to x+1,y+1.
struct Vec {
  float x = 0;
  float y = 0;

  Vec operator+(Vec other) const { return {x + other.x, y + other.y}; }
  Vec operator-(Vec other) const { return {x - other.x, y - other.y}; }
  Vec operator*(float factor) const { return {x * factor, y * factor}; }
  bool operator==(const Vec&) const = default;
};

inline Vec cornerOf(Cell cell) {
  return {static_cast<float>(cell.x), static_cast<float>(cell.y)};
}

inline Vec centreOf(Cell cell) {
  return cornerOf(cell) + Vec{0.5F, 0.5F};
}

inline Vec between(Vec from, Vec to, float part) {
  return from + (to - from) * part;
}

}  // namespace pincer::editor
