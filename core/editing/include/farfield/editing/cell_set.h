#pragma once

#include "farfield/world/space.h"

#include <vector>

namespace farfield {

/// Any set of cells, as few boxes that do not overlap. The same cells always give the same boxes in the same order, and
/// the cost of everything follows the boxes, not the cells.
class CellSet {
public:
    /// A straight piece of the set's outline, between the lowest corners of two cells.
    struct Edge {
        EndlessCell from;
        EndlessCell to;
    };

    CellSet() = default;
    CellSet(const CellBlock& block);
    /// They may overlap.
    explicit CellSet(const std::vector<CellBlock>& blocks);

    /// By layer, row and column.
    const std::vector<CellBlock>& boxes() const { return boxes_; }
    bool empty() const { return boxes_.empty(); }
    double cellCount() const;
    bool contains(const EndlessCell& cell) const;
    /// Empty for an empty set.
    CellBlock bounds() const;
    CellSet movedBy(const EndlessCell& offset) const;
    /// The part that a cell is joined to by sides.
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

/// Of those blocks that reach into a layer. They must not overlap.
std::vector<CellSet::Edge> outlineOf(const std::vector<CellBlock>& blocks, std::int64_t layer);

} // namespace farfield
