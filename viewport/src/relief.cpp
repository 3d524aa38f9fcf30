#include "relief.h"

#include "farfield/terrain/mesh.h"

namespace farfield {

std::unique_ptr<Relief> Relief::of(const Heightfield& field, const Grid& grid) {
    constexpr std::int64_t maxQuads = 96;
    const Bounds bounds = grid.bounds(grid.all());
    const std::int64_t columns = grid.all().max.column;
    // Whole quads to a cell, so that the loaded cells fit the gap that is left for them.
    const auto quads = static_cast<int>(columns > maxQuads ? maxQuads : maxQuads / columns * columns);
    const Result<Samples> samples = field.sample({{{}, bounds.size()}, quads});
    return samples ? std::make_unique<Relief>(bounds, *samples, field.range()) : nullptr;
}

Relief::Relief(const Bounds& bounds, const Samples& samples, const HeightRange& range)
    : samples_(samples), whole_{bounds, &chunk_, bounds.min.y + range.max} {
    chunk_.heights = cellHeights(samples);
}

std::optional<double> Relief::heightAt(const Vec3& point) const {
    const Bounds& bounds = whole_.bounds;
    const bool inside =
        point.x >= bounds.min.x && point.x <= bounds.max.x && point.z >= bounds.min.z && point.z <= bounds.max.z;
    return inside ? std::optional(whole_.heightAt(point)) : std::nullopt;
}

std::optional<double> Relief::hit(const Ray& ray, const ShownGround& loaded) const {
    const std::optional<double> distance = whole_.hit(ray, loaded.floor());
    return distance && !loaded.heightAt(ray.at(*distance)) ? distance : std::nullopt;
}

void Relief::addTo(FlatBatch& batch, const ShownGround& loaded) const {
    const Lattice& lattice = samples_.lattice;
    const int quads = lattice.quads;
    const Vec3& corner = whole_.bounds.min;
    const auto quadAt = [&](double metres, int axis, double nudge) {
        const double share = (metres - corner[axis]) / lattice.area.size()[axis];
        return static_cast<int>(std::clamp(share * quads + nudge, 0.0, 1.0 * quads));
    };
    std::vector<bool> covered(static_cast<std::size_t>(quads) * quads);
    for (const auto& [key, block] : loaded.blocks()) {
        const Bounds& bounds = block.bounds;
        for (int row = quadAt(bounds.min.z, 2, 0.001); row < quadAt(bounds.max.z, 2, 0.999); ++row) {
            for (int column = quadAt(bounds.min.x, 0, 0.001); column < quadAt(bounds.max.x, 0, 0.999); ++column) {
                const Vec3 middle{lattice.x(column) + lattice.stepX() / 2, 0, lattice.z(row) + lattice.stepZ() / 2};
                covered[row * quads + column] = covered[row * quads + column] || block.shows(corner + middle);
            }
        }
    }
    const auto addPoint = [&](int column, int row) {
        const Vec3 normal = samples_.normal(column, row);
        const double light = 0.5 * normal.y - 1.1 * normal.x + 0.3 * normal.z; // from the west, as on the terrain
        const int grey = static_cast<int>(std::clamp(30 + 190 * light, 10.0, 255.0));
        batch.add(corner + Vec3{lattice.x(column), samples_.at(column, row), lattice.z(row)}, qRgb(grey, grey, grey));
    };
    for (int quad = 0; quad < quads * quads; ++quad) {
        if (!covered[quad]) {
            for (const int step : {0, 2, 3, 0, 3, 1}) {
                addPoint(quad % quads + step % 2, quad / quads + step / 2);
            }
        }
    }
}

} // namespace farfield
