#include "ground_meter.h"

namespace farfield {

void GroundMeter::beginWait(PlayerId player, Time now) {
    Record& record = players_[player];
    record.groundWaitSince = record.groundWaitSince.value_or(now);
    record.fullWaitSince = record.fullWaitSince.value_or(now);
    record.justArrived = true;
}

void GroundMeter::joinsGrouping(PlayerId player, int grouping) {
    players_[player].joined.push_back(grouping);
}

void GroundMeter::measure(const Engine& engine, const Update& update, Time now, Time tick, Summary& summary) {
    for (const Event& event : update.events) {
        if (event.kind == EventKind::playerEnteredCell) {
            Record& record = players_[event.player];
            const bool joined =
                std::find(record.joined.begin(), record.joined.end(), event.grouping) != record.joined.end();
            record.changedCell = record.changedCell || (!record.justArrived && !joined);
        }
    }
    for (auto& [player, record] : players_) {
        const Ground ground = engine.ground(player);
        if (record.groundWaitSince) {
            summary.longestGroundWait = std::max(summary.longestGroundWait, now - *record.groundWaitSince);
            if (!ground.blank || ground.failed || record.changedCell) {
                record.groundWaitSince.reset();
            }
        } else if (ground.blank) {
            summary.voidTime += tick;
        } else if (ground.coarse) {
            summary.coarseTime += tick;
        }
        if (record.fullWaitSince) {
            summary.longestFullWait = std::max(summary.longestFullWait, now - *record.fullWaitSince);
            if (engine.surroundingsReady(player)) {
                record.fullWaitSince.reset();
            }
        }
        record.justArrived = false;
        record.changedCell = false;
        record.joined.clear();
    }
}

} // namespace farfield
