#pragma once

#include "document/workbench.h"
#include "farfield/editing/routes.h"
#include "farfield/viewport/view_host.h"

// What the left button starts, in either view. Each is one undo step. They are null where there is nothing to start.
namespace farfield {

// These paint what is selected, or else a new region. Shift erases.
std::unique_ptr<Gesture> startStroke(Workbench& bench, const Pointer& pointer);
std::unique_ptr<Gesture> startBox(Workbench& bench, const Pointer& pointer);
void fillAt(Workbench& bench, const Pointer& pointer);
/// Marks cells, or from within the marked ones moves what is painted there. Ctrl leaves a copy behind.
std::unique_ptr<Gesture> startMarquee(Workbench& bench, const Pointer& pointer);
/// The cells that the brush covers.
CellBlock brushAt(const Focus& focus, const EndlessCell& cell);

/// With Shift, in a world with layers, it moves up and down. While recording, the way becomes a route.
std::unique_ptr<Gesture> startCarrying(Workbench& bench, const Item& actor, const Vec3& shownAt,
                                       const Pointer& pointer);

/// One of a keep-alive's: along each world axis it holds the lower side (-1), the upper (1) or neither.
struct BoxHandle {
    std::array<int, 3> sides{};
    Vec3 point;
    bool onGround = false;
};
std::vector<BoxHandle> handlesOf(const World& world, const KeepAlive& keepAlive);
std::unique_ptr<Gesture> startResizing(Workbench& bench, int keepAlive, const BoxHandle& handle,
                                       const Pointer& pointer);

std::unique_ptr<Gesture> startMovingWaypoint(Workbench& bench, int scenario, const Waypoint& waypoint);
/// For the selected player or keep-alive, or else the first player, in the active scenario or a new one.
void addWaypoint(Workbench& bench, const Pointer& pointer);
void placeActor(Workbench& bench, ItemKind kind, const Vec3& point);

/// The point under the mouse, rounded to what a pixel is worth so that files stay readable.
std::optional<Vec3> tidyPoint(const Pointer& pointer, const std::optional<Vec3>& plane);

} // namespace farfield
