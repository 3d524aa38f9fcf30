#pragma once

#include "farfield/world/grid.h"

namespace farfield::detail {

/// The straight way from a player to where it will be after its look-ahead. Without one, the two ends are equal.
struct Way {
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

/// Measures from a way to a box, which is unbounded along each dimension until `setSlab` narrows it to one index.
class Ruler {
public:
    struct Nearest {
        double distance = 0;
        /// From 0 to 1 along the way.
        double when = 0;
    };

    Ruler(const Grid& grid, const Way& way, Shape shape);

    void setSlab(int dimension, std::int64_t index) {
        const double lower = lower_[dimension] = grid_.axis(dimension).lowerEdge(index);
        const double upper = upper_[dimension] = grid_.axis(dimension).lowerEdge(index + 1);
        const double start = start_[dimension];
        const double end = start + step_[dimension];
        fromStart_[dimension] = gap(lower - start, start - upper);
        fromEnd_[dimension] = gap(lower - end, end - upper);
        fromSpan_[dimension] = gap(lower - std::max(start, end), std::min(start, end) - upper);
    }
    void clearSlab(int dimension);

    /// The distance, or a figure that lies between it and `range`: all that is needed to compare the two, and mostly
    /// to be had without the search that `nearest` makes.
    Nearest against(double range) const {
        const Nearest start{combine(shape_, fromStart_), 0};
        if (still_) {
            return start;
        }
        const Nearest end{combine(shape_, fromEnd_), 1};
        const Nearest& atMost = end.distance < start.distance ? end : start;
        const double atLeast = combine(shape_, fromSpan_);
        return atLeast >= range || atLeast == atMost.distance ? Nearest{atLeast, atMost.when} : nearest();
    }

    /// The same without the moment, which spares the search for a box that either end is in range of.
    double boundAgainst(double range) const {
        const double atMost = std::min(combine(shape_, fromStart_), combine(shape_, fromEnd_));
        return atMost < range ? atMost : against(range).distance;
    }

    double positionAt(int dimension, double when) const { return start_[dimension] + step_[dimension] * when; }

private:
    static double gap(double below, double above) { return largestOf(below, above, 0); }

    Nearest nearest() const;
    Vec3 gapsAt(double when) const;

    const Grid& grid_;
    Shape shape_;
    bool still_;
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
