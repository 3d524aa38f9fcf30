#version 330 core

in vec2 inCell;
in vec2 inPicture;
out vec4 colour;

uniform sampler2D picture;
uniform vec3 lodColour;
// How strongly the LOD's colour tints the ground, and its outline.
uniform vec2 strength;

void main() {
    vec3 ground = texture(picture, inPicture).rgb;
    float brightness = dot(ground, vec3(0.45, 0.88, 0.17));
    vec2 pixelsToEdge = min(inCell, 1.0 - inCell) / fwidth(inCell);
    float outline = clamp(1.1 - min(pixelsToEdge.x, pixelsToEdge.y), 0.0, 1.0);
    colour = vec4(mix(mix(ground, lodColour * brightness, strength.x), lodColour, outline * strength.y), 1.0);
}
