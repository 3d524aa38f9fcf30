#pragma once

#include "farfield/world/grid.h"
#include "farfield/world/limits.h"

#include <QRectF>

#include <bit>

namespace farfield {

/// Which part of the world the map shows, with north or up at the top.
struct MapFrame {
    /// The pixels that the world is drawn in, without the headers.
    QRectF area{0, 0, 1, 1};
    Vec3 centre;
    double metresPerPixel = 1;
    /// The component of a position that runs up the map.
    int upward = 2;

    double x(double east) const { return area.center().x() + (east - centre.x) / metresPerPixel; }
    double y(double up) const { return area.center().y() - (up - centre[upward]) / metresPerPixel; }
    QPointF pixelOf(const Vec3& point) const { return {x(point.x), y(point[upward])}; }
    QRectF rectOf(const Bounds& bounds) const {
        return {QPointF(x(bounds.min.x), y(bounds.max[upward])), QPointF(x(bounds.max.x), y(bounds.min[upward]))};
    }

    Vec3 pointAt(QPointF pixel, Vec3 plane = {}) const {
        plane.x = std::clamp(centre.x + (pixel.x() - area.center().x()) * metresPerPixel, -limits::position,
                             limits::position);
        plane[upward] = std::clamp(centre[upward] - (pixel.y() - area.center().y()) * metresPerPixel, -limits::position,
                                   limits::position);
        return plane;
    }

    Bounds visible() const { return {pointAt(area.bottomLeft()), pointAt(area.topRight())}; }

    /// The grid's visible cells in one layer.
    CellBlock visibleCells(const Grid& grid, std::int64_t layer) const {
        CellBlock block{grid.cellAt(visible().min), grid.cellAt(visible().max)};
        block.min.layer = block.max.layer = grid.dimensions() == 3 ? layer : 1;
        return grid.clip(block);
    }

    /// The smallest step in cells (1, 2, 5, 10 and so on) that is at least `pixels` long.
    std::int64_t stride(const Axis& axis, double pixels) const {
        const double usual = axis.length() / static_cast<double>(axis.count()) / metresPerPixel;
        std::int64_t cells = 1;
        for (int step = 0; static_cast<double>(cells) * usual < pixels && step < 50; ++step) {
            cells = step % 3 == 1 ? cells / 2 * 5 : cells * 2;
        }
        return cells;
    }

    /// The same in powers of two, whose lines are edges of blocks.
    std::int64_t blockStride(const Axis& axis, double pixels) const {
        return static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(stride(axis, pixels))));
    }

    bool operator==(const MapFrame&) const = default;
};

} // namespace farfield
