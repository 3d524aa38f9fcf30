#pragma once

#include "cast.h"
#include "ground_meter.h"

namespace farfield {

/// Notes when, for whom and where each of a scenario's limits is first passed.
class LimitWatch {
public:
    LimitWatch(const SummaryLimits& limits, const Engine& engine, const Cast& cast, const GroundMeter& meter);

    bool isIdle() const { return watched_.empty(); }
    /// At the end of each update.
    void look(const Summary& summary, const Update& update, Time now);

    std::vector<BrokenLimit> broken(const Summary& summary) const;

private:
    struct Watched {
        std::string_view figure;
        std::function<bool(const Summary&)> isOver;
        std::function<BrokenLimit(const Summary&)> describe;
        std::optional<Witness> first;
    };

    Witness witnessOf(std::string_view figure, const Update& update) const;
    Witness groundOf(PlayerId player) const;

    const Engine& engine_;
    const Cast& cast_;
    const GroundMeter& meter_;
    std::vector<Watched> watched_;
    PlayerId lastMover_;
};

} // namespace farfield
