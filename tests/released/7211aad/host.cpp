// A game written against the C++ headers of 7211aad. It must keep compiling without a warning, and passing, unchanged.
// It fills its structs by position, so a member that is moved, or added without a default, breaks it.
//
//     host RELEASED_FOLDER
#include <farfield/loading/chunks.h>
#include <farfield/loading/exported_world.h>
#include <farfield/loading/streamer.h>
#include <farfield/world/chunk_names.h>

#include <iostream>
#include <map>
#include <thread>

using namespace farfield;
using namespace std::chrono_literals;

#define CHECK(...) check(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __LINE__)

namespace {

void check(bool condition, const char* text, int line) {
    if (!condition) {
        std::cerr << "host.cpp:" << line << ": failed: " << text << '\n';
        std::exit(1);
    }
}

template <class T>
T orExit(Result<T> result) {
    check(static_cast<bool>(result), result ? "" : result.error().message.c_str(), __LINE__);
    return std::move(*result);
}

World defineWorld() {
    const Lineage lineage{-1, false};
    const CellBox corner{IndexRange{8, 8, false}, IndexRange{8, 8, false}, std::nullopt, lineage};
    const CellBox first{{1, 1, false}, {1, 1, false}, std::nullopt, lineage};
    const GridDefinition grid{Axes::xz,     AxisSizes{8, 100, {}}, AxisSizes{8, 100, {}},
                              std::nullopt, Vec3{0, 0, 0},         EndlessAxes{false, true, false},
                              {corner}};
    const Source source{SourceKind::placeholder, 1, 400, std::nullopt, "", "", "", 1, MissingFile::error};
    const PoolDefinition pool{PoolKind::distance, 3, Metric::manhattan, 1s, 20};
    const LodGroup detailed{"near", 1000, 500, 2, 8, "", pool, {Override{first, 7000, 900, 3}}, lineage};
    const LodGroup coarse{"far", 10,     std::nullopt, 1, 2, "", {PoolKind::none, {}, Metric::chebyshev, 1s, {}},
                          {},    lineage};
    return {"island",
            Vec3{0, 0, 0},
            EndlessAxes{false, false, false},
            Budget{Bytes{1} << 20, 4, 16},
            {Grouping{"land", grid, source, 500, {detailed, coarse}, lineage}},
            {Blueprint{"walk", {1, 2}, {}, {}, Shape::square, 10, 0s, lineage},
             Blueprint{"spot",
                       {},
                       {},
                       {BlueprintCells{{{0, 0, false}, {0, 0, false}, {}, lineage}, 2}},
                       Shape::square,
                       0,
                       0s,
                       lineage}},
            {Region{"dock", false, 2, {RegionCells{first, "land", 1}}, lineage}},
            {Player{"hero", {450, 0, 450}, {BlueprintChoice{"land", "walk"}}, Tracking{true, {}}, lineage}},
            {KeepAlive{"fire", "land", 2, {50, 0, 750}, Bounds{{-1, 0, -1}, {1, 0, 1}}, 5, lineage}}};
}

void useGeometry(const World& world) {
    const Grid grid(world, world.groupings[0].grid);
    const Axis& columns = grid.columns();
    CHECK(grid.axes() == Axes::xz && grid.dimensions() == 2 && grid.repeats() && grid.component(1) == 0);
    CHECK(columns.count() == 8 && columns.endless() && columns.period() == 800 && columns.length() == 800);
    CHECK(columns.indexAt(850) == 9 && columns.gridIndex(9) == 1 && columns.lowerEdge(9) == 800 &&
          columns.gap(1, 8) == 1);
    CHECK(grid.rows().clamp(20) == 8 && !grid.axis(0).includes(9) && grid.layers().count() == 1);
    const EndlessCell cell = grid.cellAt({850, 0, 50});
    CHECK(grid.isRepeat(cell) && firstPlaceOf(grid.gridCell(cell)) == EndlessCell{1, 1, 1});
    CHECK(grid.bounds(cell).centre() == Vec3{850, 0, 50} && grid.contentBounds(GridCell{1, 1, 1}).size().x == 100);
    CHECK(grid.hasDisabledCells() && !grid.hasContent({8, 8, 1}) && grid.repeatOffset(cell).column == 8);
    const CellBlock block = grid.clip(grid.touchedBy(world.keepAlives[0].keepBox()));
    CHECK(block.cellCount() == 1 && grid.all().contains(block.min) && !block.within(grid.all()).empty());
    CHECK(grid.resolve(world.regions[0].cells[0]).movedBy({7, 0, 0}) == block);
    CHECK(beside(cell, Side::west).column == 8 && allSides.size() == 6);
    CHECK(length(Vec3{3, 4, 0}) == 5 && dot({1, 2, 3}, {1, 1, 1}) == 6 && toSeconds(1500ms) == 1.5);
    const std::vector<LodBlock> blocks = patternAt(world.blueprints[1], grid, {450, 0, 450});
    CHECK(blocks.size() == 1 && blocks[0].lod == 2 && blocks[0].cells.min == EndlessCell{5, 5, 1});
}

class KeepAll final : public ChunkManager {
public:
    bool keep(SetId set, const GridCell& cell, Bytes /*bytes*/) override { return kept.emplace(cell, set).second; }
    SetId take(const GridCell& cell) override {
        const auto found = kept.extract(cell);
        return found ? found.mapped() : SetId{};
    }
    void trim(Time /*now*/, std::vector<SetId>& /*unload*/) override {}
    void evicted(SetId set) override {
        std::erase_if(kept, [set](const auto& entry) { return entry.second == set; });
    }

