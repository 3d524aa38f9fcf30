#pragma once

#include "analysis_input.h"

namespace farfield {

/// The world as it is where nothing is painted or placed: the player's grids, made even and endless, without objects.
World plainWorldOf(const AnalysisInput& input);

/// Bounds the memory in an area of any size by the most that plain ground needs, plus all that is painted in reach.
class PaintBound {
public:
    PaintBound(const AnalysisInput& input, Bytes onPlainGround, double topSpeed);

    /// Infinite near objects, and near permanent cells that split blocks.
    double operator()(const Bounds& area) const;

private:
    /// Boxes of cells, each of whose sets may weigh more than is usual.
    struct HeavyBoxes {
        const GroupingInput* grouping = nullptr;
        int span = 1;
        /// The offsets from the player's cell at which one counts, and the most sets there.
        CellBlock reach{};
        double mostSets = 0;
        std::vector<CellBlock> cells{};
        /// For each box: the extra bytes of each set, and the shared assets of all.
        std::vector<std::pair<double, double>> bytes{};
        detail::BlockIndex index{};
    };

    void addOverrides(const GroupingInput& grouping, int lod, const CellBlock& reach);
    static double extraIn(const HeavyBoxes& boxes, const CellBlock& near);

    double base_;
    std::vector<HeavyBoxes> heavy_;
    /// Each grouping in which objects or splits can add any amount, with its reach.
    std::vector<std::pair<const GroupingInput*, CellBlock>> unbounded_;
};

} // namespace farfield
