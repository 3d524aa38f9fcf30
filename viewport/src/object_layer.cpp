#include "object_layer.h"

#include <Qt3DCore/QEntity>

namespace farfield {
namespace {

/// Limits the main-thread time that a frame spends creating and uploading meshes.
constexpr int batchesPerFrame = 32;
/// Anything shorter on the screen is a dot.
constexpr float smallestShapePixels = 3;
/// A far set shows at most one object for this many of the pixels that it covers.
constexpr double pixelsPerObject = 24;
/// What a box and a dot cost, in triangles.
constexpr std::int64_t boxCost = 6;
constexpr std::int64_t dotCost = 1;

/// The three faces at the corner (1, 1, 1) of a cube. Each triangle is lit by its last vertex's normal.
ColouredMesh halfCube() {
    ColouredMesh mesh;
    mesh.vertices = {{{1, 1, 1}},
                     {{-1, 1, 1}},
                     {{1, -1, 1}},
                     {{1, 1, -1}},
                     {{1, -1, -1}, {1, 0, 0}},
                     {{-1, 1, -1}, {0, 1, 0}},
                     {{-1, -1, 1}, {0, 0, 1}}};
    mesh.indices = {0, 2, 4, 3, 0, 4, 0, 3, 5, 1, 0, 5, 0, 1, 6, 2, 0, 6};
    mesh.colours.resize(mesh.vertices.size());
    return mesh;
}

/// Darkens a model towards its base, which stands in for its shadow. Alpha tells the shader of two-sided faces.
ColouredMesh shadedCopy(const AssetModel& model, int level) {
    ColouredMesh mesh = model.levels[level].mesh;
    const Vec3 size = model.bounds.size();
    const double darkest = 1 - 0.24 * std::min(2 * size.y / std::max({size.x, size.z, 1e-9}), 1.0);
    for (std::size_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
        const double height = (mesh.vertices[vertex].position[1] - model.bounds.min.y) / std::max(size.y, 1e-9);
        const double light = std::lerp(darkest, 1.0, std::clamp(height * 2, 0.0, 1.0));
        VertexColour& colour = mesh.colours[vertex];
        for (std::uint8_t& channel : colour) {
            channel = static_cast<std::uint8_t>(channel * light);
        }
        colour[3] = model.twoSided ? 255 : 0;
    }
    return mesh;
}

VertexColour tinted(VertexColour colour, const VertexColour& tint) {
    for (std::size_t channel = 0; channel < 3; ++channel) {
        colour[channel] =
            static_cast<std::uint8_t>(colour[channel] + (tint[channel] - colour[channel]) * tint[3] / 255);
    }
    return colour;
}

Instance instanceOf(const DrawnObject& object, const QVector3D& scale, const QVector3D& position,
                    const VertexColour& tint) {
    Instance instance{{}, tint};
    for (int row = 0; row < 3; ++row) {
        instance.rows[row] = {object.axes[0][row] * scale.x(), object.axes[1][row] * scale.y(),
                              object.axes[2][row] * scale.z(), position[row]};
    }
    return instance;
}

/// Adds the twelve edges of a box that lies along the world's axes.
void addEdges(std::vector<FlatVertex>& lines, const QVector3D& middle, const QVector3D& half,
              const VertexColour& colour) {
    for (const int corner : {0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7}) {
        const auto end = [&](int axis) { return middle[axis] + ((corner >> axis & 1) != 0 ? half : -half)[axis]; };
        lines.push_back({{end(0), end(1), end(2)}, colour});
    }
}

/// Whether a box holds a point, which is given from its pivot.
bool holds(const DrawnObject& object, const QVector3D& point) {
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(QVector3D::dotProduct(point, object.axes[axis]) - object.middle[axis]) > object.halfSize[axis]) {
            return false;
        }
    }
    return true;
}

} // namespace

