#pragma once

#include "farfield/world/block_grid.h"

namespace farfield::detail {

/// The straight line from a player to where it will be after its look-ahead. Without one, the two ends are equal.
struct Segment {
    Vec3 from;
    Vec3 to;
};

/// std::max of a list is a loop with branches, where this is two instructions.
inline double largestOf(double a, double b, double c) {
    const double larger = a > b ? a : b;
    return larger > c ? larger : c;
}

/// The length of a vector of gaps, none of them negative, in a blueprint's shape.
inline double combine(Shape shape, const Vec3& gaps) {
    if (shape == Shape::circle) {
        return length(gaps);
    }
    return shape == Shape::square ? largestOf(gaps.x, gaps.y, gaps.z) : gaps.x + gaps.y + gaps.z;
}

/// Measures the distance from a segment to a box, which is unbounded along each dimension until `setIndex` narrows it
/// to one cell or block.
class SegmentBoxDistance {
public:
    struct Nearest {
        double distance = 0;
        /// From 0 to 1 along the segment.
        double along = 0;
    };

    SegmentBoxDistance(const BlockGrid& blocks, const Segment& segment, Shape shape);

    [[gnu::always_inline]] void setIndex(int dimension, std::int64_t index) {
        const double lower = lower_[dimension] = blocks_.axis(dimension).lowerEdge(index);
        const double upper = upper_[dimension] = blocks_.axis(dimension).upperEdge(index);
        const double start = start_[dimension];
        const double end = start + step_[dimension];
        fromStart_[dimension] = gap(lower - start, start - upper);
        fromEnd_[dimension] = gap(lower - end, end - upper);
        fromSpan_[dimension] = gap(lower - std::max(start, end), std::min(start, end) - upper);
    }
    void clearIndex(int dimension);

    /// The distance, or a value between it and `range`. That is enough to compare the two, and usually avoids the
    /// search in `nearest`.
    Nearest nearestComparedWith(double range) const {
        const Nearest start{combine(shape_, fromStart_), 0};
        if (isPoint_) {
            return start;
        }
        const Nearest end{combine(shape_, fromEnd_), 1};
        const Nearest& atMost = end.distance < start.distance ? end : start;
        const double atLeast = combine(shape_, fromSpan_);
        return atLeast >= range || atLeast == atMost.distance ? Nearest{atLeast, atMost.along} : nearest();
    }

    /// The same without `along`, which avoids the search if either end of the segment is in range.
    double compareWith(double range) const {
        const double atMost = std::min(combine(shape_, fromStart_), combine(shape_, fromEnd_));
        return atMost < range ? atMost : nearestComparedWith(range).distance;
    }

    double positionAt(int dimension, double along) const { return start_[dimension] + step_[dimension] * along; }

private:
    static double gap(double below, double above) { return largestOf(below, above, 0); }

    Nearest nearest() const;
    Vec3 gapsAt(double along) const;

    BlockGrid blocks_;
    Shape shape_;
    bool isPoint_;
    // Each by dimension, not by world axis.
    Vec3 start_;
    Vec3 step_;
    Vec3 lower_;
    Vec3 upper_;
    Vec3 fromStart_;
    Vec3 fromEnd_;
    Vec3 fromSpan_;
};

} // namespace farfield::detail
