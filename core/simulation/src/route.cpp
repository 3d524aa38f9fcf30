#include "route.h"

namespace farfield {

Route::Route(const Vec3& start, std::vector<Vec3> through, double speed) : points_(std::move(through)), speed_(speed) {
    points_.insert(points_.begin(), start);
}

double Route::seconds() const {
    double metres = 0;
    for (std::size_t leg = 1; leg < points_.size(); ++leg) {
        metres += length(points_[leg] - points_[leg - 1]);
    }
    return metres / speed_;
}

Route::State Route::at(Time elapsed) {
    // Computed from the total time rather than summed per tick, so that rounding errors do not build up.
    const double travelled = speed_ * static_cast<double>(elapsed.count()) / 1e9;
    for (; leg_ + 1 < points_.size(); ++leg_) {
        const Vec3 leg = points_[leg_ + 1] - points_[leg_];
        const double metres = length(leg);
        if (travelled < legStart_ + metres) {
            const Vec3 direction{leg.x / metres, leg.y / metres, leg.z / metres};
            return {points_[leg_] + direction * (travelled - legStart_), direction * speed_};
        }
        legStart_ += metres;
    }
    return {points_.back(), {}, true};
}

} // namespace farfield
