#version 330 core

in vec3 position;
out vec3 ray;

uniform mat4 viewProjectionMatrix;
uniform vec3 eye;

void main() {
    ray = position - eye;
    gl_Position = viewProjectionMatrix * vec4(position, 1.0);
    // Behind everything else.
    gl_Position.z = gl_Position.w * 0.9999995;
}
