#include "farfield/terrain/noise.h"

#include "ramp.h"

#include <numbers>

namespace farfield {
namespace {

constexpr double lacunarity = 2.07; // not a whole number, so that the octaves' lattices do not line up
constexpr double deepestWater = 0.02;

std::uint64_t hashBits(std::uint64_t bits) {
    bits = (bits ^ (bits >> 32)) * 0xD6E8FEB86659FD93;
    return (bits ^ (bits >> 32)) * 0xD6E8FEB86659FD93;
}

using Gradient = std::array<double, 2>;

const std::array<Gradient, 32>& gradients() {
    static const std::array<Gradient, 32> table = [] {
        std::array<Gradient, 32> directions{};
        for (std::size_t index = 0; index < directions.size(); ++index) {
            const double angle = (static_cast<double>(index) + 0.5) * std::numbers::pi / 16;
            directions[index] = {std::cos(angle) * std::numbers::sqrt2, std::sin(angle) * std::numbers::sqrt2};
        }
        return directions;
    }();
    return table;
}

/// Where a coordinate falls between two lattice lines.
struct LatticePosition {
    std::uint64_t lower = 0;
    std::uint64_t upper = 0;
    double fraction = 0;
    double weight = 0;
    double weightSlope = 0;

    LatticePosition(double coordinate, std::int64_t period) {
        auto line = static_cast<std::int64_t>(coordinate);
        line -= coordinate < static_cast<double>(line) ? 1 : 0;
        fraction = coordinate - static_cast<double>(line);
        if (period != 0 && (line < 0 || line >= period)) {
            line = (line % period + period) % period;
        }
        lower = static_cast<std::uint64_t>(line);
        upper = period != 0 && line + 1 == period ? 0 : lower + 1;
        weight = fraction * fraction * fraction * (fraction * (fraction * 6 - 15) + 10);
        weightSlope = 30 * fraction * fraction * (fraction - 1) * (fraction - 1);
    }
};

} // namespace

NoiseField::Octave::Octave(const NoiseSettings& settings, double wavelength, std::uint64_t salt)
    : seed_(hashBits(hashBits(static_cast<std::uint64_t>(settings.seed)) + salt)) {
    const std::array periods{settings.periodX, settings.periodZ};
    for (std::size_t axis = 0; axis < 2; ++axis) {
        frequency_[axis] = 1 / wavelength;
        offset_[axis] = static_cast<double>(hashBits(seed_ + axis) >> 54) / 1024;
        if (const std::optional<double>& period = periods[axis]) {
            period_[axis] = std::max<std::int64_t>(1, std::llround(*period / wavelength));
            frequency_[axis] = static_cast<double>(period_[axis]) / *period;
        }
    }
}

NoiseField::Octave::Value NoiseField::Octave::at(double x, double z) const {
    const LatticePosition u(x * frequency_[0] + offset_[0], period_[0]);
    const LatticePosition v(z * frequency_[1] + offset_[1], period_[1]);
    const std::array<Gradient, 32>& table = gradients();
    const auto corner = [&](std::uint64_t column, std::uint64_t row, double east, double north) {
        const Gradient& gradient =
            table[hashBits(seed_ + column * 0x9E3779B97F4A7C15 + row * 0xC2B2AE3D27D4EB4F) >> 59];
        return Value{gradient[0] * east + gradient[1] * north, gradient[0], gradient[1]};
    };
    const auto blend = [](const Value& a, const Value& b, double weight) {
        return Value{a.height + (b.height - a.height) * weight, a.slopeX + (b.slopeX - a.slopeX) * weight,
                     a.slopeZ + (b.slopeZ - a.slopeZ) * weight};
    };
    const auto edge = [&](std::uint64_t row, double north) {
        const Value west = corner(u.lower, row, u.fraction, north);
        const Value east = corner(u.upper, row, u.fraction - 1, north);
        Value value = blend(west, east, u.weight);
        value.slopeX += (east.height - west.height) * u.weightSlope;
        return value;
    };
    const Value south = edge(v.lower, v.fraction);
    const Value north = edge(v.upper, v.fraction - 1);
    Value value = blend(south, north, v.weight);
    value.slopeZ += (north.height - south.height) * v.weightSlope;
    return value;
}

NoiseField::NoiseField(const NoiseSettings& settings) : settings_(settings) {
    std::uint64_t salt = 0;
    const auto setUp = [&](auto& octaves, double wavelength, double ratio) {
        for (Octave& octave : octaves) {
            octave = Octave(settings, wavelength, ++salt);
            wavelength /= ratio;
        }
    };
    setUp(warp_, settings.featureSize * 0.9, 1);
    setUp(lowland_, settings.featureSize * 3, lacunarity);
    setUp(ridges_, settings.featureSize, lacunarity);
}

/// 0 to about 1. Each octave is pushed along the slope so far and fades in valleys, which looks like erosion.
double NoiseField::ridges(double x, double z) const {
    double sum = 0;
    double amplitude = 0.56;
    double pushX = 0;
    double pushZ = 0;
    const double push = settings_.featureSize * 0.05;
    for (const Octave& octave : ridges_) {
        const Octave::Value value = octave.at(x + pushX * push, z + pushZ * push);
        const double crest = std::max(0.0, 1 - 1.25 * std::abs(value.height));
        sum += amplitude * crest * crest;
        pushX -= amplitude * value.slopeX * value.height;
        pushZ -= amplitude * value.slopeZ * value.height;
        amplitude *= 0.44 * std::min(1.0, 0.6 + sum);
    }
    return sum;
}

double NoiseField::heightAt(double x, double z) const {
    // Wrapping first makes both sides of a seam the very same numbers.
    const auto wrap = [](double at, const std::optional<double>& period) {
        return period ? at - std::floor(at / *period) * *period : at;
    };
    x = wrap(x, settings_.periodX);
    z = wrap(z, settings_.periodZ);
    const double warp = settings_.featureSize * 0.16;
    const double east = x + warp_[0].at(x, z).height * warp;
    const double north = z + warp_[1].at(x, z).height * warp;

    double land = 0.2;
    double amplitude = 0.75;
    for (const Octave& octave : lowland_) {
        land += octave.at(east, north).height * amplitude;
        amplitude *= 0.45;
    }
    const double relief = 0.12 + 0.8 * ramp(-0.1, 0.6, land);
    const double height = 0.25 * land - 0.09 + relief * ridges(east, north);
    // Water is nearly flat, and keeps just enough depth to be coloured by it. Peaks ease into the full height.
    const double shaped = height < 0      ? std::max(height * 0.1, -deepestWater)
                          : height < 0.85 ? height
                                          : 0.85 + 0.15 * std::tanh((height - 0.85) / 0.15);
    return shaped * settings_.height;
}

Result<Samples> NoiseField::sample(const Lattice& lattice) const {
    Samples samples(lattice);
    for (int row = -1; row <= lattice.quads + 1; ++row) {
        const double z = lattice.z(row);
        for (int column = -1; column <= lattice.quads + 1; ++column) {
            samples.at(column, row) = static_cast<float>(heightAt(lattice.x(column), z));
        }
    }
    return samples;
}

HeightRange NoiseField::range() const {
    return {-deepestWater * settings_.height, settings_.height};
}

double NoiseField::finestDetail() const {
    return settings_.featureSize / std::pow(lacunarity, ridges_.size());
}

} // namespace farfield
