#include "farfield/preview/mesh_store.h"

namespace farfield {
namespace {

struct HeldChunk final : Chunk {
    explicit HeldChunk(MeshStore::Shared chunk) : terrain(std::move(chunk)) {}

    MeshStore::Shared terrain;
};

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
    // Some tools export chunks in world coordinates, so make those relative to their block.
    const CellBlock block = models.grid.blockAt(firstPlaceOf(cell), span);
    const Bounds home = models.grid.bounds(block);
    const Vec3 middle = set->mesh.vertices.empty() ? Vec3{} : boundsOf(set->mesh).centre();
    if (block.contains(models.grid.cellAt(middle)) && !block.contains(models.grid.cellAt(middle + home.min))) {
        for (Vertex& vertex : set->mesh.vertices) {
            for (int axis = 0; axis < 3; ++axis) {
                vertex.position[axis] = static_cast<float>(vertex.position[axis] - home.min[axis]);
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
    if (const std::optional<Error>& fault = chunk->pictureFault) {
        pictureFaults_.emplace(fault->message, false);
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

std::vector<std::string> MeshStore::takePictureFaults() {
    const std::lock_guard lock(mutex_);
    std::vector<std::string> fresh;
    for (auto& [message, taken] : pictureFaults_) {
        if (!std::exchange(taken, true)) {
            fresh.push_back(message);
        }
    }
    return fresh;
}

} // namespace farfield
