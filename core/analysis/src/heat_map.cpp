#include "farfield/analysis/heat_map.h"

#include <algorithm>

namespace farfield {

Bounds HeatMap::bounds() const {
    return {{edges[0].front(), edges[1].front(), edges[2].front()},
            {edges[0].back(), edges[1].back(), edges[2].back()}};
}

Bounds HeatMap::boundsOf(std::size_t box) const {
    const std::size_t x = box % count(0);
    const std::size_t z = box / count(0) % count(2);
    const std::size_t y = box / count(0) / count(2);
    return {{edges[0][x], edges[1][y], edges[2][z]}, {edges[0][x + 1], edges[1][y + 1], edges[2][z + 1]}};
}

std::size_t HeatMap::intervalAt(int axis, double position) const {
    return std::upper_bound(edges[axis].begin() + 1, edges[axis].end() - 1, position) - edges[axis].begin() - 1;
}

std::optional<std::size_t> HeatMap::worstBoxAt(const Vec3& point) const {
    std::array<std::size_t, 3> at{};
    for (const int axis : {0, verticalAxis()}) {
        if (!(point[axis] >= edges[axis].front() && point[axis] < edges[axis].back())) {
            return std::nullopt;
        }
        at[axis] = intervalAt(axis, point[axis]);
    }
    std::optional<std::size_t> worst;
    for (const int depth = 3 - verticalAxis(); at[depth] < count(depth); ++at[depth]) {
        const std::size_t box = index(at[0], at[1], at[2]);
        worst = !std::isnan(values[box]) && (!worst || isWorse(values[box], values[*worst])) ? box : worst;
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
        for (std::size_t box = 0; box < count(axis); ++box) {
            const int first = std::min(pixelAt(box), pixels - 1);
            spans.emplace_back(first, std::clamp(pixelAt(box + 1), first + 1, pixels));
        }
        return spans;
    };
    const std::vector<std::pair<int, int>> across = pixelsOf(0, columns);
    const std::vector<std::pair<int, int>> up = pixelsOf(verticalAxis(), rows);
    std::vector<double> picture(static_cast<std::size_t>(columns) * rows, NAN);
    for (std::size_t line = 0; line < count(1) * count(2); ++line) {
        const auto [firstRow, endRow] = up[verticalAxis() == 2 ? line % count(2) : line / count(2)];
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

} // namespace farfield
