#include "analysis/heat_overlay.h"

namespace farfield {

std::vector<Overlay::FillRect> heatMapFills(const HeatMap& map) {
    const int up = map.verticalAxis();
    const Bounds whole = map.bounds();
    const auto pixelsAlong = [&](int axis) { // as many as there are cells, if those are few
        double finest = whole.size()[axis];
        for (std::size_t index = 0; index < map.count(axis); ++index) {
            finest = std::min(finest, map.edges[axis][index + 1] - map.edges[axis][index]);
        }
        return static_cast<int>(std::min(std::round(whole.size()[axis] / finest), 96.0));
    };
    const int columns = pixelsAlong(0);
    const int rows = pixelsAlong(up);
    const std::vector<double> values = map.flattened(columns, rows);
    const HeatScale scale(map);
    const auto cornerAt = [&](int column, int row) {
        Vec3 corner = whole.min;
        corner.x = std::lerp(whole.min.x, whole.max.x, 1.0 * column / columns);
        corner[up] = std::lerp(whole.min[up], whole.max[up], 1.0 * row / rows);
        return corner;
    };
    std::vector<Overlay::FillRect> fills;
    for (int pixel = 0; pixel < std::ssize(values); ++pixel) {
        if (!std::isnan(values[pixel])) {
            const auto [row, column] = std::pair{pixel / columns, pixel % columns};
            fills.push_back({{cornerAt(column, row), cornerAt(column + 1, row + 1)},
                             {.colour = withAlpha(toQt(scale.colourOf(values[pixel])), 170).rgba(),
                              .onGround = up == 2 && whole.size().y == 0}});
        }
    }
    return fills;
}

} // namespace farfield
