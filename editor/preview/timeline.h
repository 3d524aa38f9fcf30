#pragma once

#include "farfield/viewport/moment.h"

#include <functional>

namespace farfield {

/// A run's figures over time, and moments to go back to. As the run gets longer both get coarser, not larger.
class Timeline {
public:
    static constexpr std::size_t mostSamples = 1024;
    static constexpr std::size_t mostMoments = 512;
    /// Over all moments, in cells, pooled sets and boxes.
    static constexpr std::size_t mostWeight = 400'000;

    /// Of a stretch of time: the highest levels in it, and the counts over it.
    struct Sample {
        Time time{0};
        /// Seconds along the graph, on which a long rest takes little room.
        double along = 0;
        MemoryUse memory;
        std::int64_t queued = 0;
        std::int64_t loads = 0;
        std::int64_t poolHits = 0;
        /// Some player stood on nothing.
        bool blank = false;
        /// Nothing was loading at its end.
        bool settled = false;
    };
    struct Kept {
        double along = 0;
        std::shared_ptr<const Moment> moment;
        std::size_t weight = 0;
    };
    /// Both are dear, and asked only when they are needed.
    struct Probes {
        std::function<MemoryUse()> memory;
        std::function<std::shared_ptr<const Moment>()> moment;
    };

    /// After each update.
    void record(Time now, const Statistics& statistics, bool blank, const Probes& probes);

    const std::vector<Sample>& samples() const { return samples_; }
    const std::vector<Kept>& moments() const { return moments_; }
    /// The seconds along the graph that one sample covers.
    double sampleWidth() const { return sampleWidth_; }
    /// Null before the first update.
    const Kept* nearest(double along) const;

private:
    void keep(std::shared_ptr<const Moment> moment);

    std::vector<Sample> samples_;
    std::vector<Kept> moments_;
    double sampleWidth_ = 0.05;
    double momentGap_ = 0.05;
    double along_ = 0;
    Time last_{0};
    Statistics before_;
    std::size_t weight_ = 0;
};

} // namespace farfield
