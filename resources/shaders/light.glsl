// A warm sun from where the terrain's pictures have it, and a cool sky.
vec3 lightOn(vec3 normal) {
    const vec3 towardsSun = vec3(-0.52, 0.78, -0.35);
    vec3 sky = mix(vec3(0.40, 0.39, 0.40), vec3(0.58, 0.62, 0.70), 0.5 + 0.5 * normal.y);
    return sky + vec3(0.58, 0.53, 0.42) * max(dot(normal, towardsSun), 0.0);
}
