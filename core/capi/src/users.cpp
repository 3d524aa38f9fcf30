// Players, keep-alives, regions and script users.
#include "farfield/world/name_index.h"
#include "host_memory.h"
#include "session.h"

#include <cmath>

using namespace farfield;
using namespace farfield::capi;

namespace {

constexpr const char* noKeepAlive = "this world has no such keep-alive";

farfield_status changeUsers(farfield_world world, const farfield_users* users,
                            bool (Engine::*change)(const ScriptUsers&)) {
    return withSession(world, [&](Session& session) {
        const farfield_users box = readStruct(users, "users", offsetof(farfield_users, max) + sizeof(farfield_cell));
        session.lod(box.grouping, box.lod);
        const ScriptUsers request{box.grouping, box.lod, {fromC(box.min), fromC(box.max)}, box.count, box.priority};
        require((session.engine.*change)(request), FARFIELD_INVALID_ARGUMENT,
                "users need a count of 0 or more, a priority within 10^9, a box of at most 4 million cells or blocks, "
                "and at most 2^44 of them for one block");
    });
}

const Player& presetNamed(const Session& session, const char* preset) {
    const std::vector<Player>& presets = session.engine.world().players;
    const int index = indexOf(presets, notNull(preset, "preset")).value_or(-1);
    require(index >= 0, FARFIELD_NOT_FOUND, "the export has no player named ", text::quote(preset));
    return presets[index];
}

double headingFromC(double heading) {
    require(std::isfinite(heading), FARFIELD_INVALID_ARGUMENT, "a heading must be finite");
    return std::fmod(heading, 360);
}

} // namespace

farfield_status farfield_spawn_player(farfield_world world, const char* preset, farfield_player* player) {
    return withSession(world, [&](Session& session) {
        farfield_player& result = *notNull(player, "player");
        result = {
            session.idOf(unwrap(session.engine.addPlayer(presetNamed(session, preset)), FARFIELD_INVALID_ARGUMENT))};
    });
}

farfield_status farfield_add_player(farfield_world world, const char* name, farfield_vec3 position, int32_t tracked,
                                    farfield_player* player) {
    return withSession(world, [&](Session& session) {
        farfield_player& result = *notNull(player, "player");
        const Player definition{notNull(name, "name"), positionFromC(position), {}, {tracked != 0}};
        result = {session.idOf(unwrap(session.engine.addPlayer(definition), FARFIELD_INVALID_ARGUMENT))};
    });
}

farfield_status farfield_create_player(farfield_world world, const farfield_player_options* options,
                                       farfield_player* player) {
    return withSession(world, [&](Session& session) {
        farfield_player& result = *notNull(player, "player");
        const farfield_player_options wanted =
            readStruct(options, "options", offsetof(farfield_player_options, heading));
        require(wanted.name != nullptr || wanted.preset != nullptr, FARFIELD_INVALID_ARGUMENT,
                "a player needs a 'name' or a 'preset'");
        Player definition = wanted.preset != nullptr ? presetNamed(session, wanted.preset) : Player{.tracked = {false}};
        if (wanted.name != nullptr) {
            definition.name = wanted.name;
        }
        if (wanted.tracked != 0) {
            definition.tracked = {true};
        }
        definition.position = positionFromC(wanted.position);
        definition.heading = headingFromC(wanted.heading);
        definition.priority = wanted.priority;
        result = {session.idOf(unwrap(session.engine.addPlayer(definition), FARFIELD_INVALID_ARGUMENT))};
    });
}

farfield_status farfield_set_blueprint(farfield_world world, farfield_player player, int32_t grouping,
                                       const char* blueprint) {
    return withSession(world, [&](Session& session) {
        session.grouping(grouping);
        const bool known = indexOf(session.engine.world().blueprints, notNull(blueprint, "blueprint")).has_value();
        unwrap(session.engine.setBlueprint(session.player(player), grouping, blueprint),
               known ? FARFIELD_INVALID_ARGUMENT : FARFIELD_NOT_FOUND);
    });
}

farfield_status farfield_move_player(farfield_world world, farfield_player player, farfield_vec3 position,
                                     farfield_vec3 velocity) {
    return withSession(world, [&](Session& session) {
        session.engine.movePlayer(session.player(player), positionFromC(position), fromC(velocity));
    });
}

