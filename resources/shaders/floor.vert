#version 330 core

in vec3 position;
in vec4 colour;
out vec3 shade;

uniform mat4 viewProjectionMatrix;

void main() {
    shade = colour.rgb;
    gl_Position = viewProjectionMatrix * vec4(position, 1.0);
    // Behind everything else, so that it hides no object that lies lower.
    gl_Position.z = gl_Position.w * 0.999998;
}
