#version 330 core

out vec4 colour;

#pragma include ground.glsl

void main() {
    colour = finished(texture(picture, inBlockAndPicture.zw).rgb);
}
