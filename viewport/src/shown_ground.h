#pragma once

#include "farfield/loading/built_in_sources.h"
#include "farfield/viewport/camera.h"

#include <QRgb>

#include <map>

namespace farfield {

/// Where one mesh stands for many shown blocks: its squares, each a cell or a few cells across.
struct MergedCells {
    /// The most squares along a side.
    static constexpr int side = 64;

    /// The cells along a square's side.
    int cellsPerSquare = 1;
    /// Where the squares start and end, in the world.
    std::vector<double> xs;
    std::vector<double> zs;
    /// The southern row first. 0 where nothing is shown. The alpha of a block of span 2^n is n + 1.
    std::vector<QRgb> tints;

    int columns() const { return static_cast<int>(xs.size()) - 1; }
    int rows() const { return static_cast<int>(zs.size()) - 1; }
    QRgb at(int column, int row) const { return tints[static_cast<std::size_t>(row) * columns() + column]; }
    bool shows(const Vec3& point) const;
    bool operator==(const MergedCells&) const = default;
};

/// The terrain of a cell, of a block, or of many that are merged.
struct ShownBlock {
    Bounds bounds;
    const PaintedChunk* terrain = nullptr;
    /// The highest point's y, in world space.
    double highest = 0;
    /// Null if all of it is shown.
    const MergedCells* merged = nullptr;

    Vec3 top() const { return {bounds.max.x, highest, bounds.max.z}; }
    /// For a point within its bounds.
    bool shows(const Vec3& point) const { return merged == nullptr || merged->shows(point); }
    double heightAt(const Vec3& point) const;
    /// The distance along the ray to the terrain, all of which is above `floor`.
    std::optional<double> hit(const Ray& ray, double floor) const;
};

/// One grouping's terrain meshes, as a surface to stand on and point at.
class ShownGround {
public:
    /// By span and lowest cell.
    using Blocks = std::map<std::pair<int, EndlessCell>, ShownBlock>;

    /// `floor` is a height below all of the terrain.
    ShownGround(Grid grid, double floor) : grid_(std::move(grid)), floor_(floor) {}

    double floor() const { return floor_; }
    const Blocks& blocks() const { return blocks_; }
    /// The block that holds a cell, or null.
    const ShownBlock* find(const EndlessCell& cell) const;

    /// What the block points at must outlive this.
    void add(const EndlessCell& lowest, int span, const ShownBlock& block);

    /// The terrain's height, or nullopt where none is shown. A block includes its upper edges.
    std::optional<double> heightAt(const Vec3& point) const;
    /// The distance along the ray to the terrain.
    std::optional<double> hit(const Ray& ray) const;

private:
    Grid grid_;
    double floor_;
    Blocks blocks_;
    /// The spans in use, each of which is one bit.
    int spans_ = 0;
};

} // namespace farfield
