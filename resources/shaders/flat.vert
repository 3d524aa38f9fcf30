#version 330 core

in vec3 position;
in vec4 colour;
out vec3 shade;

uniform mat4 viewProjectionMatrix;

#pragma include air.glsl

void main() {
    shade = hazed(colour.rgb, position);
    gl_Position = viewProjectionMatrix * vec4(position, 1.0);
}
