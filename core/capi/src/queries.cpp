// Queries about groupings, custom keys, regions, players, totals and the content of sets.
#include "constants.h"
#include "farfield/loading/chunks.h"
#include "farfield/world/block_grid.h"
#include "farfield/world/chunk_names.h"
#include "host_memory.h"
#include "session.h"

using namespace farfield;
using namespace farfield::capi;

namespace {

void writeProgress(const LoadProgress& progress, std::int64_t* done, std::int64_t* total) {
    notNull(done, "done");
    *notNull(total, "total") = progress.total;
    *done = progress.done;
}

/// From the export's folder.
std::filesystem::path chunkPath(const Session& session, int grouping, int lod, const farfield_cell& gridCell,
                                int chunk) {
    session.lod(grouping, lod);
    const Grouping& definition = session.grouping(grouping);
    const GridCell cell = session.gridCell(grouping, gridCell);
    require(definition.source.kind == SourceKind::files, FARFIELD_NOT_FOUND, text::quote(definition.name),
            " has no chunk files");
    require(chunk >= 1 && chunk <= session.engine.spec(grouping, lod, cell).chunks, FARFIELD_NOT_FOUND,
            "that set has no chunk ", chunk);
    const std::string name = unwrap(ChunkNames::of(definition, lod), FARFIELD_BAD_FILE).nameOf({cell, chunk});
    return pathFromUtf8(definition.source.folder) / pathFromUtf8(name);
}

void writePath(const std::string& text, char* path, std::size_t capacity, std::size_t* count) {
    writeItems(std::span(text.c_str(), text.size() + 1), path, "path", capacity, count);
}

} // namespace

farfield_status farfield_count_groupings(farfield_world world, int32_t* count) {
    return withSession(world, [&](const Session& session) {
        *notNull(count, "count") = static_cast<std::int32_t>(session.engine.world().groupings.size());
    });
}

farfield_status farfield_get_grouping(farfield_world world, int32_t grouping, farfield_grouping* info) {
    return withSession(world, [&](const Session& session) {
        const Grouping& found = session.grouping(grouping);
        const ObjectSource* objects = session.objectSources[grouping].get();
        writeStruct(info, "info",
                    {.lods = static_cast<std::int32_t>(found.lods.size()),
                     .name = found.name.c_str(),
                     .cells = toC(session.engine.grid(grouping).all().max),
                     .has_objects = objects != nullptr ? 1 : 0,
                     .object_columns = objects != nullptr ? static_cast<std::int32_t>(objects->columns().size()) : 0,
                     .copies_assets = found.shareAssets ? 0 : 1,
                     .off = session.engine.groupingOn(grouping) ? 0 : 1,
                     .priority = found.priority});
    });
}

farfield_status farfield_find_grouping(farfield_world world, const char* name, int32_t* grouping) {
    return withSession(world, [&](const Session& session) {
        const int index = session.engine.findGrouping(notNull(name, "name")).value_or(-1);
        require(index >= 0, FARFIELD_NOT_FOUND, "there is no grouping named ", text::quote(name));
        *notNull(grouping, "grouping") = index;
    });
}

farfield_status farfield_find_custom_key(farfield_world world, const char* path, const char** value) {
    return withSession(world, [&](const Session& session) {
        const auto found = session.customKeys.find(notNull(path, "path"));
        require(found != session.customKeys.end(), FARFIELD_NOT_FOUND, "no 'x-' key has a single value at ",
                text::quote(path));
        *notNull(value, "value") = found->second.c_str();
    });
}

farfield_status farfield_count_custom_keys(farfield_world world, int32_t* count) {
    return withSession(world, [&](const Session& session) {
        *notNull(count, "count") = static_cast<std::int32_t>(session.customKeyOrder.size());
    });
}

farfield_status farfield_get_custom_key(farfield_world world, int32_t index, const char** path, const char** value) {
    return withSession(world, [&](const Session& session) {
        require(index >= 0 && index < std::ssize(session.customKeyOrder), FARFIELD_NOT_FOUND, "there is no custom key ",
                index, "; the world has ", session.customKeyOrder.size());
        notNull(path, "path");
        *notNull(value, "value") = session.customKeyOrder[index]->second.c_str();
        *path = session.customKeyOrder[index]->first.c_str();
    });
}

farfield_status farfield_count_regions(farfield_world world, int32_t* count) {
    return withSession(world, [&](const Session& session) {
        *notNull(count, "count") = static_cast<std::int32_t>(session.regionNames.size());
    });
}

farfield_status farfield_get_region_name(farfield_world world, int32_t region, const char** name) {
    return withSession(world, [&](const Session& session) {
        require(region >= 0 && region < std::ssize(session.regionNames), FARFIELD_NOT_FOUND, "there is no region ",
                region);
        *notNull(name, "name") = session.regionNames[region].c_str();
    });
}

farfield_status farfield_region_ready(farfield_world world, const char* name, int32_t* ready) {
    return withSession(world, [&](const Session& session) {
        *notNull(ready, "ready") = session.engine.regionReady(session.region(name)) ? 1 : 0;
    });
}

farfield_status farfield_get_region_progress(farfield_world world, const char* name, int64_t* done, int64_t* total) {
    return withSession(world, [&](const Session& session) {
        writeProgress(session.engine.regionProgress(session.region(name)), done, total);
    });
}

