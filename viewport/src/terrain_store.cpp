#include "farfield/viewport/terrain_store.h"

namespace farfield {
namespace {

struct HeldChunk final : Chunk {
    explicit HeldChunk(TerrainStore::Shared chunk) : terrain(std::move(chunk)) {}

    TerrainStore::Shared terrain;
};

} // namespace

Result<std::unique_ptr<Chunk>> TerrainStore::load(const ChunkRequest& request, Cancellation& cancellation) {
    if (request.number > 1) {
        return source_->load(request, cancellation);
    }
    Result<Shared> chunk = read(request.lod, request.gridCell, cancellation);
    return chunk ? Result<std::unique_ptr<Chunk>>(std::make_unique<HeldChunk>(std::move(*chunk))) : chunk.error();
}

TerrainStore::Shared TerrainStore::find(int lod, const GridCell& cell) const {
    const std::lock_guard lock(mutex_);
    const auto found = held_.find({lod, cell});
    return found != held_.end() ? found->second.lock() : nullptr;
}

Result<TerrainStore::Shared> TerrainStore::read(int lod, const GridCell& cell, Cancellation& cancellation) {
    Result<std::unique_ptr<Chunk>> loaded = source_->load({.lod = lod, .gridCell = cell}, cancellation);
    if (!loaded) {
        return loaded.error();
    }
    Shared chunk = std::static_pointer_cast<const TerrainChunk>(std::shared_ptr<const Chunk>(std::move(*loaded)));
    const std::lock_guard lock(mutex_);
    if (const std::optional<Error>& fault = chunk->pictureFault) {
        pictureFaults_.emplace(fault->message, false);
    }
    if (held_.size() >= nextPurge_) {
        std::erase_if(held_, [](const auto& entry) { return entry.second.expired(); });
        nextPurge_ = 2 * held_.size() + 64;
    }
    std::weak_ptr<const TerrainChunk>& known = held_[{lod, cell}];
    if (Shared twin = known.lock()) { // another repeat's
        return twin;
    }
    known = chunk;
    return chunk;
}

std::vector<std::string> TerrainStore::takePictureFaults() {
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
