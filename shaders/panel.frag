#version 300 es
precision highp float;

uniform sampler2D atlas;  // Coverage alone.

in vec2 atlasPlace;
in vec4 vertexTint;

out vec4 colour;

void main() {
  colour = vec4(vertexTint.rgb, 1.0) * vertexTint.a * texture(atlas, atlasPlace).r;
}
