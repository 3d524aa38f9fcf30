#pragma once

#include "farfield/world/space.h"

#include <vector>

namespace farfield {

/// A set of cells, stored as few boxes that do not overlap. The same cells always give the same boxes in the same
/// order. Operations cost in proportion to the boxes, not the cells.
class CellSet {
public:
    /// A straight piece of the set's outline, between the lowest corners of two cells.
    struct Edge {
        EndlessCell from;
        EndlessCell to;
    };

    CellSet() = default;
    CellSet(const CellBlock& block);
    /// The union of the blocks, which may overlap.
    explicit CellSet(const std::vector<CellBlock>& blocks);

    /// The boxes, sorted by layer, row and column.
    const std::vector<CellBlock>& boxes() const { return boxes_; }
    bool empty() const { return boxes_.empty(); }
    double cellCount() const;
    bool contains(const EndlessCell& cell) const;
    /// The bounding block, which is empty for an empty set.
    CellBlock bounds() const;
    CellSet movedBy(const EndlessCell& offset) const;
    /// The connected part that holds a cell. Cells connect through shared sides.
    CellSet partAt(const EndlessCell& cell) const;

    friend CellSet operator|(const CellSet& a, const CellSet& b);
    friend CellSet operator&(const CellSet& a, const CellSet& b);
    friend CellSet operator-(const CellSet& a, const CellSet& b);
    bool operator==(const CellSet&) const = default;

private:
    static CellSet combine(const std::vector<CellBlock>& first, const std::vector<CellBlock>& second,
                           bool (*keeps)(bool, bool));

    std::vector<CellBlock> boxes_;
};

/// The outline of the blocks in one layer. The blocks must not overlap.
std::vector<CellSet::Edge> outlineOf(const std::vector<CellBlock>& blocks, std::int64_t layer);

} // namespace farfield
