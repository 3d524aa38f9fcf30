#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <compare>
#include <cstdint>

namespace farfield {

using Time = std::chrono::nanoseconds;
using Bytes = std::uint64_t;

inline double toSeconds(Time time) {
    return static_cast<double>(time.count()) / 1e9;
}

/// A position or a direction in metres: x east, y up, z north.
struct Vec3 {
    double x = 0;
    double y = 0;
    double z = 0;

    double& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
    double operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
    bool operator==(const Vec3&) const = default;

    friend Vec3 operator+(const Vec3& a, const Vec3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend Vec3 operator-(const Vec3& a, const Vec3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend Vec3 operator*(const Vec3& a, double factor) { return {a.x * factor, a.y * factor, a.z * factor}; }
};

inline double dot(const Vec3& a, const Vec3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline double length(const Vec3& v) {
    return std::sqrt(dot(v, v));
}

struct Bounds {
    Vec3 min{};
    Vec3 max{};

    Vec3 size() const { return max - min; }
    Vec3 centre() const { return (min + max) * 0.5; }
    bool operator==(const Bounds&) const = default;
};

/// A cell's three indices, counted from 1. `[0]` is the row, `[1]` the column and `[2]` the layer.
template <class Index>
struct CellIndex {
    Index row = 1;
    Index column = 1;
    Index layer = 1;

    Index& operator[](int dimension) { return dimension == 0 ? row : dimension == 1 ? column : layer; }
    Index operator[](int dimension) const { return dimension == 0 ? row : dimension == 1 ? column : layer; }
    auto operator<=>(const CellIndex&) const = default;
};

/// A cell of the world. It is unique, even where an endless axis repeats the grid.
using EndlessCell = CellIndex<std::int64_t>;
/// A cell of the grid, which names content: 1 to n on each axis. It does not convert to or from an EndlessCell.
using GridCell = CellIndex<std::int32_t>;

/// The endless cell with the same indices: the grid cell in the grid's first repeat.
inline EndlessCell firstPlaceOf(const GridCell& cell) {
    return {cell.row, cell.column, cell.layer};
}

/// The cells from `min` to `max`, both included.
struct CellBlock {
    EndlessCell min{};
    EndlessCell max{};

    bool empty() const { return min.row > max.row || min.column > max.column || min.layer > max.layer; }

    bool contains(const EndlessCell& cell) const {
        return cell.row >= min.row && cell.row <= max.row && cell.column >= min.column && cell.column <= max.column &&
               cell.layer >= min.layer && cell.layer <= max.layer;
    }

    /// Neither may be empty.
    bool overlaps(const CellBlock& other) const {
        return min.row <= other.max.row && max.row >= other.min.row && min.column <= other.max.column &&
               max.column >= other.min.column && min.layer <= other.max.layer && max.layer >= other.min.layer;
    }

    /// The intersection of two blocks, which may be empty.
    CellBlock within(const CellBlock& other) const {
        return {{(std::max)(min.row, other.min.row), (std::max)(min.column, other.min.column),
                 (std::max)(min.layer, other.min.layer)},
                {(std::min)(max.row, other.max.row), (std::min)(max.column, other.max.column),
                 (std::min)(max.layer, other.max.layer)}};
    }

    CellBlock movedBy(const EndlessCell& offset) const {
        return {{min.row + offset.row, min.column + offset.column, min.layer + offset.layer},
                {max.row + offset.row, max.column + offset.column, max.layer + offset.layer}};
    }

    template <class Visit>
    void forEachCell(Visit&& visit) const {
        for (EndlessCell cell = min; cell.layer <= max.layer; ++cell.layer) {
            for (cell.row = min.row; cell.row <= max.row; ++cell.row) {
                for (cell.column = min.column; cell.column <= max.column; ++cell.column) {
                    visit(cell);
                }
            }
        }
    }

    /// The number of cells along one dimension. It is a double, because an invalid block can overflow an integer.
    double extent(int dimension) const {
        const auto steps = static_cast<std::uint64_t>(max[dimension]) - static_cast<std::uint64_t>(min[dimension]);
        return max[dimension] < min[dimension] ? 0 : static_cast<double>(steps) + 1;
    }
    double cellCount() const { return extent(0) * extent(1) * extent(2); }

    bool operator==(const CellBlock&) const = default;
};

} // namespace farfield
