#pragma once

#include "farfield/world/definition.h"

namespace farfield {

/// The rows, columns or layers of a grid: between positions and indices, in both directions.
class Axis {
public:
    Axis() = default;
    Axis(const AxisSizes& sizes, double origin, bool endless);

    std::int64_t count() const { return count_; }
    bool endless() const { return endless_; }

    /// Of all `count()` cells together.
    double length() const { return length_; }
    /// The length at which it repeats, if it does.
    std::optional<double> period() const { return endless_ ? std::optional(length_) : std::nullopt; }
    double smallestCell() const { return size_; }
    /// The cells from one index to another. On an endless axis both are grid indices, and the way may cross the seam.
    std::int64_t gap(std::int64_t a, std::int64_t b) const {
        const std::int64_t direct = std::abs(a - b);
        return endless_ ? std::min(direct, count_ - direct) : direct;
    }

    /// The cell holds this edge; its upper one is `lowerEdge(index + 1)`.
    double lowerEdge(std::int64_t index) const {
        return edges_.empty() ? origin_ + static_cast<double>(index - 1) * size_ : unevenEdge(index);
    }

    /// Always agrees with `lowerEdge`, also where rounding would not.
    std::int64_t indexAt(double position) const;

    /// For an index beyond an end, which has no grid cell, the nearest one.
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
    /// An upper bound on the cells that a stretch of this many metres touches.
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
