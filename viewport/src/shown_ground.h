#pragma once

#include "farfield/loading/built_in_sources.h"
#include "farfield/viewport/camera.h"

#include <map>

namespace farfield {

struct ShownCell {
    Bounds bounds;
    const PaintedChunk* terrain = nullptr;
    /// The highest point's y, in world space.
    double highest = 0;

    Vec3 top() const { return {bounds.max.x, highest, bounds.max.z}; }
    double heightAt(const Vec3& point) const;
    /// The distance along the ray to the terrain, all of which is above `floor`.
    std::optional<double> hit(const Ray& ray, double floor) const;
};

/// One grouping's terrain meshes, as a surface to stand on and point at.
class ShownGround {
public:
    /// `floor` is a height below all of the terrain.
    ShownGround(Grid grid, double floor) : grid_(std::move(grid)), floor_(floor) {}

    double floor() const { return floor_; }
    const std::map<EndlessCell, ShownCell>& cells() const { return cells_; }
    const ShownCell* find(const EndlessCell& cell) const;

    /// The chunk must outlive this.
    void add(const EndlessCell& cell, const PaintedChunk& terrain);

    /// The terrain's height, or nullopt where none is shown. A cell includes its upper edges.
    std::optional<double> heightAt(const Vec3& point) const;
    /// The distance along the ray to the terrain.
    std::optional<double> hit(const Ray& ray) const;

private:
    Grid grid_;
    double floor_;
    std::map<EndlessCell, ShownCell> cells_;
};

} // namespace farfield
