#pragma once

#include "farfield/world/result.h"
#include "farfield/world/space.h"

#include <optional>
#include <vector>

namespace farfield {

/// A rectangle of ground, divided into `quads` by `quads`. Only the area's x and z count.
struct Lattice {
    Bounds area;
    int quads = 1;
    /// Whether the shorter side needs no more detail than the longer one, so that a thin area is cheap to read.
    bool evenDetail = false;

    /// The position of a column. It is exact at both edges, so that neighbours agree on them.
    double x(int column) const { return std::lerp(area.min.x, area.max.x, static_cast<double>(column) / quads); }
    double z(int row) const { return std::lerp(area.min.z, area.max.z, static_cast<double>(row) / quads); }
    double stepX() const { return area.size().x / quads; }
    double stepZ() const { return area.size().z / quads; }
};

/// The heights at a lattice's points, and at one more all round for slopes. Row 0 is the southern edge.
class Samples {
public:
    explicit Samples(const Lattice& points) : lattice(points), heights_(side() * side()) {}

    /// Each index runs from -1 to `quads` + 1.
    float& at(int column, int row) { return heights_[(row + 1) * side() + column + 1]; }
    float at(int column, int row) const { return heights_[(row + 1) * side() + column + 1]; }

    /// The unit normal at a lattice point.
    Vec3 normal(int column, int row) const {
        const Vec3 up{(at(column - 1, row) - at(column + 1, row)) / (2 * lattice.stepX()), 1,
                      (at(column, row - 1) - at(column, row + 1)) / (2 * lattice.stepZ())};
        return up * (1 / length(up));
    }

    Lattice lattice;

private:
    std::size_t side() const { return static_cast<std::size_t>(lattice.quads) + 3; }

    std::vector<float> heights_;
};

struct HeightRange {
    double min = 0;
    double max = 0;
};

/// Heights in metres over the plane, with x and z from the grid's origin. Any thread may sample it.
class Heightfield {
public:
    virtual ~Heightfield() = default;

    virtual Result<Samples> sample(const Lattice& lattice) const = 0;
    /// Bounds on every height in the field.
    virtual HeightRange range() const = 0;
    /// Sampling closer than this many metres shows nothing new.
    virtual double finestDetail() const = 0;
    /// The bytes that `sample` would read from disk, or nullopt if it reads none.
    virtual std::optional<Bytes> storedSize(const Lattice& /*lattice*/) const { return std::nullopt; }
};

} // namespace farfield
