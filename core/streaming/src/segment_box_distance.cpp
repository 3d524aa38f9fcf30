#include "segment_box_distance.h"

#include <limits>

namespace farfield::detail {

SegmentBoxDistance::SegmentBoxDistance(const BlockGrid& blocks, const Segment& segment, Shape shape)
    : blocks_(blocks), shape_(shape), isPoint_(segment.from == segment.to) {
    const Grid& grid = blocks.grid();
    for (int dimension = 0; dimension < 3; ++dimension) {
        clearIndex(dimension);
        if (dimension < grid.dimensions()) {
            start_[dimension] = segment.from[grid.component(dimension)];
            step_[dimension] = segment.to[grid.component(dimension)] - start_[dimension];
        }
    }
}

void SegmentBoxDistance::clearIndex(int dimension) {
    upper_[dimension] = std::numeric_limits<double>::infinity();
    lower_[dimension] = -upper_[dimension];
    fromStart_[dimension] = fromEnd_[dimension] = fromSpan_[dimension] = 0;
}

Vec3 SegmentBoxDistance::gapsAt(double along) const {
    const Vec3 at = start_ + step_ * along;
    return {gap(lower_.x - at.x, at.x - upper_.x), gap(lower_.y - at.y, at.y - upper_.y),
            gap(lower_.z - at.z, at.z - upper_.z)};
}

// Between the points where the segment crosses the box's planes, each gap changes linearly. So the least distance is at
// such a point, at an end, or at a turning point between two of them.
SegmentBoxDistance::Nearest SegmentBoxDistance::nearest() const {
    std::array<double, 7> stops{1};
    auto last = stops.begin() + 1;
    for (int dimension = 0; dimension < blocks_.grid().dimensions(); ++dimension) {
        for (const double plane : {lower_[dimension], upper_[dimension]}) {
            if (const double ahead = plane - start_[dimension];
                ahead * step_[dimension] > 0 && std::abs(ahead) < std::abs(step_[dimension])) {
                *last = ahead / step_[dimension];
                std::rotate(std::upper_bound(stops.begin(), last, *last), last, last + 1);
                ++last;
            }
        }
    }

    Nearest best{combine(shape_, fromStart_), 0};
    double first = 0;
    Vec3 gaps = fromStart_;
    for (auto stop = stops.begin(); stop != last; ++stop) {
        const Vec3 next = gapsAt(*stop);
        const Vec3 change = next - gaps;
        const auto consider = [&](double fraction) {
            if (const double distance = combine(shape_, fraction == 1 ? next : gaps + change * fraction);
                distance < best.distance) {
                best = {distance, first + (*stop - first) * fraction};
            }
        };
        const auto considerTurningPoint = [&](double numerator, double denominator) {
            if (numerator * denominator > 0 && std::abs(numerator) < std::abs(denominator)) {
                consider(numerator / denominator);
            }
        };
        consider(1);
        if (shape_ == Shape::circle) {
            considerTurningPoint(-dot(gaps, change), dot(change, change));
        } else if (shape_ == Shape::square) {
            considerTurningPoint(gaps.y - gaps.x, change.x - change.y);
            considerTurningPoint(gaps.z - gaps.y, change.y - change.z);
            considerTurningPoint(gaps.x - gaps.z, change.z - change.x);
        }
        first = *stop;
        gaps = next;
    }
    return best;
}

} // namespace farfield::detail
