// Switches, the budget and the range scale.
#include "farfield/world/name_index.h"
#include "host_memory.h"
#include "session.h"

#include <cmath>

using namespace farfield;
using namespace farfield::capi;

namespace {

const Switch& switchNamed(const Session& session, const char* name) {
    const std::vector<Switch>& switches = session.engine.world().switches;
    const int index = indexOf(switches, notNull(name, "name")).value_or(-1);
    require(index >= 0, FARFIELD_NOT_FOUND, "there is no switch named ", text::quote(name));
    return switches[index];
}

template <class T>
std::optional<T> limitFromC(T value) {
    return value != T{0} ? std::optional(value) : std::nullopt;
}

/// In C, 0 means no limit. So a limit of 0 is given as the smallest one above it.
template <class T>
T limitToC(const std::optional<T>& limit) {
    return limit ? std::max(*limit, T{1}) : T{0};
}

} // namespace

farfield_status farfield_set_switch(farfield_world world, const char* name, const char* value) {
    return withSession(world, [&](Session& session) {
        unwrap(session.engine.setSwitch(notNull(name, "name"), notNull(value, "value")), FARFIELD_NOT_FOUND);
    });
}

farfield_status farfield_get_switch(farfield_world world, const char* name, const char** value) {
    return withSession(world, [&](const Session& session) {
        // The world's own copy, which outlasts the next change.
        const std::vector<std::string>& values = switchNamed(session, name).values;
        *notNull(value, "value") = std::ranges::find(values, session.engine.switchValue(name))->c_str();
    });
}

farfield_status farfield_get_budget(farfield_world world, farfield_budget* budget) {
    return withSession(world, [&](const Session& session) {
        const Budget& now = session.engine.world().budget;
        writeStruct(budget, "budget",
                    {.hard = now.hard ? 1 : 0,
                     .memory = limitToC(now.memory),
                     .loads = now.loads,
                     .attaches = limitToC(now.attaches),
                     .releases = limitToC(now.releases),
                     .frame_time = toSeconds(limitToC(now.frameTime))});
    });
}

farfield_status farfield_set_budget(farfield_world world, const farfield_budget* budget) {
    return withSession(world, [&](Session& session) {
        const farfield_budget wanted = readStruct(budget, "budget", offsetof(farfield_budget, attaches));
        require(wanted.frame_time >= 0 && wanted.frame_time <= toSeconds(limits::duration), FARFIELD_INVALID_ARGUMENT,
                "the frame time must be from 0 to 10^8 seconds");
        unwrap(session.engine.setBudget({.memory = limitFromC(wanted.memory),
                                         .loads = wanted.loads,
                                         .attaches = limitFromC(wanted.attaches),
                                         .hard = wanted.hard != 0,
                                         .releases = limitFromC(wanted.releases),
                                         .frameTime = limitFromC(Time{std::llround(wanted.frame_time * 1e9)})}),
               FARFIELD_INVALID_ARGUMENT);
    });
}

farfield_status farfield_set_range_scale(farfield_world world, double scale) {
    return withSession(
        world, [&](Session& session) { unwrap(session.engine.setRangeScale(scale), FARFIELD_INVALID_ARGUMENT); });
}

farfield_status farfield_get_range_scale(farfield_world world, double* scale) {
    return withSession(world, [&](const Session& session) { *notNull(scale, "scale") = session.engine.rangeScale(); });
}