    std::map<GridCell, SetId> kept;
};

/// Drives an engine without threads, and ends each load at once.
class Game {
public:
    explicit Game(const World& world) : engine(orExit(Engine::create(world))) {}

    void settle() {
        do {
            CHECK((now += 16ms) < 1min);
            const auto [events, warnings] = engine.update(now);
            for (const Event& event : events) {
                carryOut(event);
            }
            for (const Warning& warning : warnings) {
                codes.push_back(warning.code);
            }
        } while (!engine.statistics().settled());
    }

    Engine engine;
    Time now{0};
    bool failLoads = false;
    std::map<EventKind, int> seen;
    std::vector<WarningCode> codes;

private:
    void carryOut(const Event& event) {
        ++seen[event.kind];
        if (event.kind == EventKind::load && failLoads) {
            CHECK(engine.failLoad(event.set, "the disc is scratched"));
        } else if (event.kind == EventKind::load) {
            for (int number = 1; number <= event.chunks; ++number) {
                CHECK(engine.attachChunk(event.set, number, ChunkHandle{42, false}));
            }
            CHECK(event.attempt >= 1 && event.grouping != removedGrouping && engine.finishLoad(event.set));
        } else if (event.kind == EventKind::free && event.needsConfirmation) {
            CHECK(engine.detachChunk(event.set, 1) && engine.confirmFree(event.set));
        }
    }
};

void useQueries(const Engine& engine, PlayerId hero) {
    const WorldCell cell = engine.cell(0, {5, 5, 1}).value_or(WorldCell{});
    CHECK(cell.shownLod == 1 && cell.wantedLod == 1 && cell.progress == Progress::none && !cell.held);
    CHECK(cell.chunks == 2 && cell.bytes == 1000 && cell.users[0] == 1 && cell.bounds.min.x == 400);
    CHECK(cell.neighbors[Side::north] == 1 && cell.neighbors == engine.neighbors(cell.grouping, cell.cell));
    CHECK(engine.chunk(cell.set, 2) == ChunkHandle{42, false} && engine.poolDistance(0, 1, cell.gridCell) == 0);
    const User user = engine.users(0, cell.cell).at(0);
    CHECK(user.kind == UserKind::player && user.name == "hero" && user.lod == 1 && user.priority == 0 &&
          user.count == 1);
    const PlayerPattern pattern = engine.patterns(hero).at(0);
    CHECK(pattern.cell == cell.cell && pattern.keyCell == cell.cell && pattern.cushion == 10 && pattern.tracked);
    const Ground ground = engine.ground(hero);
    CHECK(!ground.blank && !ground.coarse && !ground.failed && engine.surroundingsReady(hero) &&
          engine.hasPlayer(hero));
    const Statistics totals = engine.statistics();
    CHECK(totals.worldCells == 26 && totals.shown == 26 && totals.loads == 26 && engine.cells().size() == 26);
    CHECK(totals.queued + totals.running + totals.ready + totals.pooled + totals.unconfirmedFrees == 0);
    CHECK(totals.poolHits + totals.cancelled + totals.failed + totals.unloads == 0 && totals.cellVisits > 0);
    const MemoryUse memory = engine.memoryUse();
    CHECK(totals.bytes == 9170 && totals.peakBytes == 9170 && memory.shown == 9170 &&
          memory.loading + memory.pooled == 0);
    CHECK(engine.spec(0, 1, {1, 1, 1}) == SetSpec{7000, 900, 3} && engine.findGrouping("land") == 0);
    CHECK(engine.grid(0).rows().count() == 8 && !engine.nextSweep(0, 1) && !engine.nextDeadline());
}

void useEngine(World world) {
    Game game(world);
    Engine& engine = game.engine;
    const PlayerId hero = orExit(engine.addPlayer(world.players[0]));
    game.settle();
    useQueries(engine, hero);

    const auto manager = std::make_shared<KeepAll>();
    CHECK(engine.setChunkManager(0, 2, manager) && engine.setFloatingOrigin(FloatingOrigin{hero, 1000, 500}));
    CHECK(engine.movePlayer(hero, {2050, 0, 450}, {1, 0, 0}) && engine.loadRegion("dock"));
    game.settle();
    CHECK(engine.origin().x == 2000 && engine.hasRegion("dock") && engine.regionLoaded("dock") &&
          engine.regionReady("dock"));
    const SetId dock = engine.cell(0, {1, 1, 1}).value_or(WorldCell{}).set;
    CHECK(engine.barFromPooling(dock) && engine.requireFreeConfirmation(dock) && engine.unloadRegion("dock"));
    CHECK(engine.teleportPlayer(hero, {450, 0, 450}) && engine.setBlueprint(hero, 0, "spot"));
    game.settle();
    const PooledSet pooled = engine.pooledSets().back();
    CHECK(pooled.lod == 2 && pooled.bytes == 10 && !pooled.marked && manager->kept.at(pooled.gridCell) == pooled.set);

    const ScriptUsers users{0, 1, CellBlock{{1, 3, 1}, {1, 3, 1}}, 1, 5};
    game.failLoads = true;
    CHECK(engine.addUsers(users));
    game.settle();
    CHECK(game.codes == std::vector{WarningCode::loadFailed} && spelling(game.codes[0]) == "load_failed");
    game.failLoads = false;
    CHECK(engine.retry(0, users.cells.min) && !engine.abandonLoad(SetId{}));
    engine.retryFailed();
    const KeepAliveId boat = orExit(engine.addKeepAlive(world.keepAlives[0]));
    CHECK(engine.moveKeepAlive(boat, {50, 0, 50}) && engine.removeKeepAlive(engine.findKeepAlive("fire")));
    game.settle();

    world.regions[0].name = "quay";
    CHECK(engine.addRegions(world) && engine.removeUsers(users) && engine.world().regions.size() == 2);
    world.groupings[0].lods[1].bytes = 20;
    const Status redefined = engine.redefine(world);
    CHECK(redefined && !Engine::create(World{}) && !cancelled().message.empty());
    engine.reload(0);
    game.settle();
    CHECK(engine.cell(0, {5, 5, 1}).value_or(WorldCell{}).bytes == 20 && engine.removePlayer(hero));
    engine.shutDown();
    game.settle();
    CHECK(game.seen[EventKind::load] == game.seen[EventKind::free] && manager->kept.empty());
    CHECK(game.seen[EventKind::attach] == game.seen[EventKind::detach] && game.seen[EventKind::originShifted] == 2);
}

struct Tile final : Chunk {
    std::optional<Bytes> bytes() const override { return 3; }
    bool positioned() const override { return true; }
};

struct TileSource final : ChunkSource {
    Result<std::unique_ptr<Chunk>> load(const ChunkRequest& request, Cancellation& cancellation) override {
        if (cancellation.requested() || request.number < 1) {
            return Error{"stopped"};
        }
        ++alive;
        return {std::make_unique<Tile>()};
    }
    void free(const ChunkRequest& /*request*/, std::unique_ptr<Chunk> /*chunk*/) override { --alive; }
    std::optional<Bytes> storedSize(int /*lod*/, const GridCell& /*cell*/, int /*chunks*/) const override { return 1; }
    bool lacks(int /*lod*/, const GridCell& /*cell*/, int /*chunks*/) const override { return false; }

