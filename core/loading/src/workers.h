#pragma once

#include "farfield/loading/streamer.h"

#include <thread>

namespace farfield {

struct AssetLoad {
    std::shared_ptr<AssetSource> source;
    AssetRequest request;
};

/// One set's or asset's load. Between `submit` and `takeEnded` only the worker may touch it, except for `cancellation`.
struct LoadJob {
    Event load;
    /// `load`, with where the set belongs now. The worker never touches it.
    Event current;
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
    ChunkRequest request(int number) const {
        return {load.set,  load.lod,   number,      load.gridCell, load.cell,
                load.span, load.bytes, load.urgent, load.priority};
    }
};

class JobQueue;

/// Runs jobs on the game's job system, or else in the order given, on threads that sleep while there are none.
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
    /// Ends the jobs that have not started, waits for the others, and joins the threads.
    void finish();

private:
    StreamerOptions options_;
    /// Shared, as the game's job system may keep a job for longer than this lives.
    std::shared_ptr<JobQueue> queue_;
    std::vector<std::thread> threads_;
};

} // namespace farfield
