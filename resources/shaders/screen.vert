#version 330 core

in vec4 placement;
in vec4 colour;
out vec2 place;
out vec4 shade;

void main() {
    place = placement.zw;
    shade = colour;
    gl_Position = vec4(placement.xy, 0.0, 1.0);
}
