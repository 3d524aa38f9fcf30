#pragma once

#include "farfield/world/space.h"

#include <optional>

namespace farfield::detail {

/// Sounds once when a limit is broken, and not again until the limit has held for five seconds.
class LimitAlarm {
public:
    bool sounds(bool broken, Time now) {
        armed_ = armed_ || (heldSince_ && now - *heldSince_ >= std::chrono::seconds(5));
        if (!broken) {
            heldSince_ = heldSince_.value_or(now);
            return false;
        }
        heldSince_.reset();
        const bool sound = armed_;
        armed_ = false;
        return sound;
    }

private:
    bool armed_ = true;
    std::optional<Time> heldSince_;
};

} // namespace farfield::detail
