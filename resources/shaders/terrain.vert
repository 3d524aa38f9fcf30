#version 330 core

in vec3 position;
out vec2 inCell;
out vec2 inPicture;

uniform mat4 viewProjectionMatrix;
uniform vec3 corner;
// The cell's width and depth, and the picture's side in pixels.
uniform vec3 extent;

void main() {
    inCell = position.xz / extent.xy;
    // The outer pixels are centred on the cell's edges, which neighbours share.
    inPicture = (inCell * (extent.z - 1.0) + 0.5) / extent.z;
    gl_Position = viewProjectionMatrix * vec4(corner + position, 1.0);
}
