#include "seams.h"

#include "farfield/viewport/view_style.h"

namespace farfield {
namespace {

using RimPoint = Rim::Point;

/// What lies across a piece of a rim.
struct Facing {
    /// The same two vertices, so that there is no gap.
    bool matches = false;
    /// The metres of the piece that have a neighbour.
    double covered = 0;
    double lowest = HUGE_VAL;

    void add(const Rim& other, const RimPoint& from, const RimPoint& to) {
        auto end =
            std::ranges::upper_bound(other.points.begin() + 1, other.points.end(), from.along, {}, &RimPoint::along);
        for (; end != other.points.end() && (end - 1)->along < to.along; ++end) {
            const RimPoint& start = *(end - 1);
            matches = start.along == from.along && start.height == from.height && end->along == to.along &&
                      end->height == to.height;
            const std::array shared{std::max(start.along, from.along), std::min(end->along, to.along)};
            covered += shared[1] - shared[0];
            for (const double along : shared) {
                const double share = (along - start.along) / (end->along - start.along);
                lowest = std::min(lowest, start.height + (end->height - start.height) * share);
            }
        }
    }
};

void addWall(const Rim& rim, const RimPoint& from, const RimPoint& to, const Facing& facing, double floor,
             FlatBatch& triangles) {
    const double width = to.along - from.along;
    double bottom = std::min({facing.lowest, from.height, to.height}) - width / 32;
    std::array colours{from.colour, to.colour, from.colour, to.colour};
    if (facing.covered < width * (1 - 1e-6)) {
        const QColor top = rim.side == Side::west    ? QColor(92, 82, 72)
                           : rim.side == Side::south ? QColor(66, 60, 56)
                                                     : QColor(48, 46, 47);
        const QRgb foot = blend(top, backdropColour(), 0.5).rgb();
        colours = {top.rgb(), top.rgb(), foot, foot};
        bottom = floor;
    } else if (facing.lowest > std::max(from.height, to.height) + width / 32) {
        return; // the neighbour's wall reaches down past it
    }
    for (const int corner : {0, 1, 3, 0, 3, 2}) {
        const RimPoint& end = corner % 2 == 0 ? from : to;
        const double y = corner < 2 ? end.height : bottom;
        triangles.add(rim.side <= Side::east ? Vec3{rim.line, y, end.along} : Vec3{end.along, y, rim.line},
                      colours[corner]);
    }
}

} // namespace

void Seams::add(const std::vector<Rim>& rims, bool inView) {
    for (const Rim& rim : rims) {
        entries_.push_back({rim.side, rim.line, rim.points.back().along, &rim, inView});
    }
}

// Neighbours agree exactly on the line between them, since both take it from the grid's axis.
void Seams::addWalls(double floor, FlatBatch& triangles) {
    const auto keyOf = [](const Entry& entry) { return std::tuple(entry.side, entry.line, entry.end); };
    std::ranges::sort(entries_, {}, keyOf);
    for (const Entry& entry : entries_) {
        if (!entry.inView) {
            continue;
        }
        const std::vector<RimPoint>& points = entry.rim->points;
        const auto opposite = static_cast<Side>(static_cast<int>(entry.side) ^ 1);
        const auto faces = [&](auto other) {
            return other != entries_.end() && other->side == opposite && other->line == entry.line;
        };
        auto first = std::ranges::upper_bound(entries_, std::tuple(opposite, entry.line, points[0].along), {}, keyOf);
        for (std::size_t step = 1; step < points.size(); ++step) {
            while (faces(first) && first->end <= points[step - 1].along) {
                ++first;
            }
            Facing facing;
            for (auto other = first; faces(other) && other->rim->points[0].along < points[step].along; ++other) {
                facing.add(*other->rim, points[step - 1], points[step]);
            }
            if (!facing.matches) {
                addWall(*entry.rim, points[step - 1], points[step], facing, floor, triangles);
            }
        }
    }
}

} // namespace farfield
