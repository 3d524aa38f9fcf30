#pragma once

#include "farfield/world/result.h"

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

struct ZSTD_DCtx_s;

// Each step is stored as its difference from the plane through its three neighbours to the west and south. Those are
// small, and zstd packs them best with the low bytes of all of them first, then the next bytes, and so on.
namespace farfield::pack {

/// A tile's heights in steps, row by row.
using Steps = std::vector<std::uint32_t>;

/// The value expected at index `at`, from the steps before it.
inline std::uint32_t prediction(const Steps& steps, std::size_t at, std::size_t column, std::size_t width) {
    if (at < width) {
        return column == 0 ? 0 : steps[at - 1];
    }
    return column == 0 ? steps[at - width] : steps[at - 1] + steps[at - width] - steps[at - width - 1];
}

/// Maps 0, -1, 1, -2 to 0, 1, 2, 3.
inline std::uint32_t zigzag(std::uint32_t difference) {
    return difference << 1 ^ (0U - (difference >> 31));
}
inline std::uint32_t unzigzag(std::uint32_t code) {
    return code >> 1 ^ (0U - (code & 1));
}

/// For one thread at a time. It is slow to create, so reuse it.
class TileDecoder {
public:
    TileDecoder();

    Result<Steps> decode(std::span<const char> bytes, int width, int height);

private:
    std::unique_ptr<ZSTD_DCtx_s, std::size_t (*)(ZSTD_DCtx_s*)> context_;
};

} // namespace farfield::pack
