#version 330 core

in vec2 inAtlas;
out vec4 colour;

uniform sampler2D atlas;

void main() {
    colour = texelFetch(atlas, ivec2(inAtlas), 0);
}
