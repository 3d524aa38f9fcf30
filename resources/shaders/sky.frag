#version 330 core

in vec3 ray;
out vec4 colour;

#pragma include air.glsl

void main() {
    colour = vec4(skyColour(normalize(ray)), 1.0);
}
