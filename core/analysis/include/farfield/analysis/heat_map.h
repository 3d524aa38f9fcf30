#pragma once

#include "farfield/world/space.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace farfield {

using Colour = std::array<std::uint8_t, 3>;

/// A figure for each place of a world. Places are boxes, which need not be of one size.
struct HeatMap {
    /// Of bytes more is worse, and of speeds less.
    enum class Unit : std::uint8_t { bytes, metresPerSecond };

    /// How x, y and z are divided. An axis that no grid uses has one flat division.
    std::array<std::vector<double>, 3> edges;
    /// By y, then z, then x. NaN outside the grids.
    std::vector<double> values;
    Unit unit = Unit::bytes;
    /// A place above it is over budget.
    std::optional<double> limit;

    std::size_t count(int axis) const { return edges[axis].size() - 1; }
    std::size_t index(std::size_t x, std::size_t y, std::size_t z) const { return (y * count(2) + z) * count(0) + x; }
    Bounds bounds() const;
    Bounds boundsOf(std::size_t place) const;
    /// The nearest division or place, for what lies outside.
    std::size_t divisionAt(int axis, double position) const;
    std::size_t placeAt(const Vec3& point) const {
        return index(divisionAt(0, point.x), divisionAt(1, point.y), divisionAt(2, point.z));
    }
    /// The axis that runs up a picture of it: z, or y for a world that stands upright.
    int upward() const { return edges[2].front() < edges[2].back() ? 2 : 1; }
    bool isWorse(double value, double than) const { return unit == Unit::bytes ? value > than : value < than; }

    /// Of the places behind a point in a picture of it, the worst.
    std::optional<std::size_t> worstBehind(const Vec3& point) const;
    /// As a picture, the lowest row first. Each pixel has the worst value that it touches.
    std::vector<double> flattened(int columns, int rows) const;
};

/// From a map's best value, in blue, to its worst, in red.
class HeatScale {
public:
    explicit HeatScale(const HeatMap& map);

    /// The value that lies this share of the way from the best to the worst.
    double valueAt(double share) const;
    Colour colourOf(double value) const;
    std::string spell(double value) const;

    bool hasOverBudget() const { return limit_ && worst_ > *limit_; }

    static constexpr Colour overBudget{255, 60, 235};

private:
    /// Speeds span orders of magnitude, so their scale is logarithmic.
    double stretched(double value) const { return isSpeed_ ? std::log1p(value) : value; }

    bool isSpeed_;
    std::optional<double> limit_;
    double best_ = 0;
    double worst_ = 0;
};

/// To three digits.
double roundedSpeed(double metresPerSecond);

} // namespace farfield
