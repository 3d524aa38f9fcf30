#pragma once

#include "farfield/viewport/view_host.h"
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

/// The metres that a pixel covers at a point, which keeps an arrow as long on the screen at any zoom.
using PixelScale = std::function<double(const Vec3&)>;

/// The arrows of the selected player and, where there are few actors, of the players that have a view cone.
std::vector<HeadingArrow> headingArrows(const Workbench& bench, const PixelScale& scale);
std::optional<HeadingArrow> headingArrowAt(const Workbench& bench, const Pointer& pointer);
/// Turns the player to face the mouse; with Shift in steps of 15 degrees.
std::unique_ptr<Gesture> startPlayerTurn(Workbench& bench, const HeadingArrow& arrow);

void addHeadingArrow(Overlay& overlay, const HeadingArrow& arrow, bool selected);
/// Adds each player's cone where the engine has it: that of the active grouping, or else of the first that has one.
void addViewCones(Overlay& overlay, const PreviewSnapshot& snapshot, const Focus& focus);

} // namespace farfield
