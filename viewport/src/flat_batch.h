#pragma once

#include "gpu.h"

#include <QColor>

#include <array>
#include <vector>

namespace farfield {

struct FlatVertex {
    std::array<float, 3> position;
    std::array<std::uint8_t, 4> colour;
};

/// Adds an entity whose vertices are FlatVertex.
gpu::Geometry flatGeometry(Qt3DCore::QEntity* parent, Qt3DRender::QEffect* effect, gpu::Geometry::Primitive primitive);

/// Unlit triangles or lines, gathered to be drawn in one call.
class FlatBatch {
public:
    /// Positions are stored from `origin`, to keep their precision as floats.
    explicit FlatBatch(const Vec3& origin) : origin_(origin) {}

    void add(const Vec3& point, QRgb rgb);
    void add(const Vec3& point, const QColor& colour) { add(point, colour.rgb()); }
    /// Two triangles, from four corners in order around it.
    void addQuad(const std::array<Vec3, 4>& corners, const QColor& colour);
    /// Adds a box, shaded as if lit along one axis.
    void addBox(const Bounds& box, const QColor& colour, int litAxis);

    const std::vector<FlatVertex>& vertices() const { return vertices_; }

private:
    Vec3 origin_;
    std::vector<FlatVertex> vertices_;
};

} // namespace farfield
