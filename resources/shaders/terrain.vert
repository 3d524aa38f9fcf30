#version 330 core

in vec3 position;
in vec2 cells;
// In a merged mesh: the quad's tint, and in alpha the n + 1 of its span 2^n. Otherwise 0.
in vec4 colour;
out vec4 inBlockAndPicture;
out vec4 haze;
out vec2 inGrain;
// The tint, and the blocks to a unit of `cells`.
flat out vec4 block;

uniform mat4 viewProjectionMatrix;
uniform vec3 corner;
uniform vec3 tint;
// The mesh's width and depth, and the picture's side in pixels.
uniform vec3 extent;
// Where the corner is in the grain's picture, and one over the metres that the picture covers.
uniform vec3 grain;

#pragma include air.glsl

void main() {
    // The outer pixels are centred on the mesh's edges, which neighbours share.
    inBlockAndPicture = vec4(cells, (position.xz / extent.xy * (extent.z - 1.0) + 0.5) / extent.z);
    block = colour.a > 0.0 ? vec4(colour.rgb, exp2(1.0 - round(colour.a * 255.0))) : vec4(tint, 1.0);
    inGrain = grain.xy + position.xz * grain.z;
    haze = hazeAt(corner + position);
    gl_Position = viewProjectionMatrix * vec4(corner + position, 1.0);
}
