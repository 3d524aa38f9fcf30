#include "farfield/loading/streamer.h"

#include "workers.h"

#include <cassert>
#include <map>

namespace farfield {

struct Streamer::State {
    State(Engine driven, Sources given, StreamerOptions options)
        : engine(std::move(driven)), sources(std::move(given)), workers(std::move(options)) {}

    /// Returns whether the set was prepared.
    bool takeIn(LoadJob& job);
    void carryOut(const Event& event);

    Engine engine;
    Sources sources;
    std::vector<Listener*> listeners;
    /// From a set's `load` to its `free`.
    std::map<SetId, LoadJob> jobs;
    Workers workers;
    Time now{0};
    bool closed = false;
};

bool Streamer::State::takeIn(LoadJob& job) {
    const SetId set = job.load.set;
    if (closed || (job.error && job.cancellation.noticed())) {
        engine.abandonLoad(set);
        return false;
    }
    if (job.error) {
        engine.failLoad(set, job.error->message);
        return false;
    }
    std::optional<Bytes> bytes = 0;
    int number = 0;
    for (const std::unique_ptr<Chunk>& chunk : job.chunks) {
        engine.attachChunk(set, ++number, {reinterpret_cast<std::uintptr_t>(chunk.get()), chunk->positioned()});
        const std::optional<Bytes> size = chunk->bytes();
        bytes = bytes && size ? std::optional(*bytes + *size) : std::nullopt;
    }
    if (!engine.finishLoad(set, bytes)) {
        engine.failLoad(set, "its chunks report more than the limit of 1 TiB");
        return false;
    }
    for (Listener* listener : listeners) {
        listener->prepare(set, job.load.lod, job.chunks);
    }
    return true;
}

void Streamer::State::carryOut(const Event& event) {
    for (Listener* listener : listeners) {
        listener->onEvent(event);
    }
    if (event.kind == EventKind::load) {
        LoadJob& job = jobs[event.set];
        job.load = event;
        job.source = sources[event.grouping];
        workers.submit(job);
    } else if (event.kind == EventKind::cancel || event.kind == EventKind::adopt) {
        // A blank cell that wants another LOD takes this one as a stand-in, so the load should go on.
        const std::optional<WorldCell> cell = engine.cell(event.grouping, event.cell);
        jobs.at(event.set).cancellation.set(event.kind == EventKind::cancel && !(cell && cell->shownLod == 0));
    } else if (event.kind == EventKind::free) {
        LoadJob& job = jobs.at(event.set);
        int number = 0;
        for (std::unique_ptr<Chunk>& chunk : job.chunks) {
            engine.detachChunk(event.set, ++number);
            job.source->free(job.request(number), std::move(chunk));
        }
        jobs.erase(event.set);
    }
}

Streamer::Streamer(Engine engine, Sources sources, StreamerOptions options)
    : state_(std::make_unique<State>(std::move(engine), std::move(sources), std::move(options))) {
    assert(state_->sources.size() == state_->engine.world().groupings.size());
}

Streamer::~Streamer() {
    close();
}

Engine& Streamer::engine() {
    return state_->engine;
}
const Engine& Streamer::engine() const {
    return state_->engine;
}

void Streamer::addListener(Listener& listener) {
    state_->listeners.push_back(&listener);
}
void Streamer::removeListener(Listener& listener) {
    std::erase(state_->listeners, &listener);
}

bool Streamer::hasArrivals() const {
    return state_->workers.anyEnded();
}

Update Streamer::update(Time now, std::size_t mostPrepared) {
    State& state = *state_;
    state.now = now;
    if (state.closed) {
        state.engine.shutDown(); // there are no workers left to serve new users
    }
    for (LoadJob* job = nullptr; mostPrepared > 0 && (job = state.workers.takeEnded()) != nullptr;) {
        mostPrepared -= state.takeIn(*job) ? 1 : 0;
    }
    const Update update = state.engine.update(now);
    for (const Event& event : update.events) {
        state.carryOut(event);
    }
    for (const Warning& warning : update.warnings) {
        for (Listener* listener : state.listeners) {
            listener->onWarning(warning);
        }
    }
    return update;
}

Status Streamer::redefine(World world, Sources sources) {
    if (sources.size() != world.groupings.size()) {
        return Error{"each grouping needs one source"};
    }
    Status status = state_->engine.redefine(std::move(world));
    if (status) {
        state_->sources = std::move(sources);
    }
    return status;
}

const Chunk* Streamer::chunk(SetId set, int number) const {
    // The engine has a set's chunks only once no worker can touch them.
    return state_->engine.chunk(set, number) ? state_->jobs.at(set).chunks[number - 1].get() : nullptr;
}

void Streamer::close() {
    state_->closed = true;
    update(state_->now);
    state_->workers.finish();
    update(state_->now);
}

} // namespace farfield
