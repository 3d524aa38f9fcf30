// Players, keep-alives, regions and script users.
#include "farfield/world/name_index.h"
#include "session.h"

using namespace farfield;
using namespace farfield::capi;

namespace {

constexpr const char* noKeepAlive = "this world has no such keep-alive";

farfield_status changeUsers(farfield_world world, const farfield_users* users,
                            bool (Engine::*change)(const ScriptUsers&)) {
    return with(world, [&](Session& session) {
        const farfield_users& box = sized(users, "users");
        session.lod(box.grouping, box.lod);
        const ScriptUsers request{box.grouping, box.lod, {fromC(box.min), fromC(box.max)}, box.count, box.priority};
        require((session.engine.*change)(request), FARFIELD_INVALID_ARGUMENT,
                "users need a count of 0 or more, a priority within 10^9, and a box of at most 4 million cells");
    });
}

} // namespace

farfield_status farfield_spawn_player(farfield_world world, const char* preset, farfield_player* player) {
    return with(world, [&](Session& session) {
        farfield_player& result = *given(player, "player");
        const std::vector<Player>& presets = session.engine.world().players;
        const std::optional<int> place = indexOf(presets, given(preset, "preset"));
        require(place.has_value(), FARFIELD_NOT_FOUND, "the export has no player named ", text::quote(preset));
        result = {
            session.idOf(valueOf(session.engine.addPlayer(presets[place.value_or(0)]), FARFIELD_INVALID_ARGUMENT))};
    });
}

farfield_status farfield_add_player(farfield_world world, const char* name, farfield_vec3 position, int32_t tracked,
                                    farfield_player* player) {
    return with(world, [&](Session& session) {
        farfield_player& result = *given(player, "player");
        const Player definition{given(name, "name"), positionOf(position), {}, {tracked != 0}};
        result = {session.idOf(valueOf(session.engine.addPlayer(definition), FARFIELD_INVALID_ARGUMENT))};
    });
}

farfield_status farfield_set_blueprint(farfield_world world, farfield_player player, int32_t grouping,
                                       const char* blueprint) {
    return with(world, [&](Session& session) {
        session.grouping(grouping);
        const bool known = indexOf(session.engine.world().blueprints, given(blueprint, "blueprint")).has_value();
        valueOf(session.engine.setBlueprint(session.player(player), grouping, blueprint),
                known ? FARFIELD_INVALID_ARGUMENT : FARFIELD_NOT_FOUND);
    });
}

farfield_status farfield_move_player(farfield_world world, farfield_player player, farfield_vec3 position,
                                     farfield_vec3 velocity) {
    return with(world, [&](Session& session) {
        session.engine.movePlayer(session.player(player), positionOf(position), fromC(velocity));
    });
}

farfield_status farfield_teleport_player(farfield_world world, farfield_player player, farfield_vec3 position) {
    return with(world,
                [&](Session& session) { session.engine.teleportPlayer(session.player(player), positionOf(position)); });
}

farfield_status farfield_remove_player(farfield_world world, farfield_player player) {
    return with(world, [&](Session& session) { session.engine.removePlayer(session.player(player)); });
}

farfield_status farfield_set_floating_origin(farfield_world world, farfield_player player, double distance,
                                             double step) {
    return with(world, [&](Session& session) {
        require(session.engine.setFloatingOrigin(FloatingOrigin{session.player(player), distance, step}),
                FARFIELD_INVALID_ARGUMENT, "the distance must be 0 or more, and the step from 0.001 to 10^12 m");
    });
}

// NOLINTBEGIN(readability-identifier-naming): keep_alive is the header's spelling
farfield_status farfield_add_keep_alive(farfield_world world, const farfield_keep_alive_options* options,
                                        farfield_keep_alive* keep_alive) {
    return with(world, [&](Session& session) {
        farfield_keep_alive& result = *given(keep_alive, "keep_alive");
        const farfield_keep_alive_options& wanted = sized(options, "options");
        session.lod(wanted.grouping, wanted.lod);
        const KeepAlive definition{"keep-alive",
                                   session.grouping(wanted.grouping).name,
                                   wanted.lod,
                                   positionOf(wanted.position),
                                   {fromC(wanted.box_min), fromC(wanted.box_max)},
                                   wanted.margin};
        result = {session.idOf(valueOf(session.engine.addKeepAlive(definition), FARFIELD_INVALID_ARGUMENT))};
    });
}

farfield_status farfield_find_keep_alive(farfield_world world, const char* name, farfield_keep_alive* keep_alive) {
    return with(world, [&](Session& session) {
        const KeepAliveId found = session.engine.findKeepAlive(given(name, "name"));
        require(static_cast<bool>(found), FARFIELD_NOT_FOUND, "there is no keep-alive named ", text::quote(name));
        *given(keep_alive, "keep_alive") = {session.idOf(found)};
    });
}

farfield_status farfield_move_keep_alive(farfield_world world, farfield_keep_alive keep_alive, farfield_vec3 position) {
    return with(world, [&](Session& session) {
        require(session.engine.moveKeepAlive(session.handleOf<KeepAliveId>(keep_alive.id), positionOf(position)),
                FARFIELD_STALE_HANDLE, noKeepAlive);
    });
}

farfield_status farfield_remove_keep_alive(farfield_world world, farfield_keep_alive keep_alive) {
    return with(world, [&](Session& session) {
        require(session.engine.removeKeepAlive(session.handleOf<KeepAliveId>(keep_alive.id)), FARFIELD_STALE_HANDLE,
                noKeepAlive);
    });
}
// NOLINTEND(readability-identifier-naming)

farfield_status farfield_load_region(farfield_world world, const char* name) {
    return with(world, [&](Session& session) { session.engine.loadRegion(session.region(name)); });
}

farfield_status farfield_unload_region(farfield_world world, const char* name) {
    return with(world, [&](Session& session) { session.engine.unloadRegion(session.region(name)); });
}

farfield_status farfield_add_users(farfield_world world, const farfield_users* users) {
    return changeUsers(world, users, &Engine::addUsers);
}

farfield_status farfield_remove_users(farfield_world world, const farfield_users* users) {
    return changeUsers(world, users, &Engine::removeUsers);
}
