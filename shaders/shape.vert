#version 300 es
// One quad for each shape, in pixels. src/app/render/shape_layer.hpp describes the fields.
layout(location = 0) in vec4 ends;
layout(location = 1) in vec4 sizes;
layout(location = 2) in vec4 fill;
layout(location = 3) in vec4 stroke;

uniform vec2 canvas;

out vec2 pixel;
flat out vec4 shapeEnds;
flat out vec4 shapeSizes;
flat out vec4 shapeFill;
flat out vec4 shapeStroke;

const float SECTOR = 2.0;

void main() {
  vec2 far = sizes.x == SECTOR ? ends.xy : ends.zw;
  float reach = sizes.y + 2.0;
  vec2 low = max(min(ends.xy, far) - reach, 0.0);
  vec2 high = max(min(max(ends.xy, far) + reach, canvas), low);
  pixel = mix(low, high, vec2(gl_VertexID & 1, gl_VertexID >> 1));
  shapeEnds = ends;
  shapeSizes = sizes;
  shapeFill = fill;
  shapeStroke = stroke;
  gl_Position = vec4((pixel / canvas * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
