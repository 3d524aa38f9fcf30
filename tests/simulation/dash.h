#pragma once

#include "support/worlds.h"

namespace farfield::testing {

/// An idle player and a player `p`, both with these rings.
inline World strip(const std::string& rings) {
    return landWith("[{bytes: 1000}]", "blueprints: [{name: near, rings: " + rings +
                                           "}]\n"
                                           "players: [{name: idler, position: [9050, 0, 9050], blueprints: {land: "
                                           "near}}, {name: p, position: [550, 0, 550], blueprints: {land: near}}]");
}

/// `p` runs fast, and then back and forth across a cell edge, on slow storage.
inline Scenario dash() {
    return scenarioFrom(
        "storage: {latency: 400 ms}\nlimits: {void_time: 0 s, peak_bytes: 60000}\nsteps: [settle, travel: {name: p, "
        "speed: 300, through: [[1550, 0, 550], [1450, 0, 550], [1550, 0, 550], [1450, 0, 550], [1550, 0, 550]]}, "
        "settle]");
}

} // namespace farfield::testing
