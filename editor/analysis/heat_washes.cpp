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
    std::vector<Overlay::Wash> washes;
    QRgb last = 0;
    for (int pixel = 0; pixel < std::ssize(values); ++pixel) {
        const QRgb colour = std::isnan(values[pixel]) ? 0 : withAlpha(toQt(scale.colourOf(values[pixel])), 170).rgba();
        const int row = pixel / columns;
        const auto edge = [&](int axis, int at, int count) {
            return std::lerp(whole.min[axis], whole.max[axis], 1.0 * at / count);
        };
        if (colour != 0 && (colour != last || pixel % columns == 0)) {
            Bounds& area =
                washes
                    .emplace_back(Overlay::Wash{{whole.min, whole.min},
                                                {.colour = colour, .onGround = up == 2 && whole.size().y == 0}})
                    .area;
            area.min.x = edge(0, pixel % columns, columns);
            area.min[up] = edge(up, row, rows);
            area.max[up] = edge(up, row + 1, rows);
        }
        if (colour != 0) {
            washes.back().area.max.x = edge(0, pixel % columns + 1, columns);
        }
        last = colour;
    }
    return washes;
}

} // namespace farfield
