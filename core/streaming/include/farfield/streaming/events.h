#pragma once

#include "farfield/streaming/handle.h"
#include "farfield/world/space.h"

#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace farfield {

/// New kinds are added at the end, and only appear in worlds that use the feature which they belong to.
enum class EventKind : std::uint8_t {
    load,   ///< Start loading the set, and report its end by its ticket.
    cancel, ///< The running load is no longer wanted. Its end must still be reported.
    adopt,  ///< The cancelled load is wanted again.
    attach, ///< Show the set at the cell.
    detach, ///< Stop showing the set.
    pool,   ///< The set has gone into its pool.
    reuse,  ///< The set leaves its pool for this cell, which may be in another repeat of an endless axis.
    free,   ///< Free whatever the set holds. Each `load` is followed by exactly one `free`.
    playerEnteredCell,
    originShifted,
    loadAsset,   ///< Start loading `Event::asset`, and report its end by its ticket, as for a set.
    cancelAsset, ///< The asset's running load is no longer wanted. Its end must still be reported.
    adoptAsset,  ///< The asset's cancelled load is wanted again.
    freeAsset,   ///< Free the asset. Each `loadAsset` is followed by exactly one `freeAsset` with the same ticket.
};

constexpr bool isAssetEvent(EventKind kind) {
    return kind >= EventKind::loadAsset && kind <= EventKind::freeAsset;
}

/// The `grouping` in the events of a set whose grouping `Engine::redefine` has removed, and in those of an asset.
inline constexpr int removedGrouping = -1;
/// The `asset` in the events of one that `Engine::redefine` has removed or changed, and in all other events.
inline constexpr int removedAsset = -1;

struct Event {
    EventKind kind = EventKind::load;
    /// In a `free` event: the set's bytes still count, and its content is not loaded again, until
    /// `Engine::confirmFree`.
    bool needsConfirmation = false;
    std::uint8_t lod = 0;
    /// In a `load` or `loadAsset` event: which attempt this is, from 1 to 3.
    std::uint8_t attempt = 0;
    std::uint16_t chunks = 0;
    /// An index into `World::groupings`.
    int grouping = 0;
    /// The set, or in an asset's event the asset's ticket.
    SetId set{};
    /// Set in `playerEnteredCell` and `originShifted` events.
    PlayerId player{};
    GridCell gridCell{};
    EndlessCell cell{};
    /// In an `originShifted` event: what was added to the origin.
    Vec3 shift{};
    /// In an asset's event: an index for `Engine::asset`. `redefine` can change it, so keep assets by their ticket.
    int asset = removedAsset;
    /// In a set's event: its LOD's span. `cell` and `gridCell` are then the lowest cell of its block.
    int span = 1;
    /// In a set's event: the bounds of its cell or block, in the world.
    Bounds bounds{};
    /// In a `load` or `loadAsset` event: the declared size in memory.
    Bytes bytes = 0;
    /// In a `load` or `loadAsset` event: true if a player stands on it, or a keep-alive's load box touches it.
    bool urgent = false;
    /// In a `load` or `loadAsset` event: the priority that it loads with. A preload has the lowest `int`.
    int priority = 0;
};

enum class WarningCode : std::uint8_t { unbalancedUsers, loadFailed, memoryBudget, tooManyCells, degraded, starved };

/// The name of a warning in reports, such as "load_failed".
std::string_view spelling(WarningCode code);

struct Warning {
    WarningCode code = WarningCode::loadFailed;
    std::string message{};
    /// Set for every code but `memoryBudget` and `degraded`.
    int grouping = 0;
    /// The LOD and the cell are set for `unbalancedUsers`, `loadFailed` and `starved`.
    int lod = 0;
    EndlessCell cell{};
    GridCell gridCell{};
    /// In a `loadFailed` warning about an asset, which has no grouping and no cell: an index for `Engine::asset`.
    int asset = removedAsset;
};

/// What one update did. The spans are valid until the next update.
struct Update {
    std::span<const Event> events{};
    std::span<const Warning> warnings{};
    /// What its attaches and detaches cost the main thread, by the world's `attach_time` and `detach_time`.
    Time frameTime{0};

    /// Keeps `auto [events, warnings] = update` compiling as the struct grows.
    template <std::size_t Index>
    auto get() const {
        if constexpr (Index == 0) {
            return events;
        } else {
            return warnings;
        }
    }
};

} // namespace farfield

template <>
struct std::tuple_size<farfield::Update> : std::integral_constant<std::size_t, 2> {};

template <std::size_t Index>
struct std::tuple_element<Index, farfield::Update> {
    using type = decltype(farfield::Update().get<Index>());
};
