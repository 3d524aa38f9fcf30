#pragma once

#include "farfield/world/space.h"

#include <vector>

namespace farfield::detail {

/// Finds the blocks that hold a grid cell without trying them all: painted worlds have thousands.
class BlockIndex {
public:
    BlockIndex() = default;
    explicit BlockIndex(const std::vector<CellBlock>& blocks);

    bool empty() const { return nodes_.empty(); }

    /// Calls `visit` with the index of each block that contains the cell, in no particular order.
    template <class Visit>
    void forEachHolding(const GridCell& cell, Visit&& visit) const {
        forEachOverlapping({firstPlaceOf(cell), firstPlaceOf(cell)}, visit);
    }

    /// The same for each block that shares a cell with a box.
    template <class Visit>
    void forEachOverlapping(const CellBlock& box, Visit&& visit) const {
        for (std::size_t at = 0; at < nodes_.size();) {
            const Node& node = nodes_[at];
            const bool inside = node.bounds.overlaps(box);
            if (inside && node.subtreeSize == 1) {
                visit(node.block);
            }
            at += inside ? 1 : node.subtreeSize;
        }
    }

    /// Whether each cell of a box lies in some block.
    bool covers(const CellBlock& box) const;

private:
    /// A bounding-volume tree, laid out depth first.
    struct Node {
        CellBlock bounds;
        std::size_t subtreeSize = 1;
        std::size_t block = 0;
    };
    using Leaf = std::vector<Node>::iterator;

    void build(Leaf first, Leaf last);
    /// Of the blocks that contain the box's lowest cell, the one that covers most of the box. Null if there is none.
    const CellBlock* largestAtCorner(const CellBlock& box) const;

    std::vector<Node> nodes_;
};

} // namespace farfield::detail
