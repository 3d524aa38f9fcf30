#include "seams.h"

#include "farfield/streaming/views.h"
#include "farfield/viewport/view_style.h"

namespace farfield {
namespace {

/// One side of a terrain cell, from west to east or south to north.
class Edge {
public:
    Edge(const ShownCell& cell, Side side) : cell_(cell), side_(side) {}

    int quads() const { return cell_.terrain->heights.quads; }
    double share(int step) const { return static_cast<double>(step) / quads(); }

    Vec3 point(int step) const {
        const auto [column, row] = latticePoint(step, quads());
        const Lattice lattice{cell_.bounds, quads()};
        return {lattice.x(column), cell_.bounds.min.y + cell_.terrain->heights.at(column, row), lattice.z(row)};
    }

    QColor colour(int step) const {
        const Picture& picture = cell_.terrain->picture;
        if (picture.pixels.empty()) {
            return Qt::gray;
        }
        const auto [column, row] = latticePoint(step * (picture.side - 1) / quads(), picture.side - 1);
        const std::size_t pixel = (static_cast<std::size_t>(row) * picture.side + column) * 4;
        return {picture.pixels[pixel], picture.pixels[pixel + 1], picture.pixels[pixel + 2]};
    }

    bool matches(const Edge& other) const {
        bool same = quads() == other.quads();
        for (int step = 0; same && step <= quads(); ++step) {
            same = point(step).y == other.point(step).y;
        }
        return same;
    }

private:
    std::pair<int, int> latticePoint(int step, int last) const {
        const int across = side_ == Side::west || side_ == Side::south ? 0 : last;
        return side_ <= Side::east ? std::pair(across, step) : std::pair(step, across);
    }

    const ShownCell& cell_;
    Side side_;
};

/// Joins two edges with a strip that uses their exact vertices, so that no crack shows.
void stitch(const Edge& first, const Edge& second, FlatBatch& triangles) {
    for (int a = 0, b = 0; a < first.quads() || b < second.quads();) {
        triangles.add(first.point(a), first.colour(a));
        triangles.add(second.point(b), second.colour(b));
        if (first.share(a + 1) <= second.share(b + 1)) {
            ++a;
            triangles.add(first.point(a), first.colour(a));
        } else {
            ++b;
            triangles.add(second.point(b), second.colour(b));
        }
    }
}

void addSkirt(const Edge& edge, Side side, double floor, FlatBatch& triangles) {
    const QColor top = side == Side::west    ? QColor(92, 82, 72)
                       : side == Side::south ? QColor(66, 60, 56)
                                             : QColor(48, 46, 47);
    const QColor bottom = blend(top, backdropColour(), 0.5);
    for (int step = 0; step < edge.quads(); ++step) {
        const Vec3 from = edge.point(step);
        const Vec3 to = edge.point(step + 1);
        triangles.add(from, top);
        triangles.add(to, top);
        triangles.add({to.x, floor, to.z}, bottom);
        triangles.add(from, top);
        triangles.add({to.x, floor, to.z}, bottom);
        triangles.add({from.x, floor, from.z}, bottom);
    }
}

} // namespace

void addSeams(const ShownGround& ground, FlatBatch& triangles) {
    for (const auto& [index, cell] : ground.cells()) {

        for (const Side side : {Side::west, Side::east, Side::south, Side::north}) {
            const Edge edge(cell, side);
            const ShownCell* neighbour = ground.find(beside(index, side));
            if (neighbour == nullptr) {
                addSkirt(edge, side, ground.floor(), triangles);
            } else if (side == Side::east || side == Side::north) {
                if (const Edge facing(*neighbour, side == Side::east ? Side::west : Side::south);
                    !edge.matches(facing)) {
                    stitch(edge, facing, triangles);
                }
            }
        }
    }
}

} // namespace farfield
