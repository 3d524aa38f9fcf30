#pragma once

#include "farfield/world/definition.h"

namespace farfield::detail {

/// What one update has used of `attaches`, `releases` and `frame_time`.
class FrameLimits {
public:
    /// What a swap attaches, and what all its attaches and detaches cost.
    struct Cost {
        std::int64_t attaches = 0;
        Time time{0};
    };

    /// How far releases may go for now: just one, up to half of the frame time, or up to all of it.
    enum class Share : std::uint8_t { one, half, all };

    void begin(const Budget& budget) {
        *this = {};
        maxAttaches_ = budget.attaches.value_or(INT32_MAX);
        maxReleases_ = budget.releases.value_or(INT32_MAX);
        maxTime_ = budget.frameTime.value_or(Time::max());
    }

    // An update's first swap and its first release always fit.
    bool fits(const Cost& swap) const {
        return !swapped_ || (attaches_ + swap.attaches <= maxAttaches_ && time_ + swap.time <= maxTime_);
    }
    bool fitsRelease(Time time, Share share) const {
        return releases_ == 0 || (share != Share::one && releases_ < maxReleases_ &&
                                  time_ + time <= (share == Share::half ? maxTime_ / 2 : maxTime_));
    }

    void addSwap(std::int64_t attaches) {
        swapped_ = true;
        attaches_ += attaches;
    }
    void addRelease() { ++releases_; }
    void addTime(Time time) { time_ += time; }
    Time time() const { return time_; }

private:
    std::int64_t maxAttaches_ = 0;
    std::int64_t maxReleases_ = 0;
    Time maxTime_{0};
    std::int64_t attaches_ = 0;
    std::int64_t releases_ = 0;
    Time time_{0};
    bool swapped_ = false;
};

} // namespace farfield::detail
