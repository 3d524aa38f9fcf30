#pragma once

#include "farfield/world/space.h"

#include <vector>

namespace farfield {

/// Travel at a steady speed along straight legs.
class Route {
public:
    struct Moment {
        Vec3 position;
        Vec3 velocity;
        bool arrived = false;
        /// It got here by a teleport.
        bool jumped = false;
    };

    Route(const Vec3& start, std::vector<Vec3> through, double speed);

    /// `elapsed` must not go back.
    Moment at(Time elapsed);
    double seconds() const;

private:
    std::vector<Vec3> points_;
    double speed_;
    std::size_t leg_ = 0;
    double legStart_ = 0; // metres along the route
};

} // namespace farfield
