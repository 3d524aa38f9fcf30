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
        const EndlessCell point = firstPlaceOf(cell);
        for (std::size_t at = 0; at < nodes_.size();) {
            const Node& node = nodes_[at];
            const bool inside = node.bounds.contains(point);
            if (inside && node.subtreeSize == 1) {
                visit(node.block);
            }
            at += inside ? 1 : node.subtreeSize;
        }
    }

private:
    /// A bounding-volume tree, laid out depth first.
    struct Node {
        CellBlock bounds;
        std::size_t subtreeSize = 1;
        std::size_t block = 0;
    };
    using Leaf = std::vector<Node>::iterator;

    void build(Leaf first, Leaf last);

    std::vector<Node> nodes_;
};

} // namespace farfield::detail
