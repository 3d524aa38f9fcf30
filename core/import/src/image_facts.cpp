#include "image_facts.h"

#include <stb_image.h>

#include <memory>

namespace farfield {
namespace {

constexpr std::uint32_t widestImage = 65'536;
constexpr std::uint64_t mostDecodedPixels = std::uint64_t{8192} * 8192;

std::optional<ImageSize> sizeInHeader(std::string_view bytes) {
    const auto number = [bytes](std::size_t at, std::size_t length) {
        std::uint32_t value = 0;
        for (std::size_t index = 0; index < length && at + index < bytes.size(); ++index) {
            value |= std::uint32_t{static_cast<unsigned char>(bytes[at + index])} << 8 * index;
        }
        return value;
    };
    if (bytes.starts_with("\xABKTX 20")) {
        return ImageSize{number(20, 4), number(24, 4), true};
    }
    if (bytes.starts_with("DDS ")) {
        return ImageSize{number(16, 4), number(12, 4), true};
    }
    if (bytes.size() >= 30 && bytes.substr(8, 7) == "WEBPVP8") {
        return bytes[15] == 'X'   ? ImageSize{number(24, 3) + 1, number(27, 3) + 1}
               : bytes[15] == 'L' ? ImageSize{(number(21, 4) & 0x3FFF) + 1, (number(21, 4) >> 14 & 0x3FFF) + 1}
                                  : ImageSize{number(26, 2) & 0x3FFF, number(28, 2) & 0x3FFF};
    }
    int width = 0;
    int height = 0;
    if (bytes.empty() || stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                                               static_cast<int>(bytes.size()), &width, &height, nullptr) == 0) {
        return std::nullopt;
    }
    return ImageSize{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

} // namespace

std::optional<ImageSize> imageSizeOf(std::string_view bytes) {
    const std::optional<ImageSize> size = sizeInHeader(bytes);
    return size && std::min(size->width, size->height) > 0 && std::max(size->width, size->height) <= widestImage
               ? size
               : std::nullopt;
}

std::optional<std::array<double, 3>> meanColourOf(std::string_view bytes) {
    const std::optional<ImageSize> size = imageSizeOf(bytes);
    if (!size || std::uint64_t{size->width} * size->height > mostDecodedPixels) {
        return std::nullopt;
    }
    int width = 0;
    int height = 0;
    int channels = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()), &width,
                              &height, &channels, 4),
        stbi_image_free);
    const std::size_t count = pixels != nullptr ? static_cast<std::size_t>(width) * height : 0;
    std::array<double, 3> sums{};
    double weight = 0;
    // An odd step does not stay in a few columns.
    for (std::size_t index = 0; index < count; index += count / 4096 | 1) {
        const stbi_uc* pixel = pixels.get() + 4 * index;
        weight += pixel[3];
        for (std::size_t channel = 0; channel < sums.size(); ++channel) {
            sums[channel] += pixel[3] * std::pow(pixel[channel] / 255.0, 2.2);
        }
    }
    return weight > 0 ? std::optional(std::array{sums[0] / weight, sums[1] / weight, sums[2] / weight}) : std::nullopt;
}

} // namespace farfield
