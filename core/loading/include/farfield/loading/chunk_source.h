#pragma once

#include "farfield/streaming/handle.h"
#include "farfield/world/result.h"
#include "farfield/world/space.h"

#include <atomic>
#include <memory>
#include <optional>
#include <vector>

namespace farfield {

/// One piece of loaded content. Derive from it to hold what your ChunkSource loads.
class Chunk {
public:
    virtual ~Chunk() = default;

    /// The chunk's real size in memory. If every chunk of a set gives one, their sum replaces the size that the world
    /// declares.
    virtual std::optional<Bytes> bytes() const { return std::nullopt; }
    /// Whether the chunk's coordinates already include its cell's position, so that it must not be moved there.
    virtual bool positioned() const { return false; }
};

/// Says which chunk to load or free.
struct ChunkRequest {
    SetId set{};
    int lod = 1;
    /// Which of the set's chunks, counted from 1.
    int number = 1;
    /// The cell whose content is wanted, or the lowest cell of the block.
    GridCell gridCell{};
    /// Where the set was first wanted. On an endless axis, a pool may later show it at another repeat of `gridCell`.
    EndlessCell cell{};
    /// The number of cells along each axis that the set covers. The last block of an axis may have fewer.
    int span = 1;
    /// The declared size of the whole set in memory.
    Bytes bytes = 0;
    /// True if, when the load started, a player stood on the set or a keep-alive's load box touched it.
    bool urgent = false;
    /// Higher is needed sooner. A preload has the lowest `int`.
    int priority = 0;
};

/// Tells a load that it may stop early.
class Cancellation {
public:
    /// Whether the load is no longer wanted. Once this has returned true, it always does.
    bool requested() {
        noticed_ = noticed_ || requested_.load();
        return noticed_;
    }
    /// Whether `requested` has returned true. An error from such a load does not count as a failure.
    bool noticed() const { return noticed_; }
    /// Asks the load to stop, or takes that back. Any thread may call it.
    void set(bool requested) { requested_ = requested; }

private:
    std::atomic<bool> requested_ = false;
    bool noticed_ = false;
};

/// Reads and frees one grouping's chunks.
class ChunkSource {
public:
    virtual ~ChunkSource() = default;

    /// Loads one chunk. It runs on worker threads, several at once. An exception counts as an error.
    virtual Result<std::unique_ptr<Chunk>> load(const ChunkRequest& request, Cancellation& cancellation) = 0;
    /// Takes back a chunk, once for each that `load` returned. It runs on the thread that updates the streamer.
    virtual void free(const ChunkRequest& /*request*/, std::unique_ptr<Chunk> /*chunk*/) {}
    /// A set's size on disk, if it is known. Only simulations use it, to time the load. A block is given by its lowest
    /// cell.
    virtual std::optional<Bytes> storedSize(int /*lod*/, const GridCell& /*cell*/, int /*chunks*/) const {
        return std::nullopt;
    }
    /// Whether a set's data is missing. Only simulations use it, to fail the load without reading anything.
    virtual bool lacks(int /*lod*/, const GridCell& /*cell*/, int /*chunks*/) const { return false; }
};

/// One source for each grouping, in the order of `World::groupings`.
using Sources = std::vector<std::shared_ptr<ChunkSource>>;

} // namespace farfield
