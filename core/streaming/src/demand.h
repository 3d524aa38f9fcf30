#pragma once

#include "tile.h"

namespace farfield::detail {

/// The cells of one tile that anyone claims, for each level.
class Demand {
public:
    explicit Demand(const ClaimList& claims) {
        // Clearing every level would take longer than the tally, so a level is set when it is first seen.
        cells_[heldLevel] = cells_[urgentLevel] = 0;
        for (const Claim& claim : claims) {
            const Level level = claim.level();
            cells_[level] = (levels_ & bit(level)) != 0 ? cells_[level] | claim.cells : claim.cells;
            levels_ |= bit(level);
        }
    }

    /// Calls `visit(lod, cells)` for each LOD that has users, the best first.
    template <class Visit>
    void forEachLod(Visit&& visit) const {
        forEachSlot(levels_ & (bit(heldLevel) - 1), [&](int lod) { visit(lod, cells_[lod]); });
    }

    /// Each cell that has content gets the best LOD that anyone asks for.
    Wanted best(Mask content) const {
        Wanted wanted{.held = cells_[heldLevel], .urgent = cells_[urgentLevel]};
        forEachLod([&](int lod, Mask cells) { wanted.add(cells & content & ~wanted.cells, lod); });
        return wanted;
    }

private:
    std::array<Mask, urgentLevel + 1> cells_;
    Mask levels_ = bit(heldLevel) | bit(urgentLevel);
};

/// What a tile should show, and which of its blocks give way to finer ones.
struct Resolved {
    Wanted wanted;
    Mask split = 0;
    Mask covered = 0;
};

/// The rule of spans, for the `open` blocks: those inside a split one. A block with `finer` users is split in turn. Any
/// other is wanted if it is covered: at its users' best LOD, or else at the worst of its span.
inline Resolved resolveBlocks(const Wanted& asked, Mask open, Mask finer, Mask filled, int lastLod) {
    Resolved result{.split = finer & open, .covered = asked.cells | filled};
    result.wanted.add(open & ~finer, asked);
    result.wanted.add(open & ~finer & filled & ~asked.cells, lastLod);
    return result;
}

} // namespace farfield::detail