farfield_status farfield_teleport_player(farfield_world world, farfield_player player, farfield_vec3 position) {
    return withSession(world, [&](Session& session) {
        session.engine.teleportPlayer(session.player(player), positionFromC(position));
    });
}

farfield_status farfield_turn_player(farfield_world world, farfield_player player, double heading) {
    return withSession(
        world, [&](Session& session) { session.engine.turnPlayer(session.player(player), headingFromC(heading)); });
}

farfield_status farfield_remove_player(farfield_world world, farfield_player player) {
    return withSession(world, [&](Session& session) { session.engine.removePlayer(session.player(player)); });
}

farfield_status farfield_set_floating_origin(farfield_world world, farfield_player player, double distance,
                                             double step) {
    return withSession(world, [&](Session& session) {
        require(session.engine.setFloatingOrigin(FloatingOrigin{session.player(player), distance, step}),
                FARFIELD_INVALID_ARGUMENT, "the distance must be 0 or more, and the step from 0.001 to 10^12 m");
    });
}

// NOLINTBEGIN(readability-identifier-naming): keep_alive is the header's spelling
farfield_status farfield_add_keep_alive(farfield_world world, const farfield_keep_alive_options* options,
                                        farfield_keep_alive* keep_alive) {
    return withSession(world, [&](Session& session) {
        farfield_keep_alive& result = *notNull(keep_alive, "keep_alive");
        const farfield_keep_alive_options wanted =
            readStruct(options, "options", offsetof(farfield_keep_alive_options, box_min));
        session.lod(wanted.grouping, wanted.lod);
        const KeepAlive definition{.name = wanted.name != nullptr ? wanted.name : "keep-alive",
                                   .grouping = session.grouping(wanted.grouping).name,
                                   .lod = wanted.lod,
                                   .position = positionFromC(wanted.position),
                                   .box = {fromC(wanted.box_min), fromC(wanted.box_max)},
                                   .margin = wanted.margin,
                                   .priority = wanted.priority};
        result = {session.idOf(unwrap(session.engine.addKeepAlive(definition), FARFIELD_INVALID_ARGUMENT))};
    });
}

farfield_status farfield_find_keep_alive(farfield_world world, const char* name, farfield_keep_alive* keep_alive) {
    return withSession(world, [&](Session& session) {
        const KeepAliveId found = session.engine.findKeepAlive(notNull(name, "name"));
        require(static_cast<bool>(found), FARFIELD_NOT_FOUND, "there is no keep-alive named ", text::quote(name));
        *notNull(keep_alive, "keep_alive") = {session.idOf(found)};
    });
}

farfield_status farfield_move_keep_alive(farfield_world world, farfield_keep_alive keep_alive, farfield_vec3 position) {
    return withSession(world, [&](Session& session) {
        require(session.engine.moveKeepAlive(session.handleOf<KeepAliveId>(keep_alive.id), positionFromC(position)),
                FARFIELD_STALE_HANDLE, noKeepAlive);
    });
}

farfield_status farfield_remove_keep_alive(farfield_world world, farfield_keep_alive keep_alive) {
    return withSession(world, [&](Session& session) {
        require(session.engine.removeKeepAlive(session.handleOf<KeepAliveId>(keep_alive.id)), FARFIELD_STALE_HANDLE,
                noKeepAlive);
    });
}
// NOLINTEND(readability-identifier-naming)

farfield_status farfield_load_region(farfield_world world, const char* name) {
    return withSession(world, [&](Session& session) { session.engine.loadRegion(session.region(name)); });
}

farfield_status farfield_preload_region(farfield_world world, const char* name) {
    return withSession(world, [&](Session& session) { session.engine.preloadRegion(session.region(name)); });
}

farfield_status farfield_unload_region(farfield_world world, const char* name) {
    return withSession(world, [&](Session& session) { session.engine.unloadRegion(session.region(name)); });
}

farfield_status farfield_add_users(farfield_world world, const farfield_users* users) {
    return changeUsers(world, users, &Engine::addUsers);
}

farfield_status farfield_remove_users(farfield_world world, const farfield_users* users) {
    return changeUsers(world, users, &Engine::removeUsers);
}
