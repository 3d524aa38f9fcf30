#pragma once

#include <cstdint>

namespace farfield {

/// An export writes every key, with sizes in bytes, times in seconds and ranges as {min, max}. It may also have
/// `requires`, and each region's cells under `resolved`.
enum class Dialect : std::uint8_t { authored, exported };

} // namespace farfield
