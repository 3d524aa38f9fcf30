#pragma once

#include "farfield/viewport/view_host.h"
#include "tools/view_extents.h"
#include "workbench/workbench.h"

// Players' view cones, and the arrows by which they are turned.
namespace farfield {

/// The arrow that shows a player's heading. Its tip is the handle.
struct HeadingArrow {
    Item player;
    Vec3 foot;
    Vec3 tip;
    Axes axes = Axes::xz;
};

/// What keeps an arrow as long on the screen at any zoom, and in any direction.
struct ArrowView {
    /// At 0 there is no arrow.
    std::function<double(const Vec3&)> metresPerPixel;
    std::function<std::optional<QPointF>(const Vec3&)> pixelOf;
};
ArrowView arrowViewOf(const ViewExtents& views, bool onMap);

/// The arrows of the selected player and, where there are few actors, of the players that have a view cone.
std::vector<HeadingArrow> headingArrows(const Workbench& bench, const ArrowView& view);
std::optional<HeadingArrow> headingArrowAt(const Workbench& bench, const Pointer& pointer);
/// Turns the player to face the mouse; with Shift in steps of 15 degrees.
std::unique_ptr<Gesture> startPlayerTurn(Workbench& bench, const HeadingArrow& arrow);

void addHeadingArrow(Overlay& overlay, const HeadingArrow& arrow, bool selected);
/// Adds each player's cone where the engine has it: that of the active grouping, or else of the first that has one.
void addViewCones(Overlay& overlay, const PreviewSnapshot& snapshot, const Focus& focus);

} // namespace farfield
