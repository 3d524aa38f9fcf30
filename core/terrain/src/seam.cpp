#include "farfield/terrain/geometry.h"
#include "farfield/terrain/heightfield.h"

namespace farfield {
namespace {

/// The two surfaces at one point of the line where they meet.
struct SeamPoint {
    double along = 0;
    double first = 0;
    double second = 0;

    double rise() const { return first - second; }
};

/// Builds a strip in the upright plane where component `across` is `line`.
class StripBuilder {
public:
    /// `towardsSecond` is 1 or -1.
    StripBuilder(int across, double line, double towardsSecond)
        : across_(across), line_(line), towardsSecond_(towardsSecond) {}

    /// Both edges must be straight between the points.
    void fill(const SeamPoint& from, const SeamPoint& to) {
        if (from.rise() * to.rise() < 0) {
            const double share = from.rise() / (from.rise() - to.rise());
            const double height = std::lerp(from.first, to.first, share);
            const SeamPoint crossing{std::lerp(from.along, to.along, share), height, height};
            addTriangle(from, crossing.along, height);
            addTriangle(to, crossing.along, height);
        } else {
            addTriangle(from, to.along, to.first);
            addTriangle(to, from.along, from.second);
        }
    }

    Mesh mesh;

private:
    /// One side of the triangle is the gap at `base`.
    void addTriangle(const SeamPoint& base, double along, double height) {
        if (static_cast<float>(base.first) == static_cast<float>(base.second)) {
            return;
        }
        // From the first's height to the second's and on to the tip faces the lower ground, whichever that is, if the
        // tip lies to this side.
        const bool inOrder = (along - base.along) * towardsSecond_ * (across_ == 0 ? -1 : 1) > 0;
        addVertex(base.along, inOrder ? base.first : base.second);
        addVertex(base.along, inOrder ? base.second : base.first);
        addVertex(along, height);
    }

    void addVertex(double along, double height) {
        Vertex vertex{.normal = {0, 1, 0}};
        vertex.position[across_] = static_cast<float>(line_);
        vertex.position[1] = static_cast<float>(height);
        vertex.position[2 - across_] = static_cast<float>(along);
        mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
        mesh.vertices.push_back(vertex);
    }

    int across_;
    double line_;
    double towardsSecond_;
};

/// Adds the places strictly between `from` and `to` where an edge that runs along a component has a vertex.
void addBends(const Lattice& lattice, int along, double from, double to, std::vector<double>& places) {
    for (int step = 1; step < lattice.quads; ++step) {
        if (const double at = along == 0 ? lattice.x(step) : lattice.z(step); at > from && at < to) {
            places.push_back(at);
        }
    }
}

} // namespace

Mesh seamBetween(const CellHeights& first, const Bounds& firstBounds, const CellHeights& second,
                 const Bounds& secondBounds) {
    const Bounds a{{}, firstBounds.size()};
    const Bounds b{secondBounds.min - firstBounds.min, secondBounds.max - firstBounds.min};
    const auto overlap = [&](int axis) { return std::min(a.max[axis], b.max[axis]) - std::max(0.0, b.min[axis]); };
    const int along = overlap(0) > overlap(2) ? 0 : 2;
    const int across = 2 - along;
    // A host may have moved the bounds to a floating origin, or kept them as floats.
    const double tolerance = std::min({a.max.x, a.max.z, b.size().x, b.size().z}) / 100;
    if (first.quads < 1 || second.quads < 1 || overlap(along) <= tolerance || std::abs(overlap(across)) > tolerance) {
        return {};
    }
    const bool secondIsBeyond = b.centre()[across] > a.centre()[across];
    const double line = secondIsBeyond ? a.max[across] : 0;

    const double from = std::max(0.0, b.min[along]);
    const double to = std::min(a.max[along], b.max[along]);
    std::vector<double> places{from, to};
    addBends({a, first.quads}, along, from, to, places);
    addBends({b, second.quads}, along, from, to, places);
    std::ranges::sort(places);
    places.erase(std::unique(places.begin(), places.end()), places.end());

    const auto pointAt = [&](double place) {
        Vec3 at;
        at[across] = line;
        at[along] = place;
        return SeamPoint{place, first.heightAt(at.x, at.z), second.heightAt(at.x - b.min.x, at.z - b.min.z)};
    };
    StripBuilder strip(across, line, secondIsBeyond ? 1 : -1);
    for (std::size_t index = 1; index < places.size(); ++index) {
        strip.fill(pointAt(places[index - 1]), pointAt(places[index]));
    }
    return std::move(strip.mesh);
}

} // namespace farfield
