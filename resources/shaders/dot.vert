#version 330 core

in vec3 position;
// Its alpha holds the dot's width in pixels.
in vec4 colour;
flat out vec3 shade;

uniform mat4 viewProjectionMatrix;

#pragma include air.glsl

void main() {
    shade = hazed(colour.rgb, position);
    gl_PointSize = colour.a * 255.0;
    gl_Position = viewProjectionMatrix * vec4(position, 1.0);
}
