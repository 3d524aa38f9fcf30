// Flies over a terrain pack and back, loading on threads, with a chunk source and a chunk manager of its own.
//
//     farfield generate -o mountains --size 1025
//     farfield export mountains/world.yaml -o mountains/export.json
//     ./flyover mountains/export.json
#include <farfield/loading/chunks.h>
#include <farfield/loading/exported_world.h>
#include <farfield/loading/streamer.h>

#include <algorithm>
#include <iostream>
#include <list>
#include <thread>

using namespace farfield;
using namespace std::chrono_literals;

namespace {

/// The game's own kind of chunk. A real one would hold a vertex buffer and a collider.
struct Tile final : Chunk {
    float summit = 0;
    Bytes size = 0;

    std::optional<Bytes> bytes() const override { return size; }
};

/// Turns the pack's terrain into tiles, on the worker threads.
class TileSource final : public ChunkSource {
public:
    explicit TileSource(std::shared_ptr<ChunkSource> pack) : pack_(std::move(pack)) {}

    Result<std::unique_ptr<Chunk>> load(const ChunkRequest& request, Cancellation& cancellation) override {
        const Result<std::unique_ptr<Chunk>> read = pack_->load(request, cancellation);
        if (!read) {
            return read.error();
        }
        auto tile = std::make_unique<Tile>();
        if (const auto* terrain = dynamic_cast<const TerrainChunk*>(read->get())) {
            tile->summit = std::ranges::max(terrain->heights.values);
            tile->size = terrain->mesh.vertices.size() * sizeof(Vertex);
        }
        ++alive;
        return {std::move(tile)};
    }

    void free(const ChunkRequest&, std::unique_ptr<Chunk>) override { --alive; }

    std::atomic<int> alive = 0;

private:
    std::shared_ptr<ChunkSource> pack_;
};

/// Keeps each released set for ten seconds.
class GracePeriod final : public ChunkManager {
public:
    bool keep(SetId set, const GridCell& cell, Bytes) override {
        kept_.push_back({set, cell, now_ + 10s});
        return true;
    }

    SetId take(const GridCell& cell) override {
        const auto found = std::ranges::find(kept_, cell, &Kept::cell);
        const SetId set = found != kept_.end() ? found->set : SetId{};
        evicted(set);
        return set;
    }

    void trim(Time now, std::vector<SetId>& unload) override {
        for (now_ = now; !kept_.empty() && kept_.front().until <= now; kept_.pop_front()) {
            unload.push_back(kept_.front().set);
        }
    }

    void evicted(SetId set) override {
        kept_.remove_if([set](const Kept& kept) { return kept.set == set; });
    }

private:
    struct Kept {
        SetId set;
        GridCell cell;
        Time until;
    };
    std::list<Kept> kept_;
    Time now_{0};
};

/// Where a game makes, shows, hides and destroys its scene objects.
struct Scene final : Listener {
    void prepare(SetId, int, std::span<const std::unique_ptr<Chunk>> chunks) override {
        if (const auto* tile = dynamic_cast<const Tile*>(chunks.front().get())) {
            summit = std::max(summit, tile->summit);
        }
    }
    void onWarning(const Warning& warning) override { std::cerr << "warning: " << warning.message << '\n'; }

    float summit = 0;
};

template <class T>
T orExit(Result<T> result) {
    if (!result) {
        std::cerr << result.error().message << '\n';
        std::exit(1);
    }
    return std::move(*result);
}

int fly(const char* path) {
    const ExportedWorld exported = orExit(readExport(path));
    if (exported.world.players.empty()) {
        std::cerr << "the export needs a player\n";
        return 1;
    }
    Sources sources = orExit(openSources(exported));
    const auto tiles = std::make_shared<TileSource>(sources[0]);
    sources[0] = tiles;

    Scene scene;
    Streamer streamer(orExit(Engine::create(exported.world)), sources, {.threads = 2});
    streamer.addListener(scene);
    Engine& engine = streamer.engine();
    engine.setChunkManager(0, 1, std::make_shared<GracePeriod>());
    const PlayerId player = orExit(engine.addPlayer(exported.world.players.front()));

    const Bounds land = engine.grid(0).bounds(engine.grid(0).all());
    constexpr int frames = 600;
    for (int frame = 0; frame <= frames; ++frame) {
        const double along = 1 - std::abs(2.0 * frame / frames - 1);
        engine.movePlayer(player, land.min + land.size() * (0.1 + 0.8 * along));
        streamer.update(frame * 16ms);
        // This flight has no frames to draw, so it waits for the loads instead.
        while (!engine.surroundingsReady(player)) {
            std::this_thread::sleep_for(1ms);
            streamer.update(frame * 16ms);
        }
    }

    const Statistics totals = engine.statistics();
    streamer.close();
    std::cout << totals.loads << " loads, " << totals.poolHits << " sets reused, " << totals.failed
              << " failed, the highest summit " << scene.summit << " m, " << tiles->alive << " tiles left\n";
    return totals.failed == 0 ? 0 : 1;
}

} // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): each Result is tested before it is read
int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: flyover EXPORT\n";
        return 2;
    }
    return fly(argv[1]);
}
