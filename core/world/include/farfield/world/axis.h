#pragma once

#include "farfield/world/definition.h"

namespace farfield {

/// A grid's rows, columns or layers. It converts between positions and cell indices.
class Axis {
public:
    Axis() = default;
    Axis(const AxisSizes& sizes, double origin, bool endless);

    std::int64_t count() const { return count_; }
    bool endless() const { return endless_; }

    /// The total size of its `count()` cells, in metres.
    double length() const { return length_; }
    /// The length after which it repeats, or `nullopt` if it is not endless.
    std::optional<double> period() const { return endless_ ? std::optional(length_) : std::nullopt; }
    double smallestCell() const { return size_; }
    /// The distance in cells between two indices. On an endless axis, pass grid indices: it takes the shorter way
    /// round.
    std::int64_t gap(std::int64_t a, std::int64_t b) const {
        const std::int64_t direct = std::abs(a - b);
        return endless_ ? (std::min)(direct, count_ - direct) : direct;
    }

    /// Where a cell starts. It includes this edge, and excludes `lowerEdge(index + 1)`.
    double lowerEdge(std::int64_t index) const {
        return edges_.empty() ? origin_ + static_cast<double>(index - 1) * size_ : unevenEdge(index);
    }

    /// The index of the cell at a position. It always agrees with `lowerEdge`, despite rounding.
    std::int64_t indexAt(double position) const;

    /// Converts an endless index to a grid index. Beyond the end of an axis that is not endless, it gives the nearest.
    std::int32_t gridIndex(std::int64_t index) const {
        if (index >= 1 && index <= count_) {
            return static_cast<std::int32_t>(index);
        }
        if (!endless_) {
            return static_cast<std::int32_t>(index < 1 ? 1 : count_);
        }
        const std::int64_t rest = index % count_;
        return static_cast<std::int32_t>(rest <= 0 ? rest + count_ : rest);
    }

    bool includes(std::int64_t index) const { return endless_ || (index >= 1 && index <= count_); }
    /// The nearest index that the axis includes.
    std::int64_t clamp(std::int64_t index) const {
        return endless_ ? index : std::clamp<std::int64_t>(index, 1, count_);
    }
    /// An upper bound on the cells that a line of this length can touch.
    double mostCellsIn(double metres) const;

private:
    double unevenEdge(std::int64_t index) const;
    std::int64_t estimateIndex(double offset) const;

    std::int64_t count_ = 1;
    double origin_ = 0;
    double size_ = 1;
    double length_ = 1;
    bool endless_ = false;
    std::vector<double> edges_;         // count + 1 offsets from the origin; empty where sizes are even
    std::vector<double> smallestFirst_; // running sums of the uneven sizes
};

} // namespace farfield