    std::atomic<int> alive = 0;
};

struct Scene final : Listener {
    void prepare(SetId /*set*/, int /*lod*/, std::span<const std::unique_ptr<Chunk>> chunks) override {
        prepared += chunks.size();
    }
    void onEvent(const Event& event) override { shown += event.kind == EventKind::attach ? 1 : 0; }
    void onWarning(const Warning& warning) override { check(false, warning.message.c_str(), __LINE__); }

    std::size_t prepared = 0;
    int shown = 0;
};

void useStreamer(const World& world) {
    const auto tiles = std::make_shared<TileSource>();
    std::atomic<int> workers = 0;
    Scene scene;
    Streamer streamer(orExit(Engine::create(world)), Sources{tiles},
                      StreamerOptions{3, [&workers] { ++workers; }, [] {}});
    streamer.addListener(scene);
    const PlayerId hero = orExit(streamer.engine().addPlayer(world.players[0]));
    do {
        streamer.update(0s, 2);
        std::this_thread::yield();
    } while (!streamer.engine().statistics().settled());
    CHECK(streamer.engine().surroundingsReady(hero) && scene.shown == 26 && scene.prepared == 35 &&
          !streamer.hasArrivals());
    CHECK(streamer.chunk(streamer.engine().cells().at(0).set)->positioned());
    const Status redefined = streamer.redefine(world, {tiles});
    CHECK(redefined && streamer.update(1s).events.empty());
    streamer.removeListener(scene);
    streamer.close();
    CHECK(tiles->alive == 0 && workers == 3);
}

std::unique_ptr<Chunk> loadChunk(ChunkSource& source, const GridCell& cell) {
    Cancellation never;
    return orExit(source.load(ChunkRequest{SetId{0, 0}, 1, 1, cell, firstPlaceOf(cell)}, never));
}

void useExports(const std::filesystem::path& released) {
    const ExportedWorld exported = orExit(readExport(released / "export-1.yaml"));
    CHECK(exported.world == orExit(readExport(released / "export-1.json")).world && !parseExport("{", released));
    const Sources sources = orExit(openSources(exported));
    const std::unique_ptr<Chunk> file = loadChunk(*sources.at(1), {2, 1, 1});
    CHECK(dynamic_cast<FileChunk&>(*file).content == "a chunk\n" &&
          dynamic_cast<FileChunk&>(*file).path.extension() == ".bin");
    const ChunkNames names = orExit(ChunkNames::of(exported.world.groupings[1], 1));
    const ChunkPlace chunk{GridCell{2, 1, 1}, 1};
    CHECK(names.nameOf(chunk) == "1/1_0_0_1.bin" && names.placeOf("1/1_0_0_1.bin") == chunk);
    CHECK(names.tellsChunksApart() && names.depth() == 1);

    const ExportedWorld packed = orExit(readExport(released / "7211aad/worlds/terrain-pack/export.json"));
    const std::unique_ptr<Chunk> loaded = loadChunk(*orExit(openSource(packed.world, packed.folder, 0)), {1, 1, 1});
    const CellHeights& heights = dynamic_cast<TerrainChunk&>(*loaded).heights;
    const Mesh& mesh = dynamic_cast<TerrainChunk&>(*loaded).mesh;
    const Vertex corner = mesh.vertices.at(0);
    CHECK(heights.quads > 0 && heights.width == heights.depth && !mesh.indices.empty() && corner.normal[1] > 0);
    CHECK(heights.heightAt(0, 0) == heights.at(0, 0) && corner.position[1] == heights.values.at(0));
    CHECK(std::abs(heights.at(0, 0) - 48.0011) < 0.001);
    CHECK(dynamic_cast<PlaceholderChunk*>(loadChunk(*orExit(openSource(defineWorld(), ".", 0)), {1, 1, 1}).get()));
}

} // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): an exception should end the test
int main(int argc, char** argv) {
    CHECK(argc == 2);
    useGeometry(defineWorld());
    useEngine(defineWorld());
    useStreamer(defineWorld());
    useExports(argv[1]);
}
