#pragma once

#include "farfield/viewport/canvas.h"
#include "workbench/workbench.h"

namespace farfield {

/// Adds the editing feedback: the selected item's cells or handles, the marked cells, the routes, and the cell or brush
/// under the mouse.
void addHighlights(Overlay& overlay, const Workbench& bench, const std::optional<EndlessCell>& hovered);

} // namespace farfield
