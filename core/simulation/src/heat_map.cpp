#include "farfield/analysis/heat_map.h"

#include "farfield/world/text.h"

#include <algorithm>

namespace farfield {

Bounds HeatMap::bounds() const {
    return {{edges[0].front(), edges[1].front(), edges[2].front()},
            {edges[0].back(), edges[1].back(), edges[2].back()}};
}

Bounds HeatMap::boundsOf(std::size_t place) const {
    const std::size_t x = place % count(0);
    const std::size_t z = place / count(0) % count(2);
    const std::size_t y = place / count(0) / count(2);
    return {{edges[0][x], edges[1][y], edges[2][z]}, {edges[0][x + 1], edges[1][y + 1], edges[2][z + 1]}};
}

std::size_t HeatMap::divisionAt(int axis, double position) const {
    return std::upper_bound(edges[axis].begin() + 1, edges[axis].end() - 1, position) - edges[axis].begin() - 1;
}

std::optional<std::size_t> HeatMap::worstBehind(const Vec3& point) const {
    std::array<std::size_t, 3> at{};
    for (const int axis : {0, upward()}) {
        if (!(point[axis] >= edges[axis].front() && point[axis] < edges[axis].back())) {
            return std::nullopt;
        }
        at[axis] = divisionAt(axis, point[axis]);
    }
    std::optional<std::size_t> worst;
    for (const int depth = 3 - upward(); at[depth] < count(depth); ++at[depth]) {
        const std::size_t place = index(at[0], at[1], at[2]);
        worst = !std::isnan(values[place]) && (!worst || isWorse(values[place], values[*worst])) ? place : worst;
    }
    return worst;
}

std::vector<double> HeatMap::flattened(int columns, int rows) const {
    const auto pixelsOf = [this](int axis, int pixels) {
        const double scale = pixels / (edges[axis].back() - edges[axis].front());
        const auto pixelAt = [&](std::size_t edge) {
            return static_cast<int>(std::lround((edges[axis][edge] - edges[axis].front()) * scale));
        };
        std::vector<std::pair<int, int>> spans;
        for (std::size_t place = 0; place < count(axis); ++place) {
            const int first = std::min(pixelAt(place), pixels - 1);
            spans.emplace_back(first, std::clamp(pixelAt(place + 1), first + 1, pixels));
        }
        return spans;
    };
    const std::vector<std::pair<int, int>> across = pixelsOf(0, columns);
    const std::vector<std::pair<int, int>> up = pixelsOf(upward(), rows);
    std::vector<double> picture(static_cast<std::size_t>(columns) * rows, NAN);
    for (std::size_t line = 0; line < count(1) * count(2); ++line) {
        const auto [firstRow, endRow] = up[upward() == 2 ? line % count(2) : line / count(2)];
        for (int row = firstRow; row < endRow; ++row) {
            for (std::size_t x = 0; x < count(0); ++x) {
                const double value = values[line * count(0) + x];
                for (int column = across[x].first; column < across[x].second; ++column) {
                    double& pixel = picture[static_cast<std::size_t>(row) * columns + column];
                    pixel = std::isnan(pixel) || isWorse(value, pixel) ? value : pixel;
                }
            }
        }
    }
    return picture;
}

HeatScale::HeatScale(const HeatMap& map)
    : isSpeed_(map.unit == HeatMap::Unit::metresPerSecond), limit_(map.limit), best_(NAN), worst_(NAN) {
    for (const double value : map.values) {
        best_ = std::isnan(best_) || map.isWorse(best_, value) ? value : best_;
        worst_ = std::isnan(worst_) || map.isWorse(value, worst_) ? value : worst_;
    }
}

double HeatScale::valueAt(double share) const {
    // Red is the budget, or half the best speed, so that slight differences in a sound world do not look alarming.
    const double last =
        isSpeed_ ? std::min(worst_, best_ / 2) : std::max(limit_ ? std::min(*limit_, 2 * worst_) : worst_, best_);
    const double along = std::lerp(stretched(best_), stretched(last), share);
    return share == 0 ? best_ : share == 1 ? last : isSpeed_ ? std::expm1(along) : along;
}

Colour HeatScale::colourOf(double value) const {
    if (limit_ && value > *limit_) {
        return overBudget;
    }
    constexpr std::array<Colour, 5> stops{
        {{40, 84, 160}, {110, 176, 210}, {246, 236, 160}, {246, 150, 70}, {208, 40, 36}}};
    const double span = stretched(valueAt(1)) - stretched(best_);
    const double along = std::clamp(span != 0  ? (stretched(value) - stretched(best_)) / span
                                    : isSpeed_ ? 1.0
                                               : 0.0,
                                    0.0, 1.0) *
                         4;
    const std::size_t stop = std::min<std::size_t>(static_cast<std::size_t>(along), 3);
    Colour colour{};
    for (std::size_t channel = 0; channel < colour.size(); ++channel) {
        colour[channel] = static_cast<std::uint8_t>(
            std::lerp(stops[stop][channel], stops[stop + 1][channel], along - static_cast<double>(stop)));
    }
    return colour;
}

std::string HeatScale::spell(double value) const {
    return isSpeed_ ? text::number(roundedSpeed(value)) + " m/s" : text::bytes(static_cast<Bytes>(value));
}

double roundedSpeed(double metresPerSecond) {
    const double digits = metresPerSecond > 0 ? 2 - std::floor(std::log10(metresPerSecond)) : 0;
    const double factor = std::pow(10.0, std::abs(digits));
    return digits >= 0 ? std::round(metresPerSecond * factor) / factor : std::round(metresPerSecond / factor) * factor;
}

} // namespace farfield
