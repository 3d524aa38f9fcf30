#include "farfield/terrain/picture.h"

#include "ramp.h"

namespace farfield {
namespace {

/// Linear red, green and blue.
using Colour = Vec3;

constexpr Colour srgb(int red, int green, int blue) {
    const auto linear = [](int value) { return value * value / (255.0 * 255.0); };
    return {linear(red), linear(green), linear(blue)};
}

constexpr Colour shallows = srgb(84, 158, 172);
constexpr Colour deepWater = srgb(30, 78, 122);
constexpr Colour sand = srgb(200, 188, 146);
constexpr Colour meadow = srgb(108, 140, 74);
constexpr Colour forest = srgb(66, 102, 62);
constexpr Colour pasture = srgb(146, 140, 100);
constexpr Colour rock = srgb(134, 124, 116);
constexpr Colour snow = srgb(222, 226, 234);
constexpr Colour sunlight{1.2, 1.1, 0.92};
constexpr Colour skylight{0.27, 0.32, 0.42};
constexpr Vec3 towardsSun{-0.79, 0.58, -0.2};

Colour mix(const Colour& a, const Colour& b, double share) {
    return a + (b - a) * share;
}

/// `altitude` runs from 0 to 1, and `hollow` from -1 on a crest to 1 in a gully.
Colour groundColour(double altitude, double steepness, double hollow) {
    Colour colour = mix(meadow, forest, ramp(0.06, 0.24, altitude + 0.5 * steepness + 0.08 * hollow));
    colour = mix(colour, pasture, ramp(0.32, 0.55, altitude - 0.1 * hollow));
    colour = mix(colour, rock, std::max(ramp(0.5, 0.68, altitude - 0.08 * hollow), ramp(0.2, 0.36, steepness)));
    return mix(colour, snow, ramp(0.72, 0.82, altitude + 0.08 * hollow - 0.12 * steepness + 0.02));
}

Colour shade(const Samples& samples, int column, int row, const HeightRange& range) {
    const double height = samples.at(column, row);
    const bool hasWater = range.min <= 0 && range.max > range.min;
    if (hasWater && height <= 0) {
        return mix(shallows, deepWater, range.min < 0 ? ramp(0, 0.6, std::sqrt(height / range.min)) : 0.6);
    }
    const double floor = hasWater ? 0 : range.min;
    const double altitude = range.max > floor ? (height - floor) / (range.max - floor) : 0;
    const Vec3 normal = samples.normal(column, row);
    const double bend =
        (samples.at(column - 1, row) + samples.at(column + 1, row) - 2 * height) / samples.lattice.stepX() +
        (samples.at(column, row - 1) + samples.at(column, row + 1) - 2 * height) / samples.lattice.stepZ();
    const double hollow = std::clamp(bend * 1.5, -1.0, 1.0);

    Colour colour = groundColour(altitude, 1 - normal.y, hollow);
    if (hasWater) {
        colour = mix(sand, colour, ramp(0.0005, 0.004, altitude));
    }
    const double sun = std::max(0.0, dot(normal, towardsSun));
    const Colour light = sunlight * sun + skylight * ((0.5 + 0.5 * normal.y) * (1 - 0.25 * hollow));
    return {colour.x * light.x, colour.y * light.y, colour.z * light.z};
}

} // namespace

Picture paintTerrain(const Samples& samples, const HeightRange& range) {
    Picture picture{samples.lattice.quads + 1};
    picture.pixels.reserve(static_cast<std::size_t>(picture.side) * picture.side * 4);
    const auto encode = [](double linear) {
        return static_cast<std::uint8_t>(std::sqrt(std::clamp(linear, 0.0, 1.0)) * 255);
    };
    for (int row = 0; row < picture.side; ++row) {
        for (int column = 0; column < picture.side; ++column) {
            const Colour colour = shade(samples, column, row, range);
            picture.pixels.insert(picture.pixels.end(), {encode(colour.x), encode(colour.y), encode(colour.z), 255});
        }
    }
    return picture;
}

} // namespace farfield
