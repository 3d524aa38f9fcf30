#include "farfield/loading/streamer.h"

#include "farfield/loading/chunks.h"
#include "farfield/streaming/stand_in.h"
#include "farfield/world/world_match.h"
#include "listener_list.h"
#include "workers.h"

#include <cassert>
#include <map>

namespace farfield {
namespace {

class PlaceholderAssets final : public AssetSource {
public:
    Result<std::unique_ptr<Chunk>> load(const AssetRequest&, Cancellation&) override {
        return {std::make_unique<PlaceholderChunk>()};
    }
};

} // namespace

struct Streamer::State {
    State(Engine initialEngine, Sources initialSources, StreamerOptions options)
        : engine(std::move(initialEngine)),
          sources(std::move(initialSources)),
          assetSource(options.assets != nullptr ? options.assets : std::make_shared<PlaceholderAssets>()),
          workers(std::move(options)) {}

    /// Tells the engine how a load ended. Returns whether the set or asset was prepared.
    bool reportLoad(LoadJob& job);
    bool prepareSet(LoadJob& job);
    bool prepareAsset(LoadJob& job);
    void handleEvent(const Event& event);
    void handleAssetEvent(const Event& event);
    /// Gives the set's chunks back to their source, and forgets its job.
    void freeChunks(SetId set);
    void freeConfirmedSets();
    /// `apply` hands the world to the engine.
    template <class Apply>
    Status redefine(World world, Sources newSources, const Renames& renames, ReplacedSource replaced, Apply apply);