ObjectLayer::ObjectLayer(const gpu::RenderRoots& roots, Qt3DCore::QEntity* parent)
    : roots_(roots),
      parent_(parent),
      boxes_(halfCube(), roots.box, parent),
      dotGeometry_(flatGeometry(parent, roots.dot, gpu::Geometry::Primitive::points)),
      edgeGeometry_(flatGeometry(parent, roots.flat, gpu::Geometry::Primitive::lines)) {}

void ObjectLayer::collect(const DrawnSet& set, const Camera& camera) {
    std::vector<ModelBatches*> models;
    for (const std::shared_ptr<const AssetModel>& model : set.models) {
        ModelBatches& batches = *models.emplace_back(&models_[model.get()]);
        batches.model = model;
        batches.inUse = true;
    }
    counts_.shown += std::ssize(set.objects);
    const Frustum frustum(camera);
    if (set.objects.empty() || !frustum.touches(set.centre, set.radius)) {
        return;
    }
    const double nearest = length(set.centre - frustum.eye()) - set.radius;
    const double across = nearest > 0 ? 2 * set.radius / (nearest * camera.pixelSize()) : HUGE_VAL;
    const double most = std::min(1 + across * across / pixelsPerObject, static_cast<double>(set.objects.size()));
    for (const DrawnObject& object : std::span(set.objects).first(static_cast<std::size_t>(most))) {
        const Vec3 middle = object.pivot + Vec3{object.toMiddle.x(), object.toMiddle.y(), object.toMiddle.z()};
        const auto pixel = static_cast<float>(length(middle - frustum.eye()) * camera.pixelSize());
        const float pixels = std::max(object.longestSide, 1e-6F) / std::max(pixel, 1e-9F);
        const bool isBox = object.model < 0;
        const float growth = isBox ? std::max(static_cast<float>(smallestObjectPixels) / pixels, 1.0F) : 1;
        if (frustum.touches(middle, object.radius * growth) &&
            !(isBox && !object.hasBounds && pixels > 100 &&
              holds(object, gpu::toFloats(frustum.eye() - object.pivot)))) {
            seen_.push_back({&object, &set, isBox ? nullptr : models[object.model], pixels * growth, growth});
        }
    }
}

int ObjectLayer::formOf(const Seen& seen, float coarseness) {
    // Large dots are ugly, so they are the last resort.
    if (seen.pixels < std::max(std::min(smallestShapePixels * coarseness, 8.0F), coarseness / 16)) {
        return asDot;
    }
    if (seen.model == nullptr || seen.pixels < coarseness) {
        return asBox;
    }
    const std::vector<AssetModel::Level>& levels = seen.model->model->levels;
    int level = 0;
    while (level + 1 < std::ssize(levels) && levels[level + 1].error * seen.pixels <= coarseness) {
        ++level;
    }
    return level;
}

std::int64_t ObjectLayer::costOf(const Seen& seen, int form) {
    return form == asDot   ? dotCost
           : form == asBox ? boxCost
                           : std::ssize(seen.model->model->levels[form].mesh.indices) / 3;
}

float ObjectLayer::coarsenessWithinBudget() const {
    const auto fits = [this](float coarseness) {
        std::int64_t cost = 0;
        return std::ranges::all_of(seen_, [&](const Seen& seen) {
            return (cost += costOf(seen, formOf(seen, coarseness))) <= roots_.triangleBudget;
        });
    };
    // Steps that are fixed keep objects from flickering between forms as the camera moves.
    const auto coarsenessAt = [](int step) { return std::pow(1.12F, static_cast<float>(step)); };
    if (fits(1)) {
        return 1;
    }
    int tooFine = 0;
    int enough = 64;
    while (enough - tooFine > 1) {
        const int step = (tooFine + enough) / 2;
        (fits(coarsenessAt(step)) ? enough : tooFine) = step;
    }
    return coarsenessAt(enough);
}

