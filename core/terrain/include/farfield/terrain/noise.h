#pragma once

#include "farfield/terrain/heightfield.h"

#include <array>
#include <optional>

namespace farfield {

struct NoiseSettings {
    std::int64_t seed = 1;
    double height = 400;
    /// The width of a mountain.
    double featureSize = 2000;
    /// The lengths at which the landscape repeats without a seam.
    std::optional<double> periodX;
    std::optional<double> periodZ;
};

/// Mountain ranges, hills and lakes. Water is whatever lies below 0.
class NoiseField final : public Heightfield {
public:
    explicit NoiseField(const NoiseSettings& settings);

    double heightAt(double x, double z) const;

    Result<Samples> sample(const Lattice& lattice) const override;
    HeightRange range() const override;
    double finestDetail() const override;

private:
    /// One layer of gradient noise.
    class Octave {
    public:
        struct Value {
            double height = 0;
            double slopeX = 0;
            double slopeZ = 0;
        };

        Octave() = default;
        Octave(const NoiseSettings& settings, double wavelength, std::uint64_t salt);
        /// About -1 to 1, with slopes for each wavelength.
        Value at(double x, double z) const;

    private:
        std::array<double, 2> frequency_{};
        std::array<double, 2> offset_{};
        /// Lattice cells in one period; 0 where there is none.
        std::array<std::int64_t, 2> period_{};
        std::uint64_t seed_ = 0;
    };

    double ridges(double x, double z) const;

    NoiseSettings settings_;
    std::array<Octave, 2> warp_;
    std::array<Octave, 5> lowland_;
    std::array<Octave, 7> ridges_;
};

} // namespace farfield