farfield_status farfield_get_region_state(farfield_world world, const char* name, int32_t* state) {
    return withSession(world, [&](const Session& session) {
        *notNull(state, "state") = toC(session.engine.regionState(session.region(name)));
    });
}

farfield_status farfield_surroundings_ready(farfield_world world, farfield_player player, int32_t* ready) {
    return withSession(world, [&](const Session& session) {
        *notNull(ready, "ready") = session.engine.surroundingsReady(session.player(player)) ? 1 : 0;
    });
}

farfield_status farfield_get_player_progress(farfield_world world, farfield_player player, int64_t* done,
                                             int64_t* total) {
    return withSession(world, [&](const Session& session) {
        writeProgress(session.engine.playerProgress(session.player(player)), done, total);
    });
}

farfield_status farfield_get_ground(farfield_world world, farfield_player player, int32_t* flags) {
    return withSession(world, [&](const Session& session) {
        const Ground ground = session.engine.ground(session.player(player));
        *notNull(flags, "flags") =
            (ground.blank ? FARFIELD_GROUND_BLANK : 0) | (ground.coarse ? FARFIELD_GROUND_COARSE : 0) |
            (ground.failed ? FARFIELD_GROUND_FAILED : 0) | (ground.refused ? FARFIELD_GROUND_REFUSED : 0);
    });
}

farfield_status farfield_get_player_triggers(farfield_world world, farfield_player player, const char** names,
                                             size_t capacity, size_t* count) {
    return withSession(world, [&](const Session& session) {
        std::vector<const char*> inside;
        for (const int trigger : session.engine.triggersOf(session.player(player))) {
            inside.push_back(session.engine.world().triggers[trigger].name.c_str());
        }
        writeItems(inside, names, "names", capacity, count);
    });
}

farfield_status farfield_get_origin(farfield_world world, farfield_vec3* origin) {
    return withSession(world,
                       [&](const Session& session) { *notNull(origin, "origin") = toC(session.engine.origin()); });
}

farfield_status farfield_get_statistics(farfield_world world, farfield_statistics* statistics) {
    return withSession(world, [&](const Session& session) {
        const Statistics now = session.engine.statistics();
        writeStruct(statistics, "statistics",
                    {.settled = now.settled() ? 1 : 0,
                     .world_cells = now.worldCells,
                     .queued = now.queued,
                     .running = now.running,
                     .ready = now.ready,
                     .shown = now.shown,
                     .pooled = now.pooled,
                     .unconfirmed_frees = now.unconfirmedFrees,
                     .bytes = now.bytes,
                     .loads = now.loads,
                     .pool_hits = now.poolHits,
                     .cancelled = now.cancelled,
                     .failed = now.failed,
                     .unloads = now.unloads,
                     .peak_bytes = now.peakBytes,
                     .assets = now.assets,
                     .asset_bytes = now.assetBytes,
                     .asset_loads = now.assetLoads,
                     .releasing = now.releasing,
                     .preloaded = now.preloaded,
                     .degraded = now.degraded,
                     .frame_time = toSeconds(session.lastUpdate.frameTime),
                     .switching = now.switching ? 1 : 0});
    });
}

// NOLINTBEGIN(readability-identifier-naming): grid_cell is the header's spelling
farfield_status farfield_get_chunk_path(farfield_world world, int32_t grouping, int32_t lod, farfield_cell grid_cell,
                                        int32_t chunk, char* path, size_t capacity, size_t* count) {
    return withSession(world, [&](const Session& session) {
        writePath(session.wholePath(chunkPath(session, grouping, lod, grid_cell, chunk)), path, capacity, count);
    });
}

farfield_status farfield_get_relative_chunk_path(farfield_world world, int32_t grouping, int32_t lod,
                                                 farfield_cell grid_cell, int32_t chunk, char* path, size_t capacity,
                                                 size_t* count) {
    return withSession(world, [&](const Session& session) {
        writePath(toUtf8(chunkPath(session, grouping, lod, grid_cell, chunk).lexically_normal()), path, capacity,
                  count);
    });
}

farfield_status farfield_read_heights(farfield_world world, int32_t grouping, int32_t lod, farfield_cell grid_cell,
                                      float* heights, size_t capacity, size_t* count) {
    return catchErrors([&] {
        const std::shared_ptr<Session> session = findSession(world);
        std::unique_lock lock(session->mutex);
        const auto side = static_cast<std::size_t>(session->lod(grouping, lod).resolution) + 1;
        const Grouping& definition = session->grouping(grouping);
        const int span = definition.span(lod);
        const GridCell cell = lowestCell(session->gridCell(grouping, grid_cell), span);
        require(definition.hasTerrain(), FARFIELD_NOT_FOUND, text::quote(definition.name), " has no terrain");
        requireCapacity(side * side, capacity, count);
        std::shared_ptr<ChunkSource> source = session->terrainSources[grouping];
        if (source == nullptr) {
            source = session->terrainSources[grouping] = unwrap(
                openSource(session->engine.world(), session->folder, grouping, session->reader), FARFIELD_BAD_FILE);
        }
        lock.unlock();
        Cancellation never;
        const std::unique_ptr<Chunk> chunk =
            unwrap(source->load({.lod = lod, .gridCell = cell, .span = span}, never), FARFIELD_BAD_FILE);
        std::ranges::copy(static_cast<const TerrainChunk&>(*chunk).heights.values, notNull(heights, "heights"));
    });
}
// NOLINTEND(readability-identifier-naming)
