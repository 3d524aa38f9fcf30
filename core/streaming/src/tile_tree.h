#pragma once

#include "tile_mask.h"

// In a grouping with spans, tiles form a tree: each lies within one tile of the next tier, its parent.
namespace farfield::detail {

/// Where a tile lies in its parent. It converts masks between the two.
class ParentPart {
public:
    ParentPart() = default;
    /// The parent's span is 2^`steps` times the tile's.
    ParentPart(const TileKey& key, int steps)
        : corner_(static_cast<std::uint8_t>((key.row * tileSide >> steps & 7) * tileSide +
                                            (key.column * tileSide >> steps & 7))),
          halvings_(static_cast<std::uint8_t>(std::min(steps, 3))) {}

    static TileKey parentKey(const TileKey& key, int steps) {
        return {key.layer >> steps, key.row >> steps, key.column >> steps};
    }

    /// The parent's blocks that contain any of these blocks of the tile.
    Mask up(Mask blocks) const {
        for (int step = 0; step < halvings_; ++step) {
            blocks |= blocks >> 8;
            blocks = (blocks | blocks >> 1) & 0x0055005500550055;
            blocks = (blocks | blocks >> 1) & 0x0033003300330033;
            blocks = (blocks | blocks >> 2) & 0x000F000F000F000F;
            blocks = (blocks | blocks >> 8) & 0x00000F0F00000F0F;
            blocks = (blocks | blocks >> 16) & 0x0F0F0F0F;
        }
        return blocks << corner_;
    }
    int up(int slot) const { return corner_ + (slot >> 3 >> halvings_) * tileSide + ((slot & 7) >> halvings_); }

    /// The tile's blocks that lie in any of these blocks of the parent.
    Mask down(Mask blocks) const {
        blocks >>= corner_;
        for (int step = 0; step < halvings_; ++step) {
            blocks &= 0x0F0F0F0F;
            blocks = (blocks | blocks << 16) & 0x00000F0F00000F0F;
            blocks = (blocks | blocks << 8) & 0x000F000F000F000F;
            blocks = (blocks | blocks << 2) & 0x0033003300330033;
            blocks = (blocks | blocks << 1) & 0x0055005500550055;
            blocks *= 0x0303; // each bit becomes 2 by 2
        }
        return blocks;
    }

private:
    std::uint8_t corner_ = 0;
    std::uint8_t halvings_ = 0;
};

/// What a tile's blocks mean for the finer ones inside them.
struct Splits {
    /// The blocks that give way to finer ones.
    Mask split = 0;
    /// The split blocks that are covered, all of which finer blocks must show.
    Mask filled = 0;
    /// The split blocks that are shown, or lie in one that is. A swap is waiting for the blocks inside them.
    Mask swapping = 0;
    /// The blocks that are wanted, or lie in one that is.
    Mask merged = 0;

    Mask differences(const Splits& other) const {
        return (split ^ other.split) | (filled ^ other.filled) | (swapping ^ other.swapping) | (merged ^ other.merged);
    }
};

/// The cells that a keep-alive's load box and keep box touch.
struct KeptCells {
    CellBlock load;
    CellBlock keep;
    bool urgent = true;

    bool operator==(const KeptCells&) const = default;
};

struct TreeNode {
    struct Child {
        Index tile = none;
        /// The blocks of this tile in which the child lies.
        Mask blocks = 0;
        /// Those of them in which the child, or a tile below it, has users.
        Mask used = 0;
    };

    Index parent = none;
    Index nextToResolve = none;
    ParentPart part;
    Splits splits;
    /// The blocks under a waiting swap. What is wanted or split among them stays so until the swap ends.
    Mask fixed = 0;
    /// The blocks that have users at a finer span.
    Mask finer = 0;
    std::vector<Child> children;
    /// By their owners, the keep-alives whose LOD is of this tier. Claims on finer tiers would cost by the cell.
    std::vector<std::pair<Index, KeptCells>> keepAlives;
};

} // namespace farfield::detail
