#version 330 core

in vec3 position;
in vec3 normal;
in vec4 colour;
// For each instance: the rows of its matrix, and its cell's colour with that colour's strength.
in vec4 row0;
in vec4 row1;
in vec4 row2;
in vec4 tint;
out vec3 shade;

uniform mat4 viewProjectionMatrix;

#pragma include air.glsl
#pragma include light.glsl

void main() {
    vec4 local = vec4(position, 1.0);
    vec3 point = vec3(dot(row0, local), dot(row1, local), dot(row2, local));
    // Dividing by the squared scales makes the matrix right for normals.
    vec3 scaled = normal / (row0.xyz * row0.xyz + row1.xyz * row1.xyz + row2.xyz * row2.xyz + 1e-12);
    vec3 facing = normalize(vec3(dot(row0.xyz, scaled), dot(row1.xyz, scaled), dot(row2.xyz, scaled)));
    // Alpha is set in a model that can be seen from behind.
    facing *= colour.a > 0.5 && dot(facing, eye - point) < 0.0 ? -1.0 : 1.0;
    shade = hazed(mix(colour.rgb, tint.rgb, tint.a) * lightOn(facing), point);
    gl_Position = viewProjectionMatrix * vec4(point, 1.0);
}
