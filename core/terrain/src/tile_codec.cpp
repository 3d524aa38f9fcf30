#include "tile_codec.h"

#include <zstd.h>

#include <bit>
#include <memory>

// Each step is stored as its difference from the plane through its three neighbours to the west and south. Those are
// small, and zstd packs them best with the low bytes of all of them first, then the next bytes, and so on.
namespace farfield::pack {
namespace {

constexpr int compressionLevel = 1;

std::uint32_t prediction(const Steps& steps, std::size_t at, std::size_t column, std::size_t width) {
    if (at < width) {
        return column == 0 ? 0 : steps[at - 1];
    }
    return column == 0 ? steps[at - width] : steps[at - 1] + steps[at - width] - steps[at - width - 1];
}

/// 0, -1, 1, -2 become 0, 1, 2, 3.
std::uint32_t zigzag(std::uint32_t difference) {
    return difference << 1 ^ (0U - (difference >> 31));
}
std::uint32_t unzigzag(std::uint32_t code) {
    return code >> 1 ^ (0U - (code & 1));
}

} // namespace

Result<std::vector<char>> encodeTile(const Steps& steps, int width) {
    Steps codes(steps.size());
    std::uint32_t allBits = 1;
    for (std::size_t at = 0; at < steps.size();) {
        for (int column = 0; column < width; ++column, ++at) {
            codes[at] = zigzag(steps[at] - prediction(steps, at, column, width));
            allBits |= codes[at];
        }
    }
    std::vector<std::uint8_t> planes(codes.size() * ((std::bit_width(allBits) + 7) / 8));
    for (std::size_t start = 0, shift = 0; start < planes.size(); start += codes.size(), shift += 8) {
        for (std::size_t at = 0; at < codes.size(); ++at) {
            planes[start + at] = static_cast<std::uint8_t>(codes[at] >> shift);
        }
    }

    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    std::vector<char> bytes(ZSTD_compressBound(planes.size()));
    const std::size_t size =
        ZSTD_compressCCtx(context.get(), bytes.data(), bytes.size(), planes.data(), planes.size(), compressionLevel);
    if (ZSTD_isError(size) != 0) {
        return Error{ZSTD_getErrorName(size)};
    }
    bytes.resize(size);
    return bytes;
}

Result<Steps> decodeTile(std::span<const char> bytes, int width, int height) {
    Steps steps(static_cast<std::size_t>(width) * height);
    thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    std::vector<std::uint8_t> planes(steps.size() * sizeof(std::uint32_t));
    const std::size_t size =
        ZSTD_decompressDCtx(context.get(), planes.data(), planes.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0 || size == 0 || size % steps.size() != 0) {
        return Error{"it does not decompress to a whole tile"};
    }
    for (std::size_t start = 0, shift = 0; start < size; start += steps.size(), shift += 8) {
        for (std::size_t at = 0; at < steps.size(); ++at) {
            steps[at] |= std::uint32_t{planes[start + at]} << shift;
        }
    }
    for (std::size_t at = 0; at < steps.size();) {
        for (int column = 0; column < width; ++column, ++at) {
            steps[at] = unzigzag(steps[at]) + prediction(steps, at, column, width);
        }
    }
    return steps;
}

} // namespace farfield::pack
