#include "grain.h"

#include <random>

namespace farfield {

Picture grainPicture() {
    constexpr int side = 256;
    std::minstd_rand random; // whose numbers, unlike a distribution's, are the same everywhere
    std::vector<std::array<double, 2>> values(std::size_t{side} * side);
    const auto at = [](const auto& square, int count, int column, int row) -> decltype(auto) {
        return square[static_cast<std::size_t>(row % count) * count + column % count];
    };
    for (int count = 8; count <= side; count *= 2) {
        std::vector<double> knots(static_cast<std::size_t>(count) * count);
        std::ranges::generate(knots, [&random] { return static_cast<double>(random() % 1024) / 512 - 1; });
        const int step = side / count;
        const double weight = std::pow(step / 32.0, 0.2);
        const auto smooth = [step](int pixel) {
            const double share = (pixel % step + 0.5) / step;
            return share * share * (3 - 2 * share);
        };
        for (int pixel = 0; pixel < side * side; ++pixel) {
            const int column = pixel % side;
            const int row = pixel / side;
            const auto along = [&](int east, int north) {
                return std::lerp(at(knots, count, column / step + east, row / step + north),
                                 at(knots, count, column / step + east + 1, row / step + north), smooth(column));
            };
            values[pixel][0] += weight * std::lerp(along(0, 0), along(0, 1), smooth(row));
            values[pixel][1] += weight * std::lerp(along(3, 5), along(3, 6), smooth(row));
        }
    }
    Picture picture{side, {}};
    const auto byte = [](double value) { return static_cast<std::uint8_t>(std::clamp(128 + 56 * value, 0.0, 255.0)); };
    for (int pixel = 0; pixel < side * side; ++pixel) {
        const double slope = at(values, side, pixel % side + 2, pixel / side + 1)[0] - values[pixel][0];
        picture.pixels.insert(picture.pixels.end(), {byte(slope), byte(values[pixel][1]), 0, 255});
    }
    return picture;
}

} // namespace farfield
