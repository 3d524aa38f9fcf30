#include "farfield/preview/mesh_store.h"

namespace farfield {
namespace {

struct HeldChunk final : Chunk {
    explicit HeldChunk(MeshStore::Shared chunk) : terrain(std::move(chunk)) {}

    MeshStore::Shared terrain;
};

/// What moves a model to its place, measured from its block's lowest corner. Tools put the pivot in one of a few
/// places, and the first that leaves most of the model in its block is taken.
Vec3 offsetInBlock(const Bounds& model, const Grid& grid, const CellBlock& block) {
    const Bounds home = grid.bounds(block);
    const double depth = grid.axes() == Axes::xy ? 0 : home.size().z;
    const auto cornersInside = [&](const Vec3& offset) {
        int count = 0;
        for (int corner = 0; corner < 8; ++corner) {
            Vec3 point = home.min + offset;
            for (int axis = 0; axis < 3; ++axis) {
                point[axis] += std::lerp(model.min[axis], model.max[axis], ((corner >> axis) & 1) != 0 ? 0.75 : 0.25);
            }
            count += block.contains(grid.cellAt(point)) ? 1 : 0;
        }
        return count;
    };
    // The south-western corner, the world's origin, the north-western corner, the origin of a world whose rows follow
    // the file's own z, and the middle.
    const std::array offsets{Vec3{}, home.min * -1, Vec3{0, 0, depth},
                             Vec3{-home.min.x, -home.min.y, depth > 0 ? home.max.z : 0},
                             Vec3{home.size().x / 2, 0, depth / 2}};
    const auto fits = std::ranges::find_if(offsets, [&](const Vec3& offset) { return cornersInside(offset) > 4; });
    return fits != offsets.end() ? *fits : std::ranges::max(offsets, {}, cornersInside);
}

} // namespace

Result<std::unique_ptr<Chunk>> MeshStore::load(const ChunkRequest& request, Cancellation& cancellation) {
    if (request.number > 1) {
        return source_->load(request, cancellation);
    }
    Result<Shared> chunk = read(request.lod, request.gridCell, cancellation);
    return chunk ? Result<std::unique_ptr<Chunk>>(std::make_unique<HeldChunk>(std::move(*chunk))) : chunk.error();
}

Result<std::unique_ptr<Chunk>> MeshStore::readModels(const Models& models, int lod, const GridCell& cell,
                                                     Cancellation& cancellation) const {
    const int span = models.catalog.span(lod);
    ColouredMesh mesh;
    for (int number = 1; number <= models.catalog.spec(lod, cell).chunks; ++number) {
        const Result<std::unique_ptr<Chunk>> loaded =
            source_->load({.lod = lod, .number = number, .gridCell = cell, .span = span}, cancellation);
        const auto* file = loaded ? static_cast<const FileChunk*>(loaded->get()) : nullptr;
        if (const Status added = file == nullptr                                 ? loaded.error()
                                 : isModel(file->path) && !file->content.empty() ? models.read(*file, mesh)
                                                                                 : Done{};
            !added) {
            return added.error();
        }
    }
    auto set = std::make_unique<PaintedChunk>();
    set->mesh = {std::move(mesh.vertices), std::move(mesh.indices)};
    set->colours = std::move(mesh.colours);
    set->drawingFault = mesh.note.empty() ? std::nullopt : std::optional(Error{mesh.note});
    if (!set->mesh.vertices.empty()) {
        const Vec3 offset =
            offsetInBlock(boundsOf(set->mesh), models.grid, models.grid.blockAt(firstPlaceOf(cell), span));
        for (Vertex& vertex : set->mesh.vertices) {
            for (int axis = 0; axis < 3; ++axis) {
                vertex.position[axis] = static_cast<float>(vertex.position[axis] + offset[axis]);
            }
        }
    }
    return {std::move(set)};
}

MeshStore::Shared MeshStore::find(int lod, const GridCell& cell) const {
    const std::lock_guard lock(mutex_);
    const auto found = held_.find({lod, cell});
    return found != held_.end() ? found->second.lock() : nullptr;
}

Result<MeshStore::Shared> MeshStore::read(int lod, const GridCell& cell, Cancellation& cancellation) {
    Result<std::unique_ptr<Chunk>> loaded = models_ ? readModels(*models_, lod, cell, cancellation)
                                                    : source_->load({.lod = lod, .gridCell = cell}, cancellation);
    if (!loaded) {
        return loaded.error();
    }
    Shared chunk = std::static_pointer_cast<const PaintedChunk>(std::shared_ptr<const Chunk>(std::move(*loaded)));
    const std::lock_guard lock(mutex_);
    if (const std::optional<Error>& fault = chunk->drawingFault) {
        drawingFaults_.emplace(
            fault->message + (models_ ? "" : "; cells over it are drawn blurred, and fail at a finer LOD"), false);
    }
    if (held_.size() >= nextPurge_) {
        std::erase_if(held_, [](const auto& entry) { return entry.second.expired(); });
        nextPurge_ = 2 * held_.size() + 64;
    }
    std::weak_ptr<const PaintedChunk>& known = held_[{lod, cell}];
    if (Shared twin = known.lock()) { // already loaded for another repeat
        return twin;
    }
    known = chunk;
    return chunk;
}

std::optional<double> MeshStore::bestHeight(const GridCell& cell, const Lattice& lattice, double x, double z) {
    constexpr std::size_t maxPatches = 16'384;
    const int quads = std::min(lattice.quads, 16);
    const auto firstOf = [&](double steps) {
        return std::clamp(static_cast<int>(steps) / quads * quads, 0, lattice.quads - quads);
    };
    const int column = firstOf(x / lattice.stepX());
    const int row = firstOf(z / lattice.stepZ());
    const std::lock_guard lock(mutex_);
    if (patches_.size() >= maxPatches) {
        patches_.clear();
    }
    const auto [patch, added] = patches_.try_emplace({cell, column, row});
    if (added) {
        const Bounds area{{lattice.x(column), 0, lattice.z(row)},
                          {lattice.x(column + quads), 0, lattice.z(row + quads)}};
        if (const Result<Samples> samples = field_->sample({area, quads})) {
            patch->second = cellHeights(*samples);
        }
    }
    return patch->second.values.empty()
               ? std::nullopt
               : std::optional(patch->second.heightAt(x - column * lattice.stepX(), z - row * lattice.stepZ()));
}

std::vector<std::string> MeshStore::takeDrawingFaults() {
    const std::lock_guard lock(mutex_);
    std::vector<std::string> fresh;
    for (auto& [message, taken] : drawingFaults_) {
        if (!std::exchange(taken, true)) {
            fresh.push_back(message);
        }
    }
    return fresh;
}

} // namespace farfield
