#include "chunk_reader.h"

#include "farfield/platform/platform.h"
#include "merged_ground.h"

namespace farfield {

ChunkReader::~ChunkReader() {
    readers_.clear();
    readers_.waitForDone();
}

std::optional<MeshStore::Shared> ChunkReader::find(const std::shared_ptr<const SceneData>& scene,
                                                   const BlockAddress& block, int lod) {
    constexpr std::size_t maxReads = 24;
    const std::shared_ptr<MeshStore>& store = scene->meshes[block.address.grouping];
    const GridCell cell = scene->grids[block.address.grouping].gridCell(block.address.cell);
    if (lod != mergedLod && !fitsLod(block, lod, *scene)) {
        return store->hasField() ? find(scene, block, mergedLod) : MeshStore::Shared();
    }
    const Content content{store, lod, lod == mergedLod ? block.address.cell : firstPlaceOf(cell), block.span};
    if (MeshStore::Shared held = lod == mergedLod ? nullptr : store->find(lod, cell)) {
        return held->mesh.indices.empty() ? read_[content] = nullptr : held;
    }
    if (const auto found = read_.find(content); found != read_.end()) {
        return found->second;
    }
    if (reading_.size() < maxReads && reading_.insert(content).second) {
        readers_.start([this, content, scene, store, block, lod, cell] {
            platform::lowerThreadPriority();
            Cancellation never;
            const Result<MeshStore::Shared> chunk =
                lod == mergedLod ? readMergedGround(store->field(), scene->grids[block.address.grouping], block)
                                 : store->read(lod, cell, never);
            QMetaObject::invokeMethod(
                &receiver_,
                [this, content, chunk = chunk ? *chunk : nullptr] {
                    reading_.erase(content);
                    read_[content] = chunk;
                    onArrival_();
                },
                Qt::QueuedConnection);
        });
    }
    return std::nullopt;
}

bool ChunkReader::failedToMerge(const SceneData& scene, const BlockAddress& block) const {
    const auto found = read_.find({scene.meshes[block.address.grouping], mergedLod, block.address.cell, block.span});
    return found != read_.end() && found->second == nullptr;
}

void ChunkReader::forget(const SceneData& scene, bool keepsChunks) {
    std::erase_if(read_, [&](const auto& entry) {
        const bool current = std::ranges::find(scene.meshes, std::get<0>(entry.first)) != scene.meshes.end();
        return !current || (entry.second != nullptr && !keepsChunks);
    });
}

} // namespace farfield
