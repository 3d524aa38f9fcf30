#pragma once

#include "blocks.h"

#include <QObject>
#include <QThreadPool>

namespace farfield {

/// Reads on workers what the streamer does not hold: chunks on modelled storage or of the past, and merged terrain.
class ChunkReader {
public:
    /// The LOD that asks for a block's merged terrain.
    static constexpr int mergedLod = 0;

    /// `onArrival` is called when a read has ended.
    explicit ChunkReader(std::function<void()> onArrival) : onArrival_(std::move(onArrival)) {}
    ChunkReader(const ChunkReader&) = delete;
    ChunkReader& operator=(const ChunkReader&) = delete;
    ~ChunkReader();

    /// The chunk, or null if there is no mesh to be had. Nullopt until it has been read: ask again after an arrival.
    std::optional<MeshStore::Shared> find(const std::shared_ptr<const SceneData>& scene, const BlockAddress& block,
                                          int lod);
    bool failedToMerge(const SceneData& scene, const BlockAddress& block) const;
    /// Forgets what was read for other scenes, and unless `keepsChunks`, all but the failures.
    void forget(const SceneData& scene, bool keepsChunks);
    void clear() { read_.clear(); }
    bool isReading() const { return !reading_.empty(); }

private:
    /// The store, the LOD, the lowest cell and the span.
    using Content = std::tuple<std::shared_ptr<MeshStore>, int, EndlessCell, int>;

    std::function<void()> onArrival_;
    std::set<Content> reading_;
    /// Null where a read failed.
    std::map<Content, MeshStore::Shared> read_;
    QObject receiver_;
    QThreadPool readers_;
};

} // namespace farfield
