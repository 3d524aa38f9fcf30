#pragma once

#include "farfield/editing/paint.h"
#include "farfield/preview/object_address.h"
#include "farfield/viewport/view_style.h"

namespace farfield {

enum class Tool : std::uint8_t { select, brush, box, fill, erase, marquee, player, keepAlive, object, trigger, route };

/// What the brush, the box and the fill paint.
enum class Paint : std::uint8_t {
    region,
    weight, ///< At all LODs.
    content,
    disabled,
    figures ///< An override at one LOD.
};

/// Which debug guides the views draw.
struct Guides {
    bool patterns = true;
    bool poolReach = true;
    bool keepBoxes = true;
    bool regions = true;
    bool triggers = true;
    bool weight = true;

    bool operator==(const Guides&) const = default;
};

/// The selection, the tool and the view settings. They are neither saved nor undone.
struct Focus {
    Item item;
    /// The items that are selected besides `item`.
    std::vector<Item> others;
    /// The cell that is being explained.
    std::optional<CellAddress> cell;
    /// The span of the block around `cell` that is meant, or 0 for whichever block shows it.
    int span = 0;
    /// The object that is outlined and explained. `cell` is then the one that it is in.
    std::optional<ObjectAddress> object;
    /// The name of the asset whose cells the views show, if any.
    std::string asset;
    /// The cells selected for moving or copying, in the active grouping.
    CellSet marquee;
    /// The index of the active scenario, whose routes are shown and which Play starts.
    std::optional<int> scenario;

    Tool tool = Tool::select;
    Paint paint = Paint::region;
    /// The name of the region that is painted. If there is none of that name, a stroke makes a new one.
    std::string paintedRegion;
    double weight = 4;
    int lod = 1;
    int brushSize = 1;
    Override heavyCell{{}, Bytes{16} << 20};
    /// The name of the asset that the object tool places. Empty for the world's first, or else a new one.
    std::string placedAsset;
    /// That of new waypoints, once the user has chosen one.
    std::optional<double> routeSpeed;
    /// The next drag of a player becomes its route.
    bool recording = false;

    ViewOptions view;
    Guides guides;

    bool paintsAtOneLod() const { return paint == Paint::region || paint == Paint::figures; }
    bool hasPaintTool() const { return tool >= Tool::brush && tool <= Tool::marquee; }
    bool operator==(const Focus&) const = default;
};

} // namespace farfield