InstanceBatch* ObjectLayer::batchFor(ModelBatches& model, int level, bool mirrored) {
    model.batches.resize(2 * model.model->levels.size());
    std::unique_ptr<InstanceBatch>& batch = model.batches[2 * level + (mirrored ? 1 : 0)];
    if (batch == nullptr && --batchesLeft_ >= 0) {
        batch = std::make_unique<InstanceBatch>(
            shadedCopy(*model.model, level), mirrored || model.model->twoSided ? roots_.twoSidedObject : roots_.object,
            parent_);
    }
    return batch.get();
}

void ObjectLayer::add(const Seen& seen, int form, const Vec3& origin, double pixelRatio) {
    const DrawnObject& object = *seen.object;
    const QVector3D pivot = gpu::toFloats(object.pivot - origin);
    if (form >= 0) {
        const bool mirrored = object.scale.x() * object.scale.y() * object.scale.z() < 0;
        if (InstanceBatch* batch = batchFor(*seen.model, form, mirrored)) {
            batch->add(instanceOf(object, object.scale, pivot, seen.set->tint));
            ++counts_.models;
        }
        return;
    }
    // A flat box keeps a little thickness, which its faces need for their normals.
    const QVector3D half = (object.halfSize + QVector3D(1, 1, 1) * (object.longestSide + 1e-6F) / 1000) * seen.growth;
    const QVector3D middle = pivot + object.toMiddle + object.axes[1] * (half.y() - object.halfSize.y());
    VertexColour colour = tinted(object.colour, seen.set->tint);
    if (form == asBox) {
        if (object.hasBounds && seen.pixels > hollowBoundsPixels) {
            addEdges(edges_, middle, half, tinted(colour, {20, 24, 31, 175}));
        } else {
            boxes_.add(instanceOf(object, half, middle, colour));
        }
        ++counts_.boxes;
        return;
    }
    colour = tinted(colour, {0, 0, 0, 30}); // about as bright as its lit and shaded sides together
    colour[3] = static_cast<std::uint8_t>(std::max(std::round(seen.pixels * 0.65 * pixelRatio), 1.0));
    dots_.push_back({{middle.x(), middle.y(), middle.z()}, colour});
    ++counts_.dots;
}

void ObjectLayer::draw(const ObjectSets& sets, const Camera& camera, const Vec3& origin, double pixelRatio) {
    const bool hadDots = counts_.dots > 0;
    const bool hadEdges = !edges_.empty();
    edges_.clear();
    counts_ = {};
    batchesLeft_ = batchesPerFrame;
    seen_.clear();
    dots_.clear();
    sets.forEach([&](const DrawnSet& set) { collect(set, camera); });
    // Even as dots and boxes they can be too many. The smallest on the screen are then left out.
    if (const auto most = static_cast<std::size_t>(roots_.triangleBudget / dotCost * 3 / 4); seen_.size() > most) {
        std::ranges::nth_element(seen_, seen_.begin() + static_cast<std::ptrdiff_t>(most), std::greater(),
                                 [](const Seen& seen) { return seen.pixels / seen.growth; });
        seen_.resize(most);
    }
    const float coarseness = coarsenessWithinBudget();
    for (const Seen& seen : seen_) {
        const int form = formOf(seen, coarseness);
        counts_.triangles += costOf(seen, form);
        add(seen, form, origin, pixelRatio);
    }

    boxes_.upload();
    if (hadDots || !dots_.empty()) {
        dotGeometry_.setVertices(dots_);
    }
    if (hadEdges || !edges_.empty()) {
        edgeGeometry_.setVertices(edges_);
    }
    std::erase_if(models_, [](const auto& entry) { return !entry.second.inUse; });
    for (auto& [key, model] : models_) {
        model.inUse = false;
        for (const std::unique_ptr<InstanceBatch>& batch : model.batches) {
            if (batch != nullptr) {
                batch->upload();
            }
        }
    }
}

} // namespace farfield
