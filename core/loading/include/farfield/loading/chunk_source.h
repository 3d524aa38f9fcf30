#pragma once

#include "farfield/streaming/handle.h"
#include "farfield/world/result.h"
#include "farfield/world/space.h"

#include <atomic>
#include <memory>
#include <optional>
#include <vector>

namespace farfield {

/// Whatever a source loads.
class Chunk {
public:
    virtual ~Chunk() = default;

    /// Its real size. If every chunk of a set gives one, their sum replaces the size that the world declares.
    virtual std::optional<Bytes> bytes() const { return std::nullopt; }
    /// Its coordinates already include its cell's position.
    virtual bool positioned() const { return false; }
};

struct ChunkRequest {
    SetId set;
    int lod = 1;
    /// From 1.
    int number = 1;
    GridCell gridCell;
    /// The repeat that first asked for it. A pool may hand it to another.
    EndlessCell cell;
};

/// Tells a load that it may stop early.
class Cancellation {
public:
    bool requested() {
        noticed_ = noticed_ || requested_.load();
        return noticed_;
    }
    /// The load has seen a request, so an error from it is no failure.
    bool noticed() const { return noticed_; }
    /// From any thread.
    void set(bool requested) { requested_ = requested; }

private:
    std::atomic<bool> requested_ = false;
    bool noticed_ = false;
};

/// Reads and frees one grouping's chunks.
class ChunkSource {
public:
    virtual ~ChunkSource() = default;

    /// On a worker thread, and on several at once.
    virtual Result<std::unique_ptr<Chunk>> load(const ChunkRequest& request, Cancellation& cancellation) = 0;
    /// On the thread that updates, once for each chunk that `load` gave.
    virtual void free(const ChunkRequest& /*request*/, std::unique_ptr<Chunk> /*chunk*/) {}
    /// What a set takes as stored, for modelled storage.
    virtual std::optional<Bytes> storedSize(int /*lod*/, const GridCell& /*cell*/, int /*chunks*/) const {
        return std::nullopt;
    }
    /// Its load would fail, as modelled storage should know.
    virtual bool lacks(int /*lod*/, const GridCell& /*cell*/, int /*chunks*/) const { return false; }
};

/// One for each grouping.
using Sources = std::vector<std::shared_ptr<ChunkSource>>;

} // namespace farfield
