#pragma once

#include "farfield/world/space.h"

#include <optional>

namespace farfield::detail {

/// Warns once when a limit is exceeded, and not again until the limit has been kept for five seconds.
class LimitWarning {
public:
    bool shouldWarn(bool exceeded, Time now) {
        armed_ = armed_ || (withinLimitSince_ && now - *withinLimitSince_ >= std::chrono::seconds(5));
        if (!exceeded) {
            withinLimitSince_ = withinLimitSince_.value_or(now);
            return false;
        }
        withinLimitSince_.reset();
        const bool warn = armed_;
        armed_ = false;
        return warn;
    }

private:
    bool armed_ = true;
    std::optional<Time> withinLimitSince_;
};

} // namespace farfield::detail
