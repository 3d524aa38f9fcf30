#pragma once

#include "farfield/world/limits.h"

#include <bit>

namespace farfield::detail {

/// A position in the load order. Lower goes first. From the top bit down: not urgent, 31 bits of falling priority, and
/// 32 bits of nearness.
using Need = std::uint64_t;
using Nearness = std::uint32_t;

/// After every set that is wanted.
inline constexpr Need preloadNeed = std::numeric_limits<Need>::max() - 1;

/// A float's bits sort as it does.
inline Nearness nearnessOf(double squaredDistance) {
    return std::bit_cast<Nearness>(static_cast<float>(squaredDistance));
}

/// A world with fallbacks or views gives up a bit of the distance for two flags that come before it.
inline Nearness nearnessOf(double squaredDistance, bool fallback, bool inView) {
    return Nearness{!fallback} << 31 | Nearness{!inView} << 30 | nearnessOf(squaredDistance) >> 1;
}

/// An owner's priority plus its grouping's.
inline int sumOfPriorities(int owner, int grouping) {
    return std::clamp(owner + grouping, -limits::priority, limits::priority);
}

inline Need needOf(bool urgent, int priority, Nearness nearness) {
    return Need{!urgent} << 63 | static_cast<Need>(limits::priority - priority) << 32 | nearness;
}

/// Its urgency and priority. A set that another waits for is one need before it, which must not change them.
inline Need rankOf(Need need) {
    return (std::min(need, preloadNeed - limits::groupings) + limits::groupings) >> 32;
}

inline bool isUrgent(Need need) {
    return rankOf(need) >> 31 == 0;
}

inline int priorityOf(Need need) {
    const auto falling = static_cast<int>(rankOf(need) & INT32_MAX);
    return falling > 2 * limits::priority ? INT32_MIN : limits::priority - falling;
}

} // namespace farfield::detail
