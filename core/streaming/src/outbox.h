#pragma once

#include "farfield/streaming/events.h"
#include "shed.h"

#include <vector>

namespace farfield::detail {

/// Collects what the next update will return, and keeps what the last one did for the host to read meanwhile.
class Outbox {
public:
    std::vector<Event> events;
    std::vector<Warning> warnings;

    Update publish(std::size_t allowance) {
        events.swap(publishedEvents_);
        warnings.swap(publishedWarnings_);
        events.clear();
        warnings.clear();
        shed(events, allowance);
        return {publishedEvents_, publishedWarnings_};
    }

private:
    std::vector<Event> publishedEvents_;
    std::vector<Warning> publishedWarnings_;
};

} // namespace farfield::detail
