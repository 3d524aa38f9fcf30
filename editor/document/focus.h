#pragma once

#include "farfield/editing/paint.h"
#include "farfield/viewport/visual_language.h"

namespace farfield {

enum class Tool : std::uint8_t { select, brush, box, fill, erase, marquee, player, keepAlive, route };

/// Which of the engine's own figures are drawn.
struct Guides {
    bool patterns = true;
    bool poolReach = true;
    bool keepBoxes = true;
    bool regions = true;

    bool operator==(const Guides&) const = default;
};

/// What the user is looking at and working with. None of it is saved, or undone.
struct Focus {
    Item item;
    /// The cell that is being explained.
    std::optional<Place> cell;
    /// In the active grouping, for moving and copying.
    CellSet marquee;
    /// The one whose routes are shown, and which Play plays.
    std::optional<int> scenario;

    Tool tool = Tool::select;
    int lod = 1;
    int brushSize = 1;
    Override heavyCell{{}, Bytes{16} << 20};
    double routeSpeed = 30;
    /// The next drag of a player becomes its route.
    bool recording = false;

    ViewOptions view;
    Guides guides;

    bool operator==(const Focus&) const = default;
};

} // namespace farfield
