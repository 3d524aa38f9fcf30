#pragma once

#include "farfield/preview/snapshot.h"
#include "farfield/world/block_grid.h"

#include <set>

namespace farfield {

inline Bounds boundsOf(const BlockAddress& block, const Grid& grid) {
    return grid.bounds(block.cells(grid));
}

inline Bounds boundsOf(const BlockAddress& block, const SceneData& scene) {
    return boundsOf(block, scene.grids[block.address.grouping]);
}

/// The block of a span that holds a smaller one.
inline BlockAddress holderOf(const BlockAddress& block, int span) {
    return {{block.address.grouping, lowestCell(block.address.cell, span)}, span};
}

/// Whether a LOD still has the block's span. After an edit, old sets are shown until new ones replace them.
inline bool fitsLod(const BlockAddress& block, int lod, const SceneData& scene) {
    const Grouping& grouping = scene.world->groupings[block.address.grouping];
    return lod <= std::ssize(grouping.lods) && grouping.span(lod) == block.span;
}

/// Says whether a block overlaps any of those added, without visiting cells.
class BlockSet {
public:
    void add(const BlockAddress& block);
    bool overlaps(const BlockAddress& block) const;

private:
    std::set<BlockAddress> blocks_;
    /// The larger blocks that hold one of `blocks_`.
    std::set<BlockAddress> holders_;
    int largestSpan_ = 1;
};

/// Which of the old blocks stay on view, and which new ones must wait for that, so that nothing is drawn twice and no
/// hole opens. Neither the old blocks nor the new ones may overlap among themselves.
class Changeover {
public:
    /// Call this first, for each new block that cannot be drawn yet.
    void lacks(const BlockAddress& block) { missing_.add(block); }
    /// Call this next, for each old block.
    bool keeps(const BlockAddress& old);
    /// Whether a new block must stay hidden.
    bool holdsBack(const BlockAddress& block) const { return kept_.overlaps(block); }

private:
    BlockSet missing_;
    BlockSet kept_;
};

} // namespace farfield
