#pragma once

#include "analysis_input.h"
#include "farfield/simulation/playback.h"

namespace farfield {

/// Watches one player's run, for what it breaks and for how near it comes to that.
class RunMeter {
public:
    /// In bytes or seconds, with where the player was when it last rose.
    struct Peak {
        double value = 0;
        Vec3 position;
    };

    RunMeter(const AnalysisInput& input, Time tick) : input_(&input), tick_(toSeconds(tick)) {}

    /// Call it after each update.
    void measure(const Engine& engine, const Update& update, const Playback& playback);

    Peak peakBytes;
    Peak degradedGround;
    Peak voidTime;
    Peak frameTime;

    std::int64_t mostDegraded = 0;
    /// In metres from the moving player: the nearest set that appeared where nothing was shown.
    double nearestPopIn = INFINITY;
    /// The most metres that the player has gone while a switch was waiting for its sets.
    double farthestInASwitch = 0;

private:
    bool standsOnDegradedGround(const Engine& engine, const Playback& playback, const Vec3& position);
    void measurePopIn(const Update& update, const Vec3& position);

    const AnalysisInput* input_;
    double tick_;
    PlayerId player_;
    /// False until all has loaded for the first time.
    bool hasArrived_ = false;
    std::optional<Vec3> switchedAt_;
};

} // namespace farfield
