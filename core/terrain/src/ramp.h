#pragma once

#include <algorithm>

namespace farfield {

/// A smoothstep: 0 at `from`, 1 at `to`, and smooth between.
inline double ramp(double from, double to, double value) {
    const double share = std::clamp((value - from) / (to - from), 0.0, 1.0);
    return share * share * (3 - 2 * share);
}

} // namespace farfield
