#pragma once

#include "flat_batch.h"
#include "shown_ground.h"

namespace farfield {

/// A coarse grey mesh of the terrain's first repeat, drawn where no cell is loaded.
class Relief {
public:
    /// Null if the field cannot be read.
    static std::unique_ptr<Relief> of(const Heightfield& field, const Grid& grid);

    Relief(const Bounds& bounds, const Samples& samples, const HeightRange& range);
    Relief(const Relief&) = delete;
    Relief& operator=(const Relief&) = delete;

    /// The height at a point, or nullopt outside the terrain.
    std::optional<double> heightAt(const Vec3& point) const;
    /// The distance along the ray to the relief, or nullopt if it misses or hits where a cell is loaded.
    std::optional<double> hit(const Ray& ray, const ShownGround& loaded) const;
    /// Adds the triangles, leaving holes for the loaded cells.
    void addTo(FlatBatch& batch, const ShownGround& loaded) const;

private:
    Samples samples_;
    PaintedChunk chunk_;
    /// The whole relief as one block, which points at `chunk_`.
    ShownBlock whole_;
};

} // namespace farfield
