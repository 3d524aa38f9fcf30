#pragma once

#include "farfield/streaming/handle.h"
#include "farfield/world/space.h"

#include <span>
#include <string>
#include <string_view>

namespace farfield {

enum class EventKind : std::uint8_t {
    load,   ///< Start loading the set, and report its end by its ticket.
    cancel, ///< The running load is no longer wanted. It must still be reported.
    adopt,  ///< The cancelled load is wanted again.
    attach, ///< Show the set at the cell.
    detach, ///< Stop showing it.
    pool,   ///< The set is kept for later.
    reuse,  ///< The set leaves its pool for this cell, which may be another repeat than it was loaded for.
    free,   ///< Free whatever the set holds. Each `load` is followed by exactly one `free`.
    playerEnteredCell,
    originShifted,
};

/// The grouping of a set that outlived it in `Engine::redefine`.
inline constexpr int removedGrouping = -1;

struct Event {
    EventKind kind = EventKind::load;
    /// `free`: the set's bytes count, and its content is not loaded again, until `Engine::confirmFree`.
    bool needsConfirmation = false;
    std::uint8_t lod = 0;
    /// `load`: 1 to 3.
    std::uint8_t attempt = 0;
    std::uint16_t chunks = 0;
    /// A place in `World::groupings`.
    int grouping = 0;
    SetId set;
    /// `playerEnteredCell` and `originShifted`.
    PlayerId player;
    GridCell gridCell;
    EndlessCell cell;
    /// `originShifted`: what was added to the origin.
    Vec3 shift;
};

enum class WarningCode : std::uint8_t { unbalancedUsers, loadFailed, memoryBudget, tooManyCells };

/// As reports spell it, such as "load_failed".
std::string_view spelling(WarningCode code);

struct Warning {
    WarningCode code = WarningCode::loadFailed;
    std::string message;
    /// All but `memoryBudget`.
    int grouping = 0;
    /// `unbalancedUsers` and `loadFailed`.
    int lod = 0;
    EndlessCell cell;
    GridCell gridCell;
};

/// What one update did. It stays valid until the next.
struct Update {
    std::span<const Event> events;
    std::span<const Warning> warnings;
};

} // namespace farfield
