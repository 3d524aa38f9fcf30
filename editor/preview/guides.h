#pragma once

#include "document/focus.h"
#include "farfield/viewport/canvas.h"

namespace farfield {

/// Draws blocks of one grid into an overlay. On three axes it draws their cut through one layer, half-way up.
class GridPen {
public:
    GridPen(Overlay& overlay, const Grid& grid, std::int64_t layer)
        : overlay_(overlay), grid_(grid), layer_(grid.dimensions() == 3 ? layer : 1) {}

    /// The blocks must not overlap.
    void outline(const std::vector<CellBlock>& blocks, Overlay::Style style) const;
    void wash(const std::vector<CellBlock>& blocks, const QColor& colour) const;
    /// Its outline in the grid's plane, or on three axes all its edges.
    void box(Bounds bounds, Overlay::Style style) const;
    void line(const Vec3& from, const Vec3& to, Overlay::Style style) const;
    void marker(const Vec3& point, std::optional<Mark> mark, const QString& label, const QColor& colour) const;
    /// Above the middle of its upper edge.
    void label(const CellBlock& block, const QString& text) const;

private:
    Vec3 cornerOf(const EndlessCell& cell) const;

    Overlay& overlay_;
    const Grid& grid_;
    std::int64_t layer_;
};

/// Patterns, key cells, cushions, the reach of pools, keep-alives' boxes, loaded regions and seams, as the engine has
/// them.
void addGuides(Overlay& overlay, const Moment& moment, const Focus& focus);

} // namespace farfield