    Engine engine;
    Sources sources;
    std::shared_ptr<AssetSource> assetSource;
    ListenerList listeners;
    /// One for each set and asset, from the event that starts its load until it is freed.
    std::map<SetId, LoadJob> jobs;
    /// Sets that have had their `free` event, and keep their chunks until the host confirms it.
    std::vector<SetId> unconfirmed;
    Workers workers;
    Time now{0};
    bool closed = false;
};

bool Streamer::State::reportLoad(LoadJob& job) {
    const SetId set = job.load.set;
    if (closed || (job.error && job.cancellation.noticed())) {
        engine.abandonLoad(set);
        return false;
    }
    if (job.error) {
        engine.failLoad(set, job.error->message);
        return false;
    }
    return job.asset != nullptr ? prepareAsset(job) : prepareSet(job);
}

bool Streamer::State::prepareAsset(LoadJob& job) {
    const Chunk& asset = *job.chunks.front();
    if (!engine.finishLoad(job.load.set, asset.bytes())) {
        engine.failLoad(job.load.set, "it reports more than the limit of 1 TiB");
        return false;
    }
    job.prepared = true;
    listeners.notify(&Listener::prepareAsset, job.asset->request, asset);
    return true;
}

bool Streamer::State::prepareSet(LoadJob& job) {
    const SetId set = job.load.set;
    std::optional<Bytes> bytes = job.assetBytes;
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
    listeners.notify(&Listener::prepareSet, job.current, job.chunks);
    return true;
}

void Streamer::State::handleEvent(const Event& event) {
    listeners.notify(&Listener::onEvent, event);
    if (isAssetEvent(event.kind)) {
        handleAssetEvent(event);
    } else if (event.kind == EventKind::load) {
        LoadJob& job = jobs[event.set];
        job.load = job.current = event;
        job.source = sources[event.grouping];
        if (!engine.world().groupings[event.grouping].shareAssets) {
            job.assetBytes = engine.spec(event.grouping, event.lod, event.gridCell).assetBytes;
        }
        workers.submit(job);
    } else if (event.kind == EventKind::cancel || event.kind == EventKind::adopt) {
        LoadJob& job = jobs.at(event.set);
        job.current.grouping = event.grouping;
        job.current.cell = event.cell;
        job.current.bounds = event.bounds;
        // Where nothing is shown, this set can serve until the wanted ones arrive, so let the load go on.
        job.cancellation.set(event.kind == EventKind::cancel && !couldStandIn(engine, event.set));
    } else if (event.kind == EventKind::free) {
        if (event.needsConfirmation && engine.awaitsFreeConfirmation(event.set)) {
            unconfirmed.push_back(event.set);
        } else {
            freeChunks(event.set);
        }
    }
}

void Streamer::State::handleAssetEvent(const Event& event) {
    LoadJob& job = jobs[event.set];
    if (event.kind == EventKind::loadAsset) {
        job.load = job.current = event;
        job.asset = std::make_unique<const AssetLoad>(
            AssetLoad{assetSource, {event.set, event.asset, engine.asset(event.asset), event.urgent, event.priority}});
        workers.submit(job);
    } else if (event.kind == EventKind::freeAsset) {
        if (!job.chunks.empty()) {
            assetSource->free(job.asset->request, std::move(job.chunks.front()));
        }
        jobs.erase(event.set);
    } else {
        job.cancellation.set(event.kind == EventKind::cancelAsset);
    }
}

void Streamer::State::freeChunks(SetId set) {
    LoadJob& job = jobs.at(set);
    int number = 0;
    for (std::unique_ptr<Chunk>& chunk : job.chunks) {
        engine.detachChunk(set, ++number);
        job.source->free(job.request(number), std::move(chunk));
    }
    jobs.erase(set);
}

void Streamer::State::freeConfirmedSets() {
    std::erase_if(unconfirmed, [this](SetId set) {
        const bool confirmed = !engine.awaitsFreeConfirmation(set);
        if (confirmed) {
            freeChunks(set);
        }
        return confirmed;
    });
}

template <class Apply>
Status Streamer::State::redefine(World world, Sources newSources, const Renames& renames, ReplacedSource replaced,
                                 Apply apply) {
    if (newSources.size() != world.groupings.size()) {
        return Error{"each grouping needs one source"};
    }
    const Result<WorldMatch> match = matchWorlds(engine.world(), world, renames);
    if (!match) {
        return match.error();
    }
    if (Status applied = apply(std::move(world)); !applied) {
        return applied;
    }
    for (auto& [set, job] : jobs) {
        if (int& grouping = job.current.grouping; grouping != removedGrouping) {
            grouping = match->groupings[grouping].value_or(removedGrouping);
        }
    }
    const Sources oldSources = std::exchange(sources, std::move(newSources));
    for (std::size_t old = 0; old < oldSources.size(); ++old) {
        const std::optional<int> index = match->groupings[old];
        if (replaced == ReplacedSource::reload && index && sources[*index] != oldSources[old]) {
            engine.reload(*index);
        }
    }
    return Done{};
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
    state_->listeners.add(listener);
}
void Streamer::removeListener(Listener& listener) {
    state_->listeners.remove(listener);
}

bool Streamer::hasArrivals() const {
    return state_->workers.anyEnded();
}

Update Streamer::update(Time now, std::size_t maxPrepared) {
    State& state = *state_;
    state.now = now;
    state.listeners.compact();
    if (state.closed) {
        state.engine.shutDown(); // there are no workers left to serve new users
    }
    for (LoadJob* job = nullptr; maxPrepared > 0 && (job = state.workers.takeEnded()) != nullptr;) {
        maxPrepared -= state.reportLoad(*job) ? 1 : 0;
    }
    state.freeConfirmedSets(); // before the loads that take their memory
    const Update update = state.engine.update(now);
    for (const Event& event : update.events) {
        state.handleEvent(event);
    }
    for (const Warning& warning : update.warnings) {
        state.listeners.notify(&Listener::onWarning, warning);
    }
    return update;
}

Status Streamer::redefine(World world, Sources sources) {
    return state_->redefine(std::move(world), std::move(sources), {}, ReplacedSource::reload,
                            [this](World changed) { return engine().redefine(std::move(changed)); });
}

Status Streamer::redefine(World world, Sources sources, const Renames& renames, ReplacedSource replaced) {
    return state_->redefine(std::move(world), std::move(sources), renames, replaced,
                            [&](World changed) { return engine().redefine(std::move(changed), renames); });
}

const Chunk* Streamer::chunk(SetId set, int number) const {
    // The engine has a set's chunks only once no worker can touch them.
    return state_->engine.chunk(set, number) ? state_->jobs.at(set).chunks[number - 1].get() : nullptr;
}

const Chunk* Streamer::asset(SetId ticket) const {
    const auto job = state_->jobs.find(ticket);
    return job != state_->jobs.end() && job->second.prepared ? job->second.chunks.front().get() : nullptr;
}

void Streamer::close() {
    state_->closed = true;
    update(state_->now);
    state_->workers.finish();
    // Limits for each update spread the releases over many, and a set's assets are freed after it.
    for (bool progress = true; progress && !state_->jobs.empty();) {
        progress = !update(state_->now).events.empty() || !state_->unconfirmed.empty();
        for (const SetId set : std::exchange(state_->unconfirmed, {})) {
            state_->freeChunks(set);
            state_->engine.confirmFree(set);
        }
    }
}

} // namespace farfield
