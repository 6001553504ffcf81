#version 300 es
// Units, paths and overlays, each from its signed distance, so edges are smooth at any zoom.
precision highp float;

in vec2 pixel;
flat in vec4 shapeEnds;
flat in vec4 shapeSizes;  // Kind, radius, outline, inner radius.
flat in vec4 shapeFill;
flat in vec4 shapeStroke;

out vec4 colour;

const float TURN = 6.2831853;

float toSegment(vec2 from, vec2 to) {
  vec2 along = to - from;
  float part = clamp(dot(pixel - from, along) / max(dot(along, along), 1e-6), 0.0, 1.0);
  return distance(pixel, from + along * part);
}

float toBox(vec2 low, vec2 high) {
  vec2 beyond = max(low - pixel, pixel - high);
  return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0);
}

// Bearings run clockwise from north.
float toSector(vec2 centre, float inner, float outer, float middle, float spread) {
  vec2 offset = pixel - centre;
  float away = length(offset);
  float toRing = inner > 0.0 ? max(away - outer, inner - away) : away - outer;
  if (spread >= TURN / 2.0 - 1e-3) return toRing;
  float turned = abs(mod(atan(offset.x, -offset.y) - middle + TURN / 2.0, TURN) - TURN / 2.0);
  return max(toRing, away * sin(clamp(turned - spread, -TURN / 4.0, TURN / 4.0)) - shapeSizes.z);
}

// The lines run the other way than those of slow ground.
float toHatch(float spacing) {
  return abs(mod(pixel.x - pixel.y, spacing) - spacing / 2.0) * 0.7071 - spacing * 0.07;
}

void main() {
  int kind = int(shapeSizes.x);
  float radius = shapeSizes.y;
  vec2 offset = abs(pixel - shapeEnds.xy);
  float outside = kind == 0   ? toSegment(shapeEnds.xy, shapeEnds.zw) - radius
                  : kind == 1 ? toBox(shapeEnds.xy, shapeEnds.zw) - radius
                  : kind == 2 ? toSector(shapeEnds.xy, shapeSizes.w, radius, shapeEnds.z, shapeEnds.w)
                  : kind == 3 ? (offset.x + offset.y - radius) * 0.7071
                              : max(toBox(shapeEnds.xy, shapeEnds.zw), toHatch(shapeSizes.w));
  float whole = clamp(0.5 - outside, 0.0, 1.0);
  float inside = clamp(0.5 - outside - shapeSizes.z, 0.0, 1.0);
  colour = vec4(shapeFill.rgb, 1.0) * shapeFill.a * inside + vec4(shapeStroke.rgb, 1.0) * shapeStroke.a * (whole - inside);
}
