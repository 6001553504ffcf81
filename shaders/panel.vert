#version 300 es
// Dear ImGui's triangles, in pixels.
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 placeInAtlas;
layout(location = 2) in vec4 tint;

uniform vec2 canvas;

out vec2 atlasPlace;
out vec4 vertexTint;

void main() {
  atlasPlace = placeInAtlas;
  vertexTint = tint;
  gl_Position = vec4((position / canvas * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
