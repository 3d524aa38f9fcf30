#pragma once

#include "farfield/viewport/viewport.h"
#include "flat_batch.h"
#include "instance_batch.h"
#include "object_sets.h"

namespace farfield {

/// Draws the objects that are in view: each as its model, as a box or as a dot, so as to stay within a budget.
class ObjectLayer {
public:
    ObjectLayer(const gpu::RenderRoots& roots, Qt3DCore::QEntity* parent);

    /// Positions are given from `origin`.
    void draw(const ObjectSets& sets, const Camera& camera, const Vec3& origin, double pixelRatio);
    /// Whether `draw` must be called again to create the remaining batches.
    bool hasPending() const { return batchesLeft_ < 0; }
    const ObjectCounts& counts() const { return counts_; }

private:
    struct ModelBatches {
        std::shared_ptr<const AssetModel> model;
        /// For each level, its batch and then the one for mirrored objects. Null until they are needed.
        std::vector<std::unique_ptr<InstanceBatch>> batches;
        bool inUse = false;
    };
    /// An object in view.
    struct Seen {
        const DrawnObject* object;
        const DrawnSet* set;
        /// Null for a box.
        ModelBatches* model;
        /// The length of its longest side on the screen.
        float pixels;
        /// How much a box is enlarged, so that it can be seen.
        float growth;
    };
    static constexpr int asDot = -1;
    static constexpr int asBox = -2;

    void collect(const DrawnSet& set, const Camera& camera);
    /// The level of its model, or `asDot` or `asBox`. A `coarseness` of 1 looks right, and more saves triangles.
    static int formOf(const Seen& seen, float coarseness);
    static std::int64_t costOf(const Seen& seen, int form);
    float coarsenessWithinBudget() const;
    /// Null if it does not exist yet, and enough have been made for one frame.
    InstanceBatch* batchFor(ModelBatches& model, int level, bool mirrored);
    void add(const Seen& seen, int form, const Vec3& origin, double pixelRatio);

    gpu::RenderRoots roots_;
    Qt3DCore::QEntity* parent_;
    InstanceBatch boxes_;
    gpu::Geometry dotGeometry_;
    gpu::Geometry edgeGeometry_;
    std::map<const AssetModel*, ModelBatches> models_;
    std::vector<Seen> seen_;
    std::vector<FlatVertex> dots_;
    std::vector<FlatVertex> edges_;
    int batchesLeft_ = 0;
    ObjectCounts counts_;
};

} // namespace farfield
