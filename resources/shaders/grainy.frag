#version 330 core

in vec2 inGrain;
out vec4 colour;

// Red is the light on small bumps, and green is patches of other growth. Both are 0.5 on average.
uniform sampler2D grainPicture;

#pragma include ground.glsl

// At eye level one pixel of the picture covers hundreds on the screen, and would be a blur without this.
void main() {
    vec3 ground = texture(picture, inBlockAndPicture.zw).rgb;
    vec2 grain = texture(grainPicture, inGrain).rg * 0.8 + texture(grainPicture, inGrain * 64.0).rg * 0.9 - 0.85;
    // Water and snow are smooth.
    float isLand = clamp(min(1.0 - 8.0 * (ground.b - ground.g), 2.6 - 3.2 * ground.b), 0.2, 1.0);
    colour = finished(ground * (1.0 + isLand * (0.55 * grain.r + vec3(0.5, 0.32, 0.2) * grain.g)));
}
