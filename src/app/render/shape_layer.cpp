#include "app/render/shape_layer.hpp"

#include <cstddef>
#include <numbers>

#include "shaders.hpp"

namespace pincer::app {

ShapeLayer::ShapeLayer() : program_(shaders::kShapeVert, shaders::kShapeFrag) {
  glGenVertexArrays(1, &vertexArray_);
  glGenBuffers(1, &buffer_);
  glBindVertexArray(vertexArray_);
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  GLuint location = 0;
  for (const std::size_t offset :
       {offsetof(Shape, from), offsetof(Shape, kind), offsetof(Shape, fill), offsetof(Shape, stroke)}) {
    const bool colour = offset >= offsetof(Shape, fill);
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, 4, colour ? GL_UNSIGNED_BYTE : GL_FLOAT, colour ? GL_TRUE : GL_FALSE,
                          sizeof(Shape), bufferOffset(offset));
    glVertexAttribDivisor(location++, 1);
  }
  glBindVertexArray(0);
}

void ShapeLayer::add(Kind kind, Vec from, Vec to, float radius, Paint paint) {
  shapes_.push_back({from, to, static_cast<float>(kind), radius, paint.outline, 0, paint.fill, paint.stroke});
}

void ShapeLayer::box(Vec low, Vec high, float rounding, Paint paint) {
  add(kBox, low + Vec{rounding, rounding}, high - Vec{rounding, rounding}, rounding, paint);
}

void ShapeLayer::hatch(Vec low, Vec high, float spacing, ImU32 colour) {
  add(kHatch, low, high, 0, {colour});
  shapes_.back().innerRadius = spacing;
}

void ShapeLayer::sector(Vec centre, float inner, float outer, Arc arc, Paint paint, float turn) {
  constexpr float kRadians = std::numbers::pi_v<float> / 180;
  const float spread = static_cast<float>(arc.spread()) / 2;
  add(kSector, centre, Vec{turn + static_cast<float>(arc.from) + spread, spread} * kRadians, outer, paint);
  shapes_.back().innerRadius = inner;
}

void ShapeLayer::flush(Vec canvas) {
  program_.use();
  program_.set("canvas", canvas);
  glBindVertexArray(vertexArray_);
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(shapes_.size() * sizeof(Shape)), shapes_.data(),
               GL_STREAM_DRAW);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(shapes_.size()));
  glBindVertexArray(0);
  shapes_.clear();
}

}  // namespace pincer::app
