#pragma once

#include "farfield/world/result.h"

#include <cstdint>
#include <span>
#include <vector>

namespace farfield::pack {

/// A tile's heights in steps, row by row.
using Steps = std::vector<std::uint32_t>;

Result<std::vector<char>> encodeTile(const Steps& steps, int width);
Result<Steps> decodeTile(std::span<const char> bytes, int width, int height);

} // namespace farfield::pack
