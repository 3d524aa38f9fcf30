#pragma once

#include "farfield/loading/asset_source.h"
#include "farfield/streaming/engine.h"

#include <functional>

namespace farfield {

/// Receives a Streamer's callbacks, on the thread that updates it. A callback may query the engine, make changes for
/// the next update, and add or remove listeners. It must not update, redefine or close the streamer.
class Listener {
public:
    virtual ~Listener() = default;

    /// Called by `prepareSet`, unless you override that.
    virtual void prepare(SetId /*set*/, int /*lod*/, std::span<const std::unique_ptr<Chunk>> /*chunks*/) {}
    /// Called for each event, in order. During a `free` or `freeAsset` event, what was loaded still exists.
    virtual void onEvent(const Event& /*event*/) {}
    /// Called for each warning, after the update's events.
    virtual void onWarning(const Warning& /*warning*/) {}
    /// Called when an asset has loaded, and so before `prepare` for any set that needs it: upload it here. It is not
    /// called for an asset whose load fails or is stopped by `close`.
    virtual void prepareAsset(const AssetRequest& /*request*/, const Chunk& /*asset*/) {}
    /// Called when all of a set's chunks have loaded: make its scene objects here, hidden. It is not called for a set
    /// whose load fails or is stopped by `close`. `load` is its `load` event, with its grouping, cell and bounds as
    /// they are now. On an endless axis it may be attached at another repeat, so place it by its `attach` event.
    virtual void prepareSet(const Event& load, std::span<const std::unique_ptr<Chunk>> chunks) {
        prepare(load.set, load.lod, chunks);
    }
};

struct StreamerOptions {
    /// The number of worker threads.
    int threads = 2;
    /// Called once on each worker thread as it starts, for example to name it or lower its priority.
    std::function<void()> onWorkerStart{};
    /// Called on a worker thread when a load has ended, to wake a host that does not update every frame.
    std::function<void()> onLoadEnded{};
    /// Loads the world's assets. Without one they are counted as declared, and each is a PlaceholderChunk.
    std::shared_ptr<AssetSource> assets{};
    /// Hands each load to the game's own job system, and no threads are then started. It is called inside `update`
    /// with the `load` or `loadAsset` event. Call `job` on any thread, at once or later. Dropping it fails the load.
    /// One that has not started by `close` does nothing, and may outlive the streamer.
    std::function<void(std::function<void()> job, const Event& load)> startJob{};
};

/// What `Streamer::redefine` does with a grouping that is given another source object than it had.
enum class ReplacedSource : std::uint8_t {
    reload,   ///< It has other content, so all the grouping's sets are loaded again.
    keepSets, ///< It reads the same content, so only the sets that the changed world affects are loaded again.
};

/// Runs an engine and does its loads, by calling its sources on worker threads. Use it from one thread at a time.
class Streamer {
public:
    /// `sources` needs one source for each of the world's groupings, in order.
    Streamer(Engine engine, Sources sources, StreamerOptions options = {});
    Streamer(const Streamer&) = delete;
    Streamer& operator=(const Streamer&) = delete;
    /// Calls `close`, so listeners must outlive the streamer or be removed first.
    ~Streamer();

    /// The engine, for players, regions and queries. Leave its `update`, `redefine` and load reports to the streamer.
    Engine& engine();
    const Engine& engine() const;

    /// A listener that is added inside a callback starts with the next event, warning or prepared set.
    void addListener(Listener& listener);
    /// The listener is never called again, even if it is removed inside a callback.
    void removeListener(Listener& listener);

    /// Reports finished loads, updates the engine and carries out its events. It never waits for a worker. At most
    /// `maxPrepared` sets and assets are prepared; the rest wait for a later update, and count as running loads.
    Update update(Time now, std::size_t maxPrepared = SIZE_MAX);
    /// Whether a load has ended on a worker and is waiting for `update`.
    bool hasArrivals() const;

    /// Applies a changed world, as `Engine::redefine` does. A grouping whose name or source object has changed is
    /// loaded again, so pass the same object for one whose content has not.
    Result<Done> redefine(World world, Sources sources);
    /// Applies a changed world with stated renames, as `Engine::redefine` does. `replaced` says what happens to the
    /// sets of a grouping that gets another source object.
    Result<Done> redefine(World world, Sources sources, const Renames& renames,
                          ReplacedSource replaced = ReplacedSource::reload);

    /// One of a set's chunks, counted from 1, or null. Chunks exist from `prepare` until the set's `free` event. If
    /// that needs confirmation, they last until the first update after `Engine::confirmFree`.
    const Chunk* chunk(SetId set, int number = 1) const;
    /// A loaded asset, or null. It exists from `prepareAsset` until its `freeAsset` event. `Engine::assetTicket` gives
    /// the ticket for an index.
    const Chunk* asset(SetId ticket) const;

    /// Cancels all loads, waits for those that run, and frees every chunk and asset, confirmed or not. Nothing streams
    /// afterwards. To save sets first, call `Engine::shutDown` and update until the statistics are settled.
    void close();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace farfield
