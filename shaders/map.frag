#version 300 es
// The ground, straight from a texture of cells. Edges are worked out per pixel.
precision highp float;
precision highp int;

uniform highp usampler2D ground;  // Low four bits: the kind, as in src/grid/map.hpp. High four: heat.
uniform vec2 canvas;
uniform vec2 origin;
uniform float cellPixels;
uniform float density;
uniform vec4 backdropColour;
uniform vec4 floorColour;
uniform vec4 gridColour;
uniform vec4 wallColour;
uniform vec4 slowColour;
uniform vec4 waterColour;
uniform vec4 brushColour;
uniform vec4 coolColour;
uniform vec4 warmColour;
uniform vec4 hotColour;

out vec4 colour;

const uint WATER = 10u;
const uint BRUSH = 11u;

float coverage(float pixelsOutside) {
  return clamp(0.5 - pixelsOutside, 0.0, 1.0);
}

uint texelAt(ivec2 cell) {
  return texelFetch(ground, clamp(cell, ivec2(0), textureSize(ground, 0) - 1), 0).r;
}

uint groundAt(ivec2 cell) {
  return texelAt(cell) & 15u;
}

// The floor at level 0, and the three colours of heat at 5, 10 and 15.
vec3 heated(uint level) {
  vec3 parts = clamp(float(level) / 5.0 - vec3(0.0, 1.0, 2.0), 0.0, 1.0);
  return mix(mix(mix(floorColour.rgb, coolColour.rgb, parts.x), warmColour.rgb, parts.y), hotColour.rgb, parts.z);
}

// How much of the pixel the cell covers once the corners that stick out from its kind are rounded.
float rounded(ivec2 cell, vec2 within, uint kind) {
  ivec2 side = ivec2(step(0.5, within)) * 2 - 1;
  if (groundAt(cell + ivec2(side.x, 0)) == kind || groundAt(cell + ivec2(0, side.y)) == kind) return 1.0;
  const float radius = 0.16;
  vec2 past = max(abs(within - 0.5) - (0.5 - radius), 0.0);
  return min(past.x, past.y) == 0.0 ? 1.0 : coverage((length(past) - radius) * cellPixels);
}

// Water has ripples and brush has leaves, so that both read without colour too.
float ripples(vec2 point) {
  float fromCrest = abs(fract(point.y * 2.0 + 0.09 * sin(point.x * 12.566)) - 0.5) * 0.5 * cellPixels;
  float dash = step(fract(point.x + 0.5 * floor(point.y * 2.0) + 0.05), 0.6);
  return dash * coverage(fromCrest - 0.55 * density);
}

float leaves(vec2 point) {
  vec2 tufts = point * 3.0;
  tufts.x += 0.5 * floor(tufts.y);
  return coverage((length(fract(tufts) - 0.5) - 0.3) / 3.0 * cellPixels);
}

vec3 cellColour(vec2 pixel) {
  vec2 point = pixel / cellPixels;
  ivec2 cell = ivec2(floor(point));
  vec2 within = fract(point);
  uint texel = texelAt(cell);
  uint kind = texel & 15u;
  float detail = smoothstep(4.0, 12.0, cellPixels / density);

  vec3 shade = heated(texel >> 4);
  float cover = rounded(cell, within, kind);
  float fine = smoothstep(8.0, 16.0, cellPixels / density);
  if (kind == WATER) {
    vec3 crest = mix(waterColour.rgb, vec3(1.0), 0.12 + 0.55 * floorColour.g * floorColour.g);
    shade = mix(shade, mix(waterColour.rgb, crest, fine * ripples(point)), cover);
  } else if (kind == BRUSH) {
    shade = mix(shade, brushColour.rgb, mix(0.65, 0.45 + 0.45 * leaves(point), fine) * cover);
  } else if (kind > 1u) {
    // Slower ground has a deeper tint and closer stripes, so it reads without colour too.
    float stripes = float(kind + 1u);
    float fromStripe = abs(fract((point.x + point.y) * stripes) - 0.5) / stripes * cellPixels * 0.7071;
    float room = smoothstep(3.0, 7.0, cellPixels / stripes / density);
    float ink = 0.16 + 0.04 * float(kind) + 0.3 * room * coverage(fromStripe - 0.55 * density);
    shade = mix(shade, slowColour.rgb, ink * cover);
  }
  vec2 intoCell = within * cellPixels;
  float line = max(1.0, floor(density));
  if (min(intoCell.x, intoCell.y) < line) shade = mix(shade, gridColour.rgb, gridColour.a * detail);
  if (kind == 0u) shade = mix(shade, wallColour.rgb, mix(1.0, cover, detail));
  return shade;
}

void main() {
  vec2 pixel = vec2(gl_FragCoord.x, canvas.y - gl_FragCoord.y) - origin;
  vec2 halfMap = vec2(textureSize(ground, 0)) * cellPixels * 0.5;
  vec2 beyond = abs(pixel - halfMap) - halfMap;
  float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0);

  float shadow = 0.07 * (1.0 - smoothstep(0.0, 14.0 * density, outside)) + 0.22 * coverage(outside - floor(density + 0.5));
  vec3 shade = mix(backdropColour.rgb, wallColour.rgb, shadow);
  // Cells smaller than a few pixels would shimmer from one sample each. A loop spares software renderers,
  // which run both sides of every branch.
  int samples = outside >= 0.5 ? 0 : cellPixels < 3.0 ? 4 : 1;
  vec2 offset = samples == 4 ? vec2(0.125, 0.375) : vec2(0.0);
  vec3 sum = vec3(0.0);
  for (int taken = 0; taken < samples; ++taken) {
    sum += cellColour(pixel + offset);
    offset = vec2(-offset.y, offset.x);
  }
  shade = mix(shade, sum / float(max(samples, 1)), coverage(outside));
  colour = vec4(shade, 1.0);
}
