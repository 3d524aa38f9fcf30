#pragma once

#include "need_queue.h"
#include "tile_mask.h"

#include <compare>

namespace farfield::detail {

using SwapId = Handle<struct SwapTag>;

/// What a swap group does when one of its sets fails for good.
enum class OnFailure : std::uint8_t {
    keepShown,  ///< All its cells keep what they show. The loaded sets wait in memory for a retry.
    swapAnyway, ///< The other cells change without it.
};

/// Cells, of any groupings, whose changes must appear in the same update. Until every one has its wanted set loaded,
/// all keep what they show, wanted or not. They load with the need of the neediest.
struct SwapGroup {
    struct Member {
        int grouping = 0;
        Index tile = none;
        int slot = 0;

        auto operator<=>(const Member&) const = default;
        std::uint64_t key() const { return (std::uint64_t{tile} * tileCells + slot) << 16 | grouping; }
    };

    std::vector<Member> members;
    OnFailure onFailure = OnFailure::keepShown;
    Need need = 0;
    /// The members before this index are known to be ready, so that a load's end does not check them all again.
    std::size_t readyCount = 0;
    /// Once all members are ready: the set that stands for the group in the attach queue.
    Index queuedSet = none;
    /// True if some member's wanted LOD, failure or position in the load order has changed.
    bool wantedChanged = false;
    /// True while the group is on the scheduler's list of those to check in this update.
    bool listed = false;
};

} // namespace farfield::detail
