// Assets, and the objects of a set.
#include "host_memory.h"
#include "session.h"

#include <atomic>

using namespace farfield;
using namespace farfield::capi;

namespace {

/// Shared by all worlds, so that another world's list is stale.
std::atomic<std::uint64_t> lastObjectsId = 0;

constexpr const char* noObjects = "this world has no such list of objects, or it has been freed";

const ObjectSource& objectSource(const Session& session, int grouping) {
    const std::string& name = session.grouping(grouping).name;
    require(session.objectSources[grouping] != nullptr, FARFIELD_NOT_FOUND, text::quote(name), " has no objects");
    return *session.objectSources[grouping];
}

const PlacedObject& objectAt(const Session& session, farfield_objects objects, int index) {
    const auto list = session.objectLists.find(objects.id);
    require(list != session.objectLists.end(), FARFIELD_STALE_HANDLE, noObjects);
    require(index >= 0 && index < std::ssize(list->second), FARFIELD_NOT_FOUND, "there is no object ", index,
            "; the list has ", list->second.size());
    return list->second[index];
}

const char* columnAt(const std::vector<std::string>& columns, int column) {
    require(column >= 0 && column < std::ssize(columns), FARFIELD_NOT_FOUND, "there is no column ", column,
            "; the objects have ", columns.size(), " of their own");
    return columns[column].c_str();
}

} // namespace

farfield_status farfield_enable_assets(farfield_world world) {
    return withSession(world, [](Session& session) {
        require(session.hostLoadsAssets || !session.updated, FARFIELD_INVALID_ARGUMENT,
                "assets must be enabled before the first update");
        session.hostLoadsAssets = true;
    });
}

farfield_status farfield_count_assets(farfield_world world, int32_t* count) {
    return withSession(world, [&](const Session& session) { *notNull(count, "count") = session.engine.assetCount(); });
}

farfield_status farfield_find_asset(farfield_world world, const char* name, int32_t* asset) {
    return withSession(world, [&](const Session& session) {
        const int index = session.engine.findAsset(notNull(name, "name")).value_or(-1);
        require(index >= 0, FARFIELD_NOT_FOUND, "there is no asset named ", text::quote(name));
        *notNull(asset, "asset") = index;
    });
}

farfield_status farfield_get_asset(farfield_world world, int32_t asset, farfield_asset* info) {
    return withSession(world, [&](Session& session) {
        const Engine& engine = session.engine;
        require(asset >= 0 && asset < engine.assetCount(), FARFIELD_NOT_FOUND, "there is no asset ", asset,
                "; the world has ", engine.assetCount());
        const Asset& found = engine.asset(asset);
        std::string& path = session.assetPaths[asset];
        if (path.empty() && !found.model.empty()) {
            path = session.wholePath(pathFromUtf8(found.model));
        }
        const farfield_set ticket{session.hostLoadsAssets ? session.idOf(engine.assetTicket(asset)) : 0};
        writeStruct(info, "info",
                    {.need_count = static_cast<std::int32_t>(engine.assetNeeds(asset).size()),
                     .needs = engine.assetNeeds(asset).data(),
                     .name = found.name.c_str(),
                     .path = path.c_str(),
                     .bytes = found.bytes,
                     .disk_bytes = found.diskBytes.value_or(found.bytes),
                     .longest_side = found.size.value_or(0),
                     .ticket = ticket,
                     .user_data = session.userDataOf(ticket),
                     .relative_path = found.model.c_str()});
    });
}

// NOLINTBEGIN(readability-identifier-naming): grid_cell is the header's spelling
farfield_status farfield_get_set_assets(farfield_world world, int32_t grouping, int32_t lod, farfield_cell grid_cell,
                                        int32_t* assets, size_t capacity, size_t* count) {
    return withSession(world, [&](const Session& session) {
        session.lod(grouping, lod);
        const std::vector<int> found = session.engine.assetsOf(grouping, lod, session.gridCell(grouping, grid_cell));
        writeItems(found, assets, "assets", capacity, count);
    });
}

farfield_status farfield_read_objects(farfield_world world, int32_t grouping, int32_t lod, farfield_cell grid_cell,
                                      farfield_objects* objects, int32_t* count) {
    return catchErrors([&] {
        notNull(objects, "objects");
        notNull(count, "count");
        const std::shared_ptr<Session> session = findSession(world);
        std::unique_lock lock(session->mutex);
        session->lod(grouping, lod);
        const GridCell cell = session->gridCell(grouping, grid_cell);
        const ObjectSource& source = objectSource(*session, grouping);
        lock.unlock();
        std::vector<PlacedObject> list = unwrap(source.objects(lod, cell), FARFIELD_BAD_FILE);
        const auto size = static_cast<std::int32_t>(list.size());
        lock.lock();
        *objects = {session->objectLists.emplace(++lastObjectsId, std::move(list)).first->first};
        *count = size;
    });
}
// NOLINTEND(readability-identifier-naming)

farfield_status farfield_get_object(farfield_world world, farfield_objects objects, int32_t index,
                                    farfield_object* object) {
    return withSession(world, [&](const Session& session) {
        const PlacedObject& found = objectAt(session, objects, index);
        const Bounds bounds = found.bounds.value_or(Bounds{});
        writeStruct(object, "object",
                    {.asset = found.asset,
                     .position = toC(found.position),
                     .rotation = {found.rotation.x, found.rotation.y, found.rotation.z, found.rotation.w},
                     .scale = toC(found.scale),
                     .longest_side = found.size,
                     .on_ground = found.onGround ? 1 : 0,
                     .has_bounds = found.bounds ? 1 : 0,
                     .min = toC(bounds.min),
                     .max = toC(bounds.max),
                     .id = found.id.c_str(),
                     .tag = found.tag.c_str()});
    });
}

farfield_status farfield_get_object_column(farfield_world world, farfield_objects objects, int32_t index,
                                           int32_t column, const char** value) {
    return withSession(world, [&](const Session& session) {
        *notNull(value, "value") = columnAt(objectAt(session, objects, index).columns, column);
    });
}

farfield_status farfield_get_object_column_name(farfield_world world, int32_t grouping, int32_t column,
                                                const char** name) {
    return withSession(world, [&](const Session& session) {
        *notNull(name, "name") = columnAt(objectSource(session, grouping).columns(), column);
    });
}

farfield_status farfield_free_objects(farfield_world world, farfield_objects objects) {
    return withSession(world, [&](Session& session) {
        require(session.objectLists.erase(objects.id) == 1, FARFIELD_STALE_HANDLE, noObjects);
    });
}
