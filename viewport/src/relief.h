#pragma once

#include "flat_batch.h"
#include "shown_ground.h"

namespace farfield {

/// The first repeat of a terrain, coarse and grey: the lie of the land where nothing is loaded.
class Relief {
public:
    /// Null if the field cannot be read.
    static std::unique_ptr<Relief> of(const Heightfield& field, const Grid& grid);

    Relief(const Bounds& bounds, const Samples& samples, const HeightRange& range);
    Relief(const Relief&) = delete;
    Relief& operator=(const Relief&) = delete;

    /// None beyond its edges.
    std::optional<double> heightAt(const Vec3& point) const;
    /// The distance along the ray, unless it meets the relief where `loaded` stands in for it.
    std::optional<double> hit(const Ray& ray, const ShownGround& loaded) const;
    /// Leaves room for the loaded cells.
    void addTo(FlatBatch& batch, const ShownGround& loaded) const;

private:
    Samples samples_;
    PaintedChunk chunk_;
    /// All of it as one cell, which points at the chunk.
    ShownCell whole_;
};

} // namespace farfield
