#pragma once

#include "farfield/world/space.h"

#include <optional>
#include <vector>

namespace farfield {

/// Travel at a steady speed along straight legs.
class Route {
public:
    struct State {
        Vec3 position;
        Vec3 velocity;
        bool arrived = false;
        /// The position was reached by a teleport.
        bool jumped = false;
        /// Set where a trace gives it. Otherwise a player faces the way it goes.
        std::optional<double> heading{};
    };

    Route(const Vec3& start, std::vector<Vec3> through, double speed);

    /// The state after `elapsed`, which must not decrease from one call to the next.
    State at(Time elapsed);
    double seconds() const;

private:
    std::vector<Vec3> points_;
    double speed_;
    std::size_t leg_ = 0;
    double legStart_ = 0; // metres along the route
};

} // namespace farfield
