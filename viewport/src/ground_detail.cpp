#include "ground_detail.h"

#include "merged_ground.h"

namespace farfield {

GroundDetail::GroundDetail(const Bounds& bounds, const PaintedChunk& chunk)
    : box_(bounds), errors_(levelErrors(chunk.heights)) {
    const auto [lowest, highest] = std::ranges::minmax(chunk.heights.values);
    box_.min.y += lowest;
    box_.max.y += highest;
    block_ = {bounds, &chunk, box_.max.y};
}

bool GroundDetail::setMerged(MergedCells merged) {
    if (merged == merged_) {
        return false;
    }
    merged_ = std::move(merged);
    block_.merged = &merged_;
    const std::vector<QRgb>& tints = merged_.tints;
    shownShare_ = 1 - static_cast<double>(std::ranges::count(tints, 0U)) / static_cast<double>(tints.size());
    isPlain_ = std::ranges::count(tints, tints.front()) == std::ssize(tints);
    level_.reset();
    return true;
}

bool GroundDetail::lookFrom(const Frustum& frustum, double pixelSize) {
    metresPerPixel_ = metresTo(box_, frustum.eye()) * pixelSize;
    const bool seen = frustum.touches(box_);
    return std::exchange(inView_, seen) != seen;
}

int GroundDetail::levelAt(double tolerance) const {
    const double quad = block_.bounds.size().x / block_.terrain->heights.quads;
    // A quad has one tint, and is shown or not as a whole. So it may outgrow a square only while it is small.
    constexpr double widestMixedPixels = 6;
    const double widest =
        isPlain_ ? HUGE_VAL : std::max(1.01 * (merged_.xs[1] - merged_.xs[0]), widestMixedPixels * metresPerPixel_);
    int level = 0;
    while (level + 1 < std::ssize(errors_) && errors_[level + 1] < tolerance * metresPerPixel_ &&
           quad * (2 << level) <= widest) {
        ++level;
    }
    return level;
}

std::int64_t GroundDetail::trianglesAt(double tolerance) const {
    const int quads = ((block_.terrain->heights.quads - 1) >> levelAt(tolerance)) + 1;
    return inView_ ? static_cast<std::int64_t>(shownShare_ * 2 * quads * quads) : 0;
}

bool GroundDetail::draw(double tolerance, MeshEntity& entity) {
    // One that is out of view is only a neighbour to the others, at any level.
    const int level = inView_ ? levelAt(tolerance) : level_.value_or(levelAt(HUGE_VAL));
    if (std::exchange(level_, level) == level) {
        return false;
    }
    GroundMesh mesh(block_, level);
    entity.setTriangles(mesh);
    rims_ = std::move(mesh.rims);
    return true;
}

double toleranceWithin(std::int64_t budget, const std::vector<GroundDetail*>& meshes, double last) {
    const auto fits = [&](double tolerance, double share) {
        std::int64_t triangles = 0;
        for (const GroundDetail* mesh : meshes) {
            triangles += mesh->trianglesAt(tolerance);
        }
        return static_cast<double>(triangles) <= share * static_cast<double>(budget);
    };
    constexpr double step = 1.19;
    constexpr double finest = 0.25;
    constexpr double coarsest = 8;
    double tolerance = last;
    while (tolerance > 0 && fits(tolerance > finest ? tolerance / step : 0, 0.85)) {
        tolerance = tolerance > finest ? tolerance / step : 0;
    }
    while (tolerance < coarsest && !fits(tolerance, 1)) {
        tolerance = std::max(tolerance * step, finest);
    }
    return tolerance;
}

} // namespace farfield
