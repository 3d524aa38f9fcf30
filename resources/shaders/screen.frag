#version 330 core

// In the atlas; or else minus half a line's width, and the distance from its middle.
in vec2 place;
in vec4 shade;
out vec4 colour;

uniform sampler2D atlas;

void main() {
    colour = place.x >= 0.0 ? texelFetch(atlas, ivec2(place), 0) : shade * clamp(-place.x - abs(place.y), 0.0, 1.0);
}
