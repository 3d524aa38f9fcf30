#pragma once

#include <cmath>
#include <limits>

namespace farfield {

/// The least number whose root is not below `range`. Comparing squares with it agrees exactly with comparing roots,
/// so the engine and the verifier both save the root and still round alike.
inline double squaredRange(double range) {
    double square = range * range;
    while (square > 0 && std::sqrt(std::nextafter(square, 0.0)) >= range) {
        square = std::nextafter(square, 0.0);
    }
    while (std::sqrt(square) < range) {
        square = std::nextafter(square, std::numeric_limits<double>::infinity());
    }
    return square;
}

} // namespace farfield
