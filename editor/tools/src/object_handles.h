#pragma once

#include "farfield/preview/object_shapes.h"
#include "farfield/viewport/view_host.h"
#include "workbench/workbench.h"

// Finding objects under the mouse, and drawing the selected one's outline and handles.
namespace farfield {

std::optional<ObjectAddress> objectAt(const Workbench& bench, const Pointer& pointer);

/// The handles of the selected inline object.
struct ObjectHandles {
    Item item;
    /// Where it stands, in the repeat in which it was selected. Dragging this moves it, even while it is not shown.
    Vec3 foot;
    /// A point ahead of it, by which it is turned. A side-on world has none.
    std::optional<Vec3> nose;
    bool onGround = true;
};

/// Nullopt unless an inline object is selected. `metresPerPixel` keeps the two handles apart on the screen.
std::optional<ObjectHandles> objectHandles(const Workbench& bench, double metresPerPixel);

/// Adds the selected object's outline and handles.
void addSelectedObject(Overlay& overlay, const Workbench& bench, double metresPerPixel);
/// Adds the footprint that an object of the asset would have at a point.
void addFootprint(Overlay& overlay, const Workbench& bench, const std::string& asset, const Vec3& point);

} // namespace farfield
