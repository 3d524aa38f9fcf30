#pragma once

#include "farfield/world/limits.h"

#include <cmath>
#include <optional>
#include <utility>

namespace farfield {

/// The smoothed velocity of something that the mouse moves in uneven steps.
class DragVelocity {
public:
    /// Records a step. A step that no other follows within `patience` is the last of its drag. The first step of a drag
    /// gives no velocity, so neither does a single jump.
    void move(const Vec3& step, Time now, Time patience) {
        const double seconds = toSeconds(now - std::exchange(movedAt_, now));
        if (now >= std::exchange(restsAt_, now + patience)) {
            value_ = {};
        } else if (seconds > 0) {
            const double share = 1 - std::exp(-2 * seconds / toSeconds(patience));
            const Vec3 next = value_ * (1 - share) + step * (share / seconds);
            value_ = limits::allows(next) ? next : Vec3{};
        }
    }

    /// In metres a second.
    const Vec3& value() const { return value_; }
    bool isOver(Time now) const { return now >= restsAt_; }
    /// When the drag counts as resting, or nullopt if there is no velocity to take back.
    std::optional<Time> restsAt() const { return value_ != Vec3{} ? std::optional(restsAt_) : std::nullopt; }

private:
    Vec3 value_;
    Time movedAt_{0};
    Time restsAt_{0};
};

} // namespace farfield
