#pragma once

#include "farfield/analysis/heat_map.h"

namespace farfield {

inline constexpr Colour backgroundColour{22, 26, 33};
inline constexpr Colour plotColour{36, 43, 54};
inline constexpr Colour textColour{225, 230, 238};
inline constexpr Colour faintTextColour{150, 160, 175};
inline constexpr int margin = 24;
inline constexpr int lineHeight = 26;

/// An RGB image to draw rectangles and text on, with its origin at the top left.
class RgbImage {
public:
    RgbImage(int width, int height);

    /// Fills a rectangle, clipped to the image.
    void fill(int left, int top, int width, int height, Colour colour);
    /// Draws ASCII text, and returns its width. `anchor` is the fraction of that width which lies left of `x`.
    int write(int x, int top, std::string words, Colour colour, double anchor = 0);
    /// The image as the contents of a PNG file.
    std::string png() const;

private:
    int width_;
    int height_;
    std::vector<Colour> pixels_;
};

} // namespace farfield
