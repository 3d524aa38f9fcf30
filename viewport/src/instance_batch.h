#pragma once

#include "farfield/preview/models.h"
#include "gpu.h"

namespace farfield {

/// One copy of a mesh.
struct Instance {
    /// From the mesh's space to the scene's.
    std::array<std::array<float, 4>, 3> rows;
    VertexColour tint;

    bool operator==(const Instance&) const = default;
};

/// A mesh and its instances, which are one draw call.
class InstanceBatch {
public:
    InstanceBatch(const ColouredMesh& mesh, Qt3DRender::QEffect* effect, Qt3DCore::QEntity* parent);
    InstanceBatch(const InstanceBatch&) = delete;
    InstanceBatch& operator=(const InstanceBatch&) = delete;
    ~InstanceBatch();

    void add(const Instance& instance) { added_.push_back(instance); }
    /// Draws the instances that were added since the last call, and no others.
    void upload();

private:
    Qt3DCore::QEntity* entity_;
    gpu::Geometry geometry_;
    std::vector<Instance> added_;
    std::vector<Instance> drawn_;
};

} // namespace farfield
