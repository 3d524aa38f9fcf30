#version 330 core

in vec3 position;
// Pixels to the right of the position and below it, then the place in the atlas.
in vec4 placement;
out vec2 inAtlas;

uniform mat4 viewProjectionMatrix;
uniform mat4 viewportMatrix;

void main() {
    vec4 anchor = viewProjectionMatrix * vec4(position, 1.0);
    vec2 halfSize = vec2(viewportMatrix[0][0], viewportMatrix[1][1]);
    // Whole pixels keep text sharp.
    vec2 pixel = floor((anchor.xy / anchor.w + 1.0) * halfSize + 0.5) + vec2(placement.x, -placement.y);
    inAtlas = placement.zw;
    gl_Position = vec4(pixel / halfSize - 1.0, anchor.w > 0.0 ? 0.0 : 2.0, 1.0);
}
