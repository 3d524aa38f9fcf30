#include "rgb_image.h"

#include <algorithm>
#include <span>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_easy_font.h>
#include <stb_image_write.h>
#pragma GCC diagnostic pop

namespace farfield {

RgbImage::RgbImage(int width, int height)
    : width_(width), height_(height), pixels_(static_cast<std::size_t>(width) * height, backgroundColour) {}

void RgbImage::fill(int left, int top, int width, int height, Colour colour) {
    for (int y = std::max(top, 0); y < std::min(top + height, height_); ++y) {
        for (int x = std::max(left, 0); x < std::min(left + width, width_); ++x) {
            pixels_[static_cast<std::size_t>(y) * width_ + x] = colour;
        }
    }
}

int RgbImage::write(int x, int top, std::string words, Colour colour, double anchor) {
    constexpr float zoom = 2;
    std::ranges::replace_if(words, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
    words.resize(std::min<std::size_t>(words.size(), 120));
    const int width = static_cast<int>(zoom) * stb_easy_font_width(words.data());
    std::vector<std::array<float, 16>> quads(words.size() * 16); // four corners of x, y, z and a colour
    const int count = stb_easy_font_print(0, 0, words.data(), nullptr, quads.data(),
                                          static_cast<int>(quads.size() * sizeof(quads[0])));
    for (const std::array<float, 16>& quad : std::span(quads).first(count)) {
        fill(x - static_cast<int>(anchor * width) + static_cast<int>(quad[0] * zoom),
             top + static_cast<int>(quad[1] * zoom), static_cast<int>((quad[8] - quad[0]) * zoom),
             static_cast<int>((quad[9] - quad[1]) * zoom), colour);
    }
    return width;
}

std::string RgbImage::png() const {
    std::string bytes;
    const auto append = [](void* out, void* data, int size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
    };
    stbi_write_png_to_func(append, &bytes, width_, height_, 3, pixels_.data(), width_ * 3);
    return bytes;
}

} // namespace farfield
