#pragma once

#include "farfield/loading/streamer.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace farfield {

struct AssetLoad {
    std::shared_ptr<AssetSource> source;
    AssetRequest request;
};

/// One set's or asset's load. Between `submit` and `takeEnded` only the worker may touch it, except for `cancellation`.
struct LoadJob {
    Event load;
    /// Null for an asset.
    std::shared_ptr<ChunkSource> source;
    /// Null for a set.
    std::unique_ptr<const AssetLoad> asset;
    /// What a set's own copies of its assets add to the real size of its chunks.
    Bytes assetBytes = 0;
    Cancellation cancellation;
    std::vector<std::unique_ptr<Chunk>> chunks;
    std::optional<Error> error;
    /// Set once the engine knows that an asset has loaded. The worker never touches it.
    bool prepared = false;

    std::size_t chunkCount() const { return asset != nullptr ? 1 : load.chunks; }
    ChunkRequest request(int number) const { return {load.set, load.lod, number, load.gridCell, load.cell, load.span}; }
};

/// Runs jobs in the order given, on threads that sleep while there are none.
class Workers {
public:
    explicit Workers(StreamerOptions options);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers() { finish(); }

    void submit(LoadJob& job);
    /// Hands back the job that ended first, or null if none has.
    LoadJob* takeEnded();
    bool anyEnded() const;
    /// Waits for every job to end, and joins the threads.
    void finish();

private:
    void work();

    StreamerOptions options_;
    mutable std::mutex mutex_;
    std::condition_variable wake_;
    std::deque<LoadJob*> waiting_;
    std::deque<LoadJob*> ended_;
    bool finishing_ = false;
    std::vector<std::thread> threads_;
};

} // namespace farfield
