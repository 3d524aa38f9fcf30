#include "analysis/heat_washes.h"

namespace farfield {

std::vector<Overlay::Wash> washesOf(const HeatMap& map) {
    const int up = map.upward();
    const Bounds whole = map.bounds();
    const auto pixelsAlong = [&](int axis) { // as many as there are cells, if those are few
        double finest = whole.size()[axis];
        for (std::size_t place = 0; place < map.count(axis); ++place) {
            finest = std::min(finest, map.edges[axis][place + 1] - map.edges[axis][place]);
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
    std::vector<Overlay::Wash> washes;
    for (int pixel = 0; pixel < std::ssize(values); ++pixel) {
        if (!std::isnan(values[pixel])) {
            const auto [row, column] = std::pair{pixel / columns, pixel % columns};
            washes.push_back({{cornerAt(column, row), cornerAt(column + 1, row + 1)},
                              {.colour = withAlpha(toQt(scale.colourOf(values[pixel])), 170).rgba(),
                               .onGround = up == 2 && whole.size().y == 0}});
        }
    }
    return washes;
}

} // namespace farfield
