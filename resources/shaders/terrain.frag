#version 330 core

in vec2 inCell;
in vec2 inPicture;
out vec4 colour;

uniform sampler2D picture;
uniform vec3 tint;
// How strongly the tint shows on the ground and in its outline, how far all fades into the backdrop, and how much more
// it does so in stripes.
uniform vec4 strength;

const vec3 backdrop = vec3(0.078, 0.094, 0.122);

void main() {
    vec3 ground = texture(picture, inPicture).rgb;
    float brightness = dot(ground, vec3(0.45, 0.88, 0.17));
    vec2 pixelsToEdge = min(inCell, 1.0 - inCell) / fwidth(inCell);
    float outline = clamp(1.1 - min(pixelsToEdge.x, pixelsToEdge.y), 0.0, 1.0);
    float fade = strength.z + strength.w * step(0.5, fract((gl_FragCoord.x + gl_FragCoord.y) / 8.0));
    colour = vec4(mix(mix(mix(ground, tint * brightness, strength.x), backdrop, fade), tint, outline * strength.y), 1.0);
}
