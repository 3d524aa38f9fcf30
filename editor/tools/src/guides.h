#pragma once

#include "farfield/viewport/canvas.h"
#include "workbench/focus.h"

namespace farfield {

/// With more actors than this, only a highlighted one gets all its guides.
inline constexpr std::size_t maxDetailedActors = 8;

/// Draws blocks of one grid into an overlay. On three axes it draws their cut through one layer, half-way up.
class GridPen {
public:
    GridPen(Overlay& overlay, const Grid& grid, std::int64_t layer)
        : overlay_(overlay), grid_(grid), layer_(grid.dimensions() == 3 ? layer : 1) {}

    /// Outlines the area that the blocks cover. They must not overlap.
    void outline(const std::vector<CellBlock>& blocks, Overlay::Style style) const;
    void fill(const std::vector<CellBlock>& blocks, const QColor& colour) const;
    /// Draws the box's outline in the grid's plane, or all its edges on a three-axis grid.
    void box(Bounds bounds, Overlay::Style style) const;
    void line(const Vec3& from, const Vec3& to, Overlay::Style style) const;
    void marker(const Vec3& point, std::optional<Mark> mark, const QString& label, const QColor& colour) const;
    /// Draws a label above the middle of the block's upper edge.
    void label(const CellBlock& block, const QString& text) const;
    /// For an area that has no edge of its own to hang a label on.
    void labelWithin(const CellBlock& block, const QString& text) const;

private:
    Vec3 cornerOf(const EndlessCell& cell) const;

    Overlay& overlay_;
    const Grid& grid_;
    std::int64_t layer_;
};

/// All the cells of the blocks of a span in which the boxes have cells, inside the grid. The boxes may overlap.
CellSet wholeBlocks(const Grid& grid, std::vector<CellBlock> boxes, int span);

/// Adds the snapshot's patterns, cones, key cells, cushions, pool ranges, keep-alive boxes, regions and seams.
void addGuides(Overlay& overlay, const PreviewSnapshot& snapshot, const Focus& focus);

} // namespace farfield
