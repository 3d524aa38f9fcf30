#include "farfield/analysis/pictures.h"
#include "farfield/world/text.h"
#include "rgb_image.h"

namespace farfield {

std::string pictureOf(const Comparison& comparison) {
    constexpr int width = 1000;
    constexpr int height = 200;
    constexpr std::array<Colour, 2> colours{{{110, 176, 230}, {246, 160, 70}}};
    const Time end = std::max(comparison[0].history.report.time, comparison[1].history.report.time);
    const std::array lines{resampled(comparison[0].history, end, width), resampled(comparison[1].history, end, width)};
    RgbImage image(width + 2 * margin, 2 * (height + lineHeight + margin) + margin + 2 * lineHeight + 10);
    const int first = image.write(margin, margin, "A " + comparison[0].name, colours[0]);
    image.write(2 * margin + first, margin, "B " + comparison[1].name, colours[1]);
    const auto plot = [&](int top, auto figure, const auto& formatTop) {
        const auto most =
            std::max(std::ranges::max(lines[0], {}, figure).*figure, std::ranges::max(lines[1], {}, figure).*figure);
        image.write(margin, top, formatTop(most), faintTextColour);
        image.fill(margin, top + lineHeight, width, height + 2, plotColour);
        for (std::size_t side = 0; side < lines.size(); ++side) {
            const auto y = [&](int x) {
                return top + lineHeight + height -
                       static_cast<int>(height * static_cast<double>(lines[side][x].*figure) /
                                        std::max(static_cast<double>(most), 1.0));
            };
            for (int x = 1; x < std::ssize(lines[side]); ++x) { // the first is wider, so that it shows under the second
                image.fill(margin + x - 1, std::min(y(x - 1), y(x)) - (side == 0 ? 1 : 0), side == 0 ? 3 : 1,
                           std::abs(y(x) - y(x - 1)) + (side == 0 ? 4 : 2), colours[side]);
            }
        }
    };
    const int second = margin + 2 * lineHeight + height + margin + 6;
    plot(margin + lineHeight + 6, &RunHistory::Sample::bytes,
         [](Bytes most) { return "memory, up to " + text::bytes(most); });
    plot(second, &RunHistory::Sample::queued,
         [](std::int64_t most) { return text::join("queued loads, up to ", most); });
    image.write(margin, second + lineHeight + height + 12, "0 s, modelled", faintTextColour);
    image.write(margin + width, second + lineHeight + height + 12, text::join(toSeconds(end), " s"), faintTextColour,
                1);
    return image.png();
}

} // namespace farfield
