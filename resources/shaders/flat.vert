#version 330 core

in vec3 position;
in vec4 colour;
out vec3 shade;

uniform mat4 viewProjectionMatrix;

void main() {
    shade = colour.rgb;
    gl_Position = viewProjectionMatrix * vec4(position, 1.0);
}
