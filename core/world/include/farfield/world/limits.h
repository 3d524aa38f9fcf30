#pragma once

#include "farfield/world/space.h"

namespace farfield::limits {

inline constexpr std::int64_t cellsPerAxis = 65'536;
inline constexpr int lods = 16;
inline constexpr int span = 4096;
/// A LOD's span is at most this many times that of the LOD before.
inline constexpr int spanStep = 16;
inline constexpr int chunksPerSet = 256;
inline constexpr int groupings = 4000;
inline constexpr int resolution = 1024;
inline constexpr int priority = 1'000'000'000;
/// A LOD with a span counts its blocks.
inline constexpr std::int64_t cellsPerPattern = 4'000'000;
/// What one call may add to a block: its count times its cells there. This keeps the sums far inside 64 bits.
inline constexpr double usersPerBlock = 0x1p44;
inline constexpr std::int64_t updatesPerScenario = 10'000'000;
inline constexpr int crowd = 100'000;
inline constexpr std::int64_t objects = 20'000'000;
inline constexpr int assets = 1'000'000;
inline constexpr std::int64_t needs = 10'000'000;
/// With `objects`, this keeps a set's bytes far inside 64 bits.
inline constexpr Bytes bytesPerObject = Bytes{1} << 30;
inline constexpr double position = 1e12;
/// With `position`, this keeps every index far inside 64 bits.
inline constexpr double smallestCell = 0.001;
inline constexpr std::int64_t index = std::int64_t{1} << 62;
inline constexpr Bytes bytesPerSet = Bytes{1} << 40;
/// With `objects`, this keeps a set's main-thread time far inside 64 bits.
inline constexpr Time mainThreadTime = std::chrono::seconds(10);
inline constexpr double smallestRangeScale = 0.001;
inline constexpr double rangeScale = 1000;
inline constexpr Time duration = std::chrono::seconds(100'000'000);

/// Whether each coordinate is within the `position` limit. NaN is not.
inline bool allows(const Vec3& v) {
    return std::abs(v.x) <= position && std::abs(v.y) <= position && std::abs(v.z) <= position;
}

} // namespace farfield::limits
