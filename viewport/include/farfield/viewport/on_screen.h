#pragma once

#include "farfield/viewport/canvas.h"

namespace farfield {

/// The colours, marks and lines that are in view, for a legend.
struct OnScreen {
    std::set<QRgb> cellColours;
    std::set<Mark> marks;
    /// Each line's opaque colour, and whether it is dashed.
    std::set<std::pair<QRgb, bool>> lines;
    bool hasSwaps = false;
    /// The ends and the meaning of a scale of objects, on a map that is too small for a legend of its own.
    std::vector<QColor> objectColours;
    QString objectScale;

    /// Adds what a view shows within an area of its pixels.
    void add(const Surface& surface, const QRectF& area, const PreviewSnapshot& snapshot, const Overlay& overlay,
             const ViewOptions& options);
};

} // namespace farfield
