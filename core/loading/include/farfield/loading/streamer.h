#pragma once

#include "farfield/loading/chunk_source.h"
#include "farfield/streaming/engine.h"

#include <functional>

namespace farfield {

/// Hears from a Streamer, on the thread that updates it. It may query the engine and give it changes for the next
/// update, but must not update or redefine it.
class Listener {
public:
    virtual ~Listener() = default;

    /// All of a set's chunks have arrived: the moment to make its scene objects, hidden. A set that fails, or is cut
    /// short by `close`, is freed without this.
    virtual void prepare(SetId /*set*/, int /*lod*/, std::span<const std::unique_ptr<Chunk>> /*chunks*/) {}
    /// For `free`, before the chunks go back to their source.
    virtual void onEvent(const Event& /*event*/) {}
    virtual void onWarning(const Warning& /*warning*/) {}
};

struct StreamerOptions {
    int threads = 2;
    /// Each worker calls it once, to name itself or lower its priority.
    std::function<void()> onWorkerStart;
    /// A worker calls it when a load has ended, for hosts that do not update every frame.
    std::function<void()> onLoadEnded;
};

/// Drives an engine with real loads on worker threads.
class Streamer {
public:
    Streamer(Engine engine, Sources sources, StreamerOptions options = {});
    Streamer(const Streamer&) = delete;
    Streamer& operator=(const Streamer&) = delete;
    /// Closes, so listeners must outlive it or be removed.
    ~Streamer();

    /// For players, regions and queries. Updates, load reports and new definitions go through the streamer.
    Engine& engine();
    const Engine& engine() const;

    void addListener(Listener& listener);
    void removeListener(Listener& listener);

    /// Never waits for a worker. At most `mostPrepared` sets are prepared; the others wait, and keep their load slots.
    Update update(Time now, std::size_t mostPrepared = SIZE_MAX);
    /// Some load has ended that no update has taken in.
    bool hasArrivals() const;

    Status redefine(World world, Sources sources);

    /// A chunk of a set that has been prepared and not yet freed. `number` is from 1.
    const Chunk* chunk(SetId set, int number = 1) const;

    /// Cancels all loads, waits for the workers, and frees every chunk. Nothing streams after it.
    void close();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace farfield
