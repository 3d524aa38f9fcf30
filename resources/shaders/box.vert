#version 330 core

// Only three faces of a box can be seen, so only those exist, and they are mirrored towards the eye.
in vec3 position;
in vec3 normal;
// For each instance: the rows of the matrix for a cube from -1 to 1, and its colour.
in vec4 row0;
in vec4 row1;
in vec4 row2;
in vec4 tint;
flat out vec3 shade;

uniform mat4 viewProjectionMatrix;

#pragma include air.glsl
#pragma include light.glsl

void main() {
    mat3 axes = transpose(mat3(row0.xyz, row1.xyz, row2.xyz));
    vec3 centre = vec3(row0.w, row1.w, row2.w);
    vec3 sides = step(0.0, (eye - centre) * axes) * 2.0 - 1.0;
    shade = hazed(tint.rgb * lightOn(normalize(axes * (normal * sides))), centre);
    gl_Position = viewProjectionMatrix * vec4(centre + axes * (position * sides), 1.0);
}
