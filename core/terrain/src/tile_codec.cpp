#include "farfield/terrain/tile_codec.h"

#include <zstd.h>

namespace farfield::pack {

TileDecoder::TileDecoder() : context_(ZSTD_createDCtx(), ZSTD_freeDCtx) {}

Result<Steps> TileDecoder::decode(std::span<const char> bytes, int width, int height) {
    Steps steps(static_cast<std::size_t>(width) * height);
    std::vector<std::uint8_t> planes(steps.size() * sizeof(std::uint32_t));
    const std::size_t size =
        ZSTD_decompressDCtx(context_.get(), planes.data(), planes.size(), bytes.data(), bytes.size());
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
