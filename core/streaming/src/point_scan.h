#pragma once

#include "farfield/world/block_grid.h"
#include "farfield/world/limits.h"

namespace farfield::detail {

inline constexpr Bounds everywhere{{-limits::position, -limits::position, -limits::position},
                                   {limits::position, limits::position, limits::position}};

/// Whether a position is inside bounds that exclude their upper faces.
inline bool contains(const Bounds& bounds, const Vec3& position) {
    return position.x >= bounds.min.x && position.x < bounds.max.x && position.z >= bounds.min.z &&
           position.z < bounds.max.z && position.y >= bounds.min.y && position.y < bounds.max.y;
}

inline Bounds intersection(const Bounds& a, const Bounds& b) {
    return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y), std::max(a.min.z, b.min.z)},
            {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y), std::min(a.max.z, b.max.z)}};
}

/// Finds the cells or blocks within a range of a point, and the box in which the point can move without changing them.
///
/// A box does better than a distance: a player who has just brought a block into range is moving away from that edge.
class PointScan {
public:
    PointScan(const BlockGrid& grid, Shape shape, double range);

    /// `cell` is the cell that the position is in. Returns the box.
    Bounds run(const Vec3& position, const EndlessCell& cell, std::vector<CellBlock>& blocks);

private:
    /// Among some blocks, the highest cost of one in range, and the lowest of one out of range.
    struct Extremes {
        double inside = -1;
        double outside = std::numeric_limits<double>::infinity();

        void add(const Extremes& other) {
            inside = std::max(inside, other.inside);
            outside = std::min(outside, other.outside);
        }
    };
    /// The blocks along one dimension, up to the first that is out of range at each end.
    struct Line {
        /// The cost of each block in turn: its distance along this dimension, squared for a circle. Infinity follows at
        /// both ends.
        std::vector<double> costs;
        /// The position in `costs` of the block nearest to the point, and that block's number.
        std::int64_t centre = 0;
        std::int64_t block = 1;
        /// How far `costs` goes below and above the centre.
        std::int64_t below = 0;
        std::int64_t above = 0;
        /// Where that block lies from the point: 0 below, 1 level with it, 2 above.
        int centreSide = 1;
        std::array<Extremes, 3> sides;

        double cost(std::int64_t step) const { return costs[centre + step]; }
        Extremes& at(std::int64_t step) { return sides[step == 0 ? centreSide : 2 * static_cast<int>(step > 0)]; }
    };

    void measure(int dimension, const Vec3& position, std::int64_t cell, Bounds& box);
    template <bool isSquare>
    void scanLayer(std::int64_t layer, std::vector<CellBlock>& blocks);
    void shrink(int dimension, double at, Bounds& box) const;

    BlockGrid grid_;
    Shape shape_;
    double range_;
    /// A block is in range if its costs come to less than this.
    double limit_;
    /// How far the point may move along every dimension at once, for each metre that the distances may change.
    double slackPerMetre_;
    std::array<Line, 3> lines_;
};

} // namespace farfield::detail
