#include "window_sums.h"

#include <utility>

namespace farfield {
namespace {

constexpr double maxSums = 100e6;
constexpr std::size_t maxCellsPerAxis = 4'000'000;

} // namespace

std::optional<std::vector<std::int64_t>> changesAlong(const Axis& axis, int dimension, std::int64_t first,
                                                      std::int64_t last, const WindowSums::PaintedBoxes& painted) {
    std::vector<std::int64_t> changes;
    const auto addSides = [&changes, dimension](const std::vector<CellBlock>& blocks, std::int64_t least,
                                                std::int64_t most) {
        for (const CellBlock& block : blocks) {
            changes.push_back(std::clamp(block.min[dimension], least, most));
            changes.push_back(std::clamp(block.max[dimension] + 1, least, most));
        }
        std::ranges::sort(changes);
        changes.erase(std::unique(changes.begin(), changes.end()), changes.end());
    };
    addSides(painted.inEveryRepeat, 1, axis.count() + 1);
    if (!axis.endless()) {
        changes.insert(changes.end(), {1, axis.count() + 1});
    } else if (!changes.empty()) {
        const std::vector<std::int64_t> inOne = std::exchange(changes, {});
        for (std::int64_t shift = first - axis.gridIndex(first); shift <= last; shift += axis.count()) {
            if (changes.size() > maxCellsPerAxis) {
                return std::nullopt;
            }
            std::ranges::transform(inOne, std::back_inserter(changes),
                                   [shift](std::int64_t side) { return side + shift; });
        }
    }
    addSides(painted.once, first - 1, last + 1);
    return changes;
}

Error tooDetailedToAnalyse() {
    return {"this player's patterns and grids are past the limit of 100 million differing cells for an analysis"};
}

Result<WindowSums> WindowSums::of(const Grid& grid, const CellBlock& keys, const CellBlock& reach,
                                  const PaintedBoxes& painted, int tables, const Weigh& weigh, Work& work) {
    WindowSums sums;
    double size = tables;
    for (int dimension = 0; dimension < 3; ++dimension) {
        if (!sums.layOut(grid, dimension, keys, reach, painted)) {
            return tooDetailedToAnalyse();
        }
        size *= static_cast<double>(sums.axes_[dimension].cells.size());
    }
    if (size > maxSums) {
        return tooDetailedToAnalyse();
    }
    sums.width_ = sums.axes_[1].cells.size() + 1;
    sums.area_ = sums.width_ * (sums.axes_[0].cells.size() + 1);
    sums.tables_.resize(tables);
    for (std::vector<Bytes>& table : sums.tables_) {
        table.resize(sums.area_ * sums.axes_[2].cells.size());
    }
    return tables == 0 || sums.fill(grid, weigh, work) ? Result(std::move(sums)) : cancelled();
}

bool WindowSums::layOut(const Grid& grid, int dimension, const CellBlock& keys, const CellBlock& reach,
                        const PaintedBoxes& painted) {
    const std::int64_t back = reach.min[dimension];
    const std::int64_t ahead = reach.max[dimension];
    const std::optional<std::vector<std::int64_t>> changes =
        changesAlong(grid.axis(dimension), dimension, keys.min[dimension] + back, keys.max[dimension] + ahead, painted);
    if (!changes || reach.extent(dimension) > maxCellsPerAxis) {
        return false;
    }
    AxisCells& axis = axes_[dimension];
    const auto add = [&](std::int64_t key) {
        for (std::int64_t cell = axis.cells.empty() ? key + back : std::max(key + back, axis.cells.back() + 1);
             cell <= key + ahead; ++cell) {
            axis.cells.push_back(cell);
        }
        axis.keys.push_back(key);
        axis.centres.push_back(std::ssize(axis.cells) - 1 - ahead);
    };
    add(keys.min[dimension]);
    // A key's surroundings differ from the previous key's only if a change lies within its reach.
    for (const std::int64_t change : *changes) {
        for (std::int64_t key = std::max(change - ahead, axis.keys.back() + 1);
             key <= std::min(change - back, keys.max[dimension]) && axis.cells.size() <= maxCellsPerAxis; ++key) {
            add(key);
        }
    }
    return axis.cells.size() <= maxCellsPerAxis;
}

bool WindowSums::fill(const Grid& grid, const Weigh& weigh, Work& work) {
    const std::vector<std::int64_t>& rows = axes_[0].cells;
    const bool filled = work.forEach(rows.size() * axes_[2].cells.size(), [&](std::size_t line) {
        const std::size_t layer = line / rows.size();
        std::size_t at = layer * area_ + (line % rows.size() + 1) * width_;
        for (const std::int64_t column : axes_[1].cells) {
            const EndlessCell cell{rows[line % rows.size()], column, axes_[2].cells[layer]};
            const bool hasContent = grid.hasContent(cell);
            ++at;
            for (int table = 0; table < std::ssize(tables_); ++table) {
                tables_[table][at] = tables_[table][at - 1] + (hasContent ? weigh(table, cell) : 0);
            }
        }
    });
    for (std::vector<Bytes>& table : tables_) {
        for (std::size_t layer = 0; layer < table.size(); layer += area_) {
            for (std::size_t at = layer + width_; at < layer + area_; ++at) {
                table[at] += table[at - width_];
            }
        }
        for (std::size_t at = area_; at < table.size(); ++at) {
            table[at] += table[at - area_];
        }
    }
    return filled;
}

std::size_t WindowSums::indexOf(int dimension, std::int64_t key) const {
    const std::vector<std::int64_t>& keys = axes_[dimension].keys;
    return std::max<std::ptrdiff_t>(std::ranges::upper_bound(keys, key) - keys.begin() - 1, 0);
}

} // namespace farfield
