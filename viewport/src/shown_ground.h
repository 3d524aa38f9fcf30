#pragma once

#include "farfield/loading/built_in_sources.h"
#include "farfield/viewport/camera.h"

#include <map>

namespace farfield {

struct ShownCell {
    Bounds bounds;
    int lod = 0;
    SetId set;
    /// Null for a placeholder.
    const TerrainChunk* terrain = nullptr;
    /// The bounds, from the lowest height to the highest.
    Bounds volume;
};

/// One grouping's shown cells, as a surface to stand on and point at.
class ShownGround {
public:
    /// `floor` is a height below all of the terrain.
    ShownGround(Grid grid, double floor) : grid_(std::move(grid)), floor_(floor) {}

    const Grid& grid() const { return grid_; }
    double floor() const { return floor_; }
    const std::map<EndlessCell, ShownCell>& cells() const { return cells_; }
    const ShownCell* find(const EndlessCell& cell) const;

    const ShownCell& add(const EndlessCell& cell, int lod, SetId set, const TerrainChunk* terrain);
    void remove(const EndlessCell& cell) { cells_.erase(cell); }

    /// None where no terrain is shown.
    std::optional<double> heightAt(const Vec3& point) const;
    /// The distance along the ray to the terrain.
    std::optional<double> hit(const Ray& ray) const;

private:
    Grid grid_;
    double floor_;
    std::map<EndlessCell, ShownCell> cells_;
};

} // namespace farfield
