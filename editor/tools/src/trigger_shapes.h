#pragma once

#include "gestures.h"
#include "tools/view_extents.h"

// Drawing triggers, and finding them and their handles under the mouse.
namespace farfield {

/// The most triggers that are chosen for one view.
inline constexpr std::size_t maxDrawnTriggers = 400;

/// The box, flattened to the rectangle that is filled and dragged: its base, or in a side-on world the grid's plane.
Bounds footprintOf(const Grid& grid, Bounds box);
/// The pixels by which a point moves in a view when it rises by a metre. Nullopt if the view looks straight down.
std::optional<QPointF> upwardStep(const Surface& surface, const Vec3& point);

/// The index of the smallest trigger under the mouse.
std::optional<int> triggerAt(const Workbench& bench, const Pointer& pointer);
/// Whether the mouse, which is on the trigger, is on its outline. That takes a click before any object there does.
bool isOnTriggerOutline(const Workbench& bench, int trigger, const Pointer& pointer);
/// The selected trigger's handle under the mouse.
std::optional<BoxHandle> triggerHandleAt(const Workbench& bench, const Pointer& pointer);

/// Adds the triggers that the views can see, and the selected one's handles. Of very many, it adds those that have a
/// player inside and those nearest to the middle of each view.
void addTriggers(Overlay& overlay, const Workbench& bench, const ViewExtents& views);

} // namespace farfield
