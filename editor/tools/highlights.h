#pragma once

#include "document/workbench.h"
#include "farfield/viewport/canvas.h"

namespace farfield {

/// What is being edited: the selected item's cells or handles, the marked cells, the routes, and the cell or the brush
/// under the mouse.
void addHighlights(Overlay& overlay, const Workbench& bench, const std::optional<EndlessCell>& hovered);

} // namespace farfield
