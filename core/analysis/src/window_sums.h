#pragma once

#include "farfield/simulation/work.h"
#include "farfield/world/grid.h"
#include "farfield/world/result.h"

namespace farfield {

/// Sums of a weight over any box around any key cell, each in constant time, from summed-area tables.
///
/// Key cells in a uniform stretch of an axis have the same surroundings, so the tables hold only the first of them.
/// Their size therefore depends on what is painted on a grid, and not on the grid's size.
class WindowSums {
public:
    /// Weights change only at the sides of these boxes.
    struct PaintedBoxes {
        std::vector<CellBlock> inEveryRepeat;
        std::vector<CellBlock> once;
    };
    /// For each dimension, an index into `distinctKeys`.
    using Key = std::array<std::size_t, 3>;
    /// Called only for cells with content. Sums wrap around, so a weight may be a negative difference.
    using Weigh = std::function<Bytes(int table, const EndlessCell& cell)>;

    /// `reach` holds every box that will be summed, as offsets from the key. Without tables it only finds the keys.
    static Result<WindowSums> of(const Grid& grid, const CellBlock& keys, const CellBlock& reach,
                                 const PaintedBoxes& painted, int tables, const Weigh& weigh, Work& work);

    /// The key cells in the tables. Each also represents the following ones, up to the next in this list.
    const std::vector<std::int64_t>& distinctKeys(int dimension) const { return axes_[dimension].keys; }
    std::size_t indexOf(int dimension, std::int64_t key) const;

    Bytes sum(int table, const Key& key, const CellBlock& offsets) const {
        const auto at = [&](int dimension, std::int64_t offset) {
            return static_cast<std::size_t>(axes_[dimension].centres[key[dimension]] + offset);
        };
        const std::size_t south = at(0, offsets.min.row) * width_;
        const std::size_t north = at(0, offsets.max.row + 1) * width_;
        const std::size_t west = at(1, offsets.min.column);
        const std::size_t east = at(1, offsets.max.column + 1);
        const auto upTo = [&](std::size_t layer) {
            const Bytes* sums = &tables_[table][layer * area_];
            return sums[north + east] - sums[north + west] - sums[south + east] + sums[south + west];
        };
        const std::size_t bottom = at(2, offsets.min.layer);
        return upTo(at(2, offsets.max.layer)) - (bottom > 0 ? upTo(bottom - 1) : 0);
    }

private:
    struct AxisCells {
        std::vector<std::int64_t> keys;
        /// The cells that are within reach of the keys.
        std::vector<std::int64_t> cells;
        /// Where each key lies in `cells`.
        std::vector<std::int64_t> centres;
    };

    bool layOut(const Grid& grid, int dimension, const CellBlock& keys, const CellBlock& reach,
                const PaintedBoxes& painted);
    bool fill(const Grid& grid, const Weigh& weigh, Work& work);

    std::array<AxisCells, 3> axes_;
    /// Each layer has a row and a column of zeros in front.
    std::size_t width_ = 0;
    std::size_t area_ = 0;
    std::vector<std::vector<Bytes>> tables_;
};

/// The sorted indices at which weights may change along an axis, or nullopt if there are too many. Those from `first`
/// to `last` are all there, and maybe some others.
std::optional<std::vector<std::int64_t>> changesAlong(const Axis& axis, int dimension, std::int64_t first,
                                                      std::int64_t last, const WindowSums::PaintedBoxes& painted);

Error tooDetailedToAnalyse();

} // namespace farfield
