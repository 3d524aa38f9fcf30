#include "farfield/analysis/pictures.h"

#include "farfield/world/text.h"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_easy_font.h>
#include <stb_image_write.h>
#pragma GCC diagnostic pop

namespace farfield {
namespace {

constexpr Colour paper{22, 26, 33};
constexpr Colour well{36, 43, 54};
constexpr Colour ink{225, 230, 238};
constexpr Colour faintInk{150, 160, 175};
constexpr int margin = 24;
constexpr int lineHeight = 26;

class Sheet {
public:
    Sheet(int width, int height)
        : width_(width), height_(height), pixels_(static_cast<std::size_t>(width) * height, paper) {}

    void fill(int left, int top, int width, int height, Colour colour) {
        for (int y = std::max(top, 0); y < std::min(top + height, height_); ++y) {
            for (int x = std::max(left, 0); x < std::min(left + width, width_); ++x) {
                pixels_[static_cast<std::size_t>(y) * width_ + x] = colour;
            }
        }
    }

    /// `anchor` is the share of its width that lies left of `x`. Returns that width. The font has only ASCII.
    int write(int x, int top, std::string words, Colour colour, double anchor = 0) {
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

    std::string png() const {
        std::string bytes;
        const auto append = [](void* out, void* data, int size) {
            static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
        };
        stbi_write_png_to_func(append, &bytes, width_, height_, 3, pixels_.data(), width_ * 3);
        return bytes;
    }

private:
    int width_;
    int height_;
    std::vector<Colour> pixels_;
};

struct Panel {
    const HeatMap& map;
    std::string title;
    std::string note;
    /// They are numbered on the map.
    std::vector<Vec3> places;
};

constexpr int panelWidth = 576;

int heightOf(const HeatMap& map) {
    const Vec3 size = map.bounds().size();
    return static_cast<int>(std::clamp(panelWidth * size[map.upward()] / size.x, 48.0, 2.0 * panelWidth));
}

void draw(Sheet& sheet, const Panel& panel, int left) {
    const HeatMap& map = panel.map;
    const HeatScale scale(map);
    const int height = heightOf(map);
    const int top = margin + 2 * lineHeight + 6;
    sheet.write(left, margin, panel.title, ink);
    sheet.write(left, margin + lineHeight, panel.note, faintInk);
    const std::vector<double> values = map.flattened(panelWidth, height);
    for (int place = 0; place < std::ssize(values); ++place) {
        sheet.fill(left + place % panelWidth, top + height - 1 - place / panelWidth, 1, 1,
                   std::isnan(values[place]) ? well : scale.colourOf(values[place]));
    }
    const Bounds bounds = map.bounds();
    const int up = map.upward();
    for (std::size_t place = panel.places.size(); place-- > 0;) {
        const Vec3 along = panel.places[place] - bounds.min;
        const int x = left + static_cast<int>(along.x / bounds.size().x * panelWidth);
        const int y = top + height - static_cast<int>(along[up] / bounds.size()[up] * height);
        sheet.fill(x - 13, y - 10, 26, 20, paper);
        sheet.write(x + 1, y - 7, std::to_string(place + 1), ink, 0.5);
    }
    sheet.write(left, top + height + 8,
                text::join("x ", std::round(bounds.min.x), " to ", std::round(bounds.max.x), " m, ",
                           up == 2 ? "z " : "y ", std::round(bounds.min[up]), " to ", std::round(bounds.max[up]),
                           up == 2 ? " m, north is up" : " m"),
                faintInk);

    const int bar = top + height + 14 + lineHeight;
    const int barWidth = scale.hasOverBudget() ? panelWidth - 150 : panelWidth;
    for (int x = 0; x < barWidth; ++x) {
        sheet.fill(left + x, bar, 1, 14, scale.colourOf(scale.valueAt(x / (barWidth - 1.0))));
    }
    for (const double share : {0.0, 0.5, 1.0}) {
        sheet.write(left + static_cast<int>(share * barWidth), bar + 22, scale.spell(scale.valueAt(share)), ink, share);
    }
    if (scale.hasOverBudget()) {
        sheet.fill(left + barWidth + 20, bar, 130, 14, HeatScale::overBudget);
        sheet.write(left + panelWidth, bar + 22, "over budget", ink, 1);
    }
}

} // namespace

std::string pictureOf(const Analysis& analysis) {
    const MemoryAnalysis& memory = analysis.memory;
    std::vector<Panel> panels{
        {memory.map, text::join("Memory for ", text::quote(analysis.player), memory.sampled ? ", sampled" : ""),
         text::join("worst ", text::bytes(memory.worst.front().bytes), " at ", spell(memory.worst.front().position))}};
    for (const HeavyPlace& place : memory.worst) {
        panels.front().places.push_back(place.position);
    }
    for (const Flaw flaw : {Flaw::voidTime, Flaw::coarseTime}) {
        if (analysis.speed) {
            const SafeSpeeds& speeds = analysis.speed->of(flaw);
            panels.push_back({speeds.map,
                              flaw == Flaw::voidTime ? "Safe speed: no void time" : "Safe speed: no coarse time",
                              "slowest " + spell(speeds.crossings[speeds.slowest]) + ", modelled",
                              {speeds.map.boundsOf(speeds.slowest).centre()}});
        }
    }
    Sheet sheet(margin + static_cast<int>(panels.size()) * (panelWidth + margin),
                heightOf(memory.map) + 2 * margin + 5 * lineHeight + 10);
    for (int place = 0; place < std::ssize(panels); ++place) {
        draw(sheet, panels[place], margin + place * (panelWidth + margin));
    }
    return sheet.png();
}

std::string pictureOf(const Comparison& comparison) {
    constexpr int width = 1000;
    constexpr int height = 200;
    constexpr std::array<Colour, 2> colours{{{110, 176, 230}, {246, 160, 70}}};
    const Time end = std::max(comparison[0].recording.report.time, comparison[1].recording.report.time);
    const std::array lines{resampled(comparison[0].recording, end, width),
                           resampled(comparison[1].recording, end, width)};
    Sheet sheet(width + 2 * margin, 2 * (height + lineHeight + margin) + margin + 2 * lineHeight + 10);
    const int first = sheet.write(margin, margin, "A " + comparison[0].name, colours[0]);
    sheet.write(2 * margin + first, margin, "B " + comparison[1].name, colours[1]);
    const auto plot = [&](int top, auto figure, const auto& spellTop) {
        const auto most =
            std::max(std::ranges::max(lines[0], {}, figure).*figure, std::ranges::max(lines[1], {}, figure).*figure);
        sheet.write(margin, top, spellTop(most), faintInk);
        sheet.fill(margin, top + lineHeight, width, height + 2, well);
        for (std::size_t side = 0; side < lines.size(); ++side) {
            const auto y = [&](int x) {
                return top + lineHeight + height -
                       static_cast<int>(height * static_cast<double>(lines[side][x].*figure) /
                                        std::max(static_cast<double>(most), 1.0));
            };
            for (int x = 1; x < std::ssize(lines[side]); ++x) { // the first is wider, so that it shows under the second
                sheet.fill(margin + x - 1, std::min(y(x - 1), y(x)) - (side == 0 ? 1 : 0), side == 0 ? 3 : 1,
                           std::abs(y(x) - y(x - 1)) + (side == 0 ? 4 : 2), colours[side]);
            }
        }
    };
    const int second = margin + 2 * lineHeight + height + margin + 6;
    plot(margin + lineHeight + 6, &RunHistory::Sample::bytes,
         [](Bytes most) { return "memory, up to " + text::bytes(most); });
    plot(second, &RunHistory::Sample::queued,
         [](std::int64_t most) { return text::join("queued loads, up to ", most); });
    sheet.write(margin, second + lineHeight + height + 12, "0 s, modelled", faintInk);
    sheet.write(margin + width, second + lineHeight + height + 12, text::join(toSeconds(end), " s"), faintInk, 1);
    return sheet.png();
}

} // namespace farfield
