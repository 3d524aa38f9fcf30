#pragma once

#include "farfield/viewport/canvas.h"
#include "map/map_objects.h"
#include "map/terrain_tiles.h"

#include <QHash>

namespace farfield {

/// Draws the world inside the map's headers, and only what is in view.
class MapPainter final : public Canvas {
public:
    /// Draws the terrain, the grid, the cells and the objects. The Canvas functions then use the same painter, for as
    /// long as it lives.
    void drawWorld(QPainter& painter, const MapFrame& frame, const PreviewSnapshot& snapshot,
                   const ViewOptions& options);
    TerrainTiles& tiles() { return tiles_; }
    MapObjects& objects() { return objects_; }
    /// How many rectangles the last `drawWorld` drew.
    std::int64_t shapesDrawn() const { return shapes_; }

    QRectF area() const override { return frame_.area; }
    void line(QPointF from, QPointF to, QRgb colour, float width) override;
    void quad(const std::array<QPointF, 4>& corners, QRgb colour) override;
    QSizeF prepare(const QString& key, const std::function<QImage(qreal)>& paint) override;
    void picture(const QString& key, QPointF topLeft) override;

private:
    /// The block's pixels, or an empty rectangle if it is out of view.
    QRect rectOf(const Grid& grid, const CellBlock& block) const;
    /// The same for a block of a snapshot. It is empty too if the block has no cell in `seen`.
    QRect rectOf(const Grid& grid, const BlockAddress& block, const CellBlock& seen) const;
    void fill(const QRect& rect, const QBrush& brush);
    void drawGround(const SceneData& scene, int grouping, const CellBlock& seen);
    void drawPainted(const SceneData& scene, int grouping, const CellBlock& seen);
    void drawGhost(const CellStates& states, const UnusedSet& set, const QRect& rect, bool hasSpans);
    void drawCells(const PreviewSnapshot& snapshot, const ViewOptions& options, int grouping, bool isActive);
    /// The chosen grouping's shown cells and blocks as outlines, which lie over its objects.
    void outlineCells(const PreviewSnapshot& snapshot, const ViewOptions& options, int grouping);
    /// The blocks that are wanted and not shown yet, as frames over any that they are to replace.
    void drawAwaited(const PreviewSnapshot& snapshot, const ViewOptions& options, int grouping);
    /// Preloaded sets, and what a hard budget has degraded or refused.
    void drawWithheld(const PreviewSnapshot& snapshot, const ViewOptions& options);
    /// Draws a line along the inside of a rectangle.
    void border(const QRect& rect, const QBrush& brush, int width);
    void drawGridLines(const Grid& grid, const CellBlock& seen, const QColor& ink, bool alongBlocks);

    QPainter* painter_ = nullptr;
    MapFrame frame_;
    TerrainTiles tiles_;
    MapObjects objects_;
    QHash<QString, QImage> pictures_;
    qreal pixelRatio_ = 0;
    std::int64_t shapes_ = 0;
};

/// The layer of a grouping that lies at the height of the active one. 1 on two axes.
std::int64_t layerShown(const SceneData& scene, const ViewOptions& options, int grouping);

} // namespace farfield
