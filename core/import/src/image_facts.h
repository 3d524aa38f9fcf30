#pragma once

#include "farfield/world/space.h"

#include <array>
#include <optional>
#include <string_view>

namespace farfield {

struct ImageSize {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    /// KTX2 and DDS, which stay compressed on the GPU.
    bool blockCompressed = false;

    /// Four bytes a pixel, or one if it is block-compressed, and a third more for mipmaps.
    Bytes estimatedBytes() const { return Bytes{width} * height * (blockCompressed ? 1 : 4) * 4 / 3; }
};

/// From the start of a PNG, JPEG, WebP, KTX2 or DDS file.
std::optional<ImageSize> imageSizeOf(std::string_view bytes);
/// The linear red, green and blue of a whole PNG or JPEG file, averaged over its opaque pixels.
std::optional<std::array<double, 3>> meanColourOf(std::string_view bytes);

} // namespace farfield
