#pragma once

#include <vector>

#include "app/render/program.hpp"
#include "scenario/scenario.hpp"

namespace pincer::app {

/// The outline lies inside the shape's edge.
struct Paint {
  ImU32 fill = 0;
  ImU32 stroke = 0;
  float outline = 0;
};

/// Collects shapes, in pixels, and draws them in one call, later ones on top.
class ShapeLayer {
 public:
  ShapeLayer();

  void line(Vec from, Vec to, float radius, Paint paint) { add(kCapsule, from, to, radius, paint); }
  void disc(Vec centre, float radius, Paint paint) { add(kCapsule, centre, centre, radius, paint); }
  void diamond(Vec centre, float radius, Paint paint) { add(kDiamond, centre, centre, radius, paint); }
  void box(Vec low, Vec high, float rounding, Paint paint);
  void hatch(Vec low, Vec high, float spacing, ImU32 colour);
  /// The arc counts from the bearing `turn`.
  void sector(Vec centre, float inner, float outer, Arc arc, Paint paint, float turn = 0);

  /// Draws what was collected, and forgets it.
  void flush(Vec canvas);

 private:
  /// As numbered in shaders/shape.frag.
  enum Kind : std::uint8_t { kCapsule, kBox, kSector, kDiamond, kHatch };

  struct Shape {
    Vec from;
    Vec to;  ///< For a sector: its middle bearing and half its spread, in radians.
    float kind;
    float radius;
    float outline;
    float innerRadius;  ///< For a hatch: the spacing of its lines.
    ImU32 fill;
    ImU32 stroke;
  };

  void add(Kind kind, Vec from, Vec to, float radius, Paint paint);

  Program program_;
  GLuint vertexArray_ = 0;
  GLuint buffer_ = 0;
  std::vector<Shape> shapes_;
};

}  // namespace pincer::app
