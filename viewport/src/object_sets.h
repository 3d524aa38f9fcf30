#pragma once

#include "blocks.h"
#include "farfield/preview/object_shapes.h"
#include "farfield/viewport/camera.h"
#include "farfield/viewport/view_style.h"
#include "model_loader.h"

#include <QVector3D>

namespace farfield {

/// An object, in the form that is quickest to draw.
struct DrawnObject {
    /// Where its position is drawn.
    Vec3 pivot;
    /// The directions of its own x, y and z.
    std::array<QVector3D, 3> axes;
    QVector3D scale;
    /// Its box, along those axes and from the pivot.
    QVector3D middle;
    QVector3D halfSize;
    /// From the pivot to the middle of its box, along the world's axes.
    QVector3D toMiddle;
    float longestSide = 0;
    float radius = 0;
    /// An index into its set's `models`, or -1 for a box.
    int model = -1;
    VertexColour colour{};
    /// Whether the level gives its bounds.
    bool hasBounds = false;
    Footing footing;
};

/// The objects of the set that a cell shows.
struct DrawnSet {
    /// The largest come first, so that a far set can be thinned.
    std::vector<DrawnObject> objects;
    std::vector<std::shared_ptr<const AssetModel>> models;
    /// A sphere around them all.
    Vec3 centre;
    double radius = 0;
    /// The cell's colour, with its strength as alpha.
    VertexColour tint{};
};

/// Keeps a DrawnSet for each shown block of objects. Old ones stay until all that replace them are made.
class ObjectSets {
public:
    /// The height of the terrain that is drawn at a point, if any is.
    using Ground = std::function<std::optional<double>(const Vec3&)>;

    explicit ObjectSets(ModelLoader::Listener listener) : loader_(std::move(listener)) {}

    /// Makes sets for a few milliseconds, the nearest to the camera first. Those of the `waiting` groupings are not
    /// drawn.
    void sync(const PreviewSnapshot& snapshot, const ViewOptions& options, const Camera& camera, const Ground& ground,
              bool groundChanged, const std::set<int>& waiting);
    /// Whether a waiting grouping still lacks a set or a model.
    bool keepsWaiting() const { return keepsWaiting_; }
    void clear();
    /// Whether `sync` has more to do, even for the same snapshot.
    bool hasPending() const { return pending_ || syncedModels_ != loader_.version(); }
    ModelLoader& loader() { return loader_; }
    const ModelLoader& loader() const { return loader_; }

    template <class Visit>
    void forEach(Visit&& visit) const {
        for (const auto& [block, entry] : sets_) {
            if (entry.drawn) {
                visit(entry.set);
            }
        }
    }

private:
    /// All that a set is made from. Most edits change few sets.
    struct Inputs {
        std::uint64_t objects = 0;
        double minSize = 0;
        int simplify = 0;
        Vec3 shift;
        double floor = 0;
        std::uint64_t surroundings = 0;

        bool operator==(const Inputs&) const = default;
    };
    struct Entry {
        DrawnSet set;
        std::optional<Inputs> inputs;
        /// The loader's version when it was made, or nullopt if none of its assets names a model.
        std::optional<std::uint64_t> models;
        /// Objects are left out, because their models are still being read.
        bool lacksModels = false;
        bool shown = false;
        bool drawn = false;
    };

    void setScene(const std::shared_ptr<const SceneData>& scene);
    Inputs inputsOf(const CellView& cell) const;
    void make(Entry& entry, const PreviewSnapshot& snapshot, const CellView& cell);
    /// Decides which sets are drawn, and drops those that are neither shown nor standing in for one that is.
    void changeOver(const std::set<int>& waiting);

    ModelLoader loader_;
    std::shared_ptr<const SceneData> scene_;
    /// Rises when the assets or the terrain change.
    std::uint64_t surroundings_ = 0;
    std::uint64_t syncedModels_ = 0;
    std::map<BlockAddress, Entry> sets_;
    bool pending_ = false;
    bool keepsWaiting_ = false;
};

} // namespace farfield
