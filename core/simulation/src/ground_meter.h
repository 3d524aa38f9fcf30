#pragma once

#include "farfield/scenario/scenario.h"
#include "farfield/streaming/engine.h"

#include <map>

namespace farfield {

/// Measures what players live through: waits after a start or teleport, and time on missing or coarse ground.
class GroundMeter {
public:
    /// A player starts or is teleported. `now` is the clock before the next tick.
    void beginWait(PlayerId player, Time now);
    /// Its next change of cell is a new blueprint's first, not a move.
    void joinsGrouping(PlayerId player, int grouping);
    void remove(PlayerId player) { players_.erase(player); }

    /// At the end of each update.
    void measure(const Engine& engine, const Update& update, Time now, Time tick, Summary& summary);

    /// Who last raised each of the figures that are measured here.
    struct Culprits {
        PlayerId voidTime;
        PlayerId coarseTime;
        PlayerId groundWait;
        PlayerId fullWait;
    };
    const Culprits& culprits() const { return culprits_; }

private:
    struct Record {
        std::optional<Time> groundWaitSince;
        std::optional<Time> fullWaitSince;
        bool justArrived = false;
        bool changedCell = false;
        std::vector<int> joined;
    };

    std::map<PlayerId, Record> players_;
    Culprits culprits_;
};

} // namespace farfield
