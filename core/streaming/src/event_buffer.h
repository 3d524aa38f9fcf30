#pragma once

#include "farfield/streaming/events.h"
#include "release_capacity.h"

#include <vector>

namespace farfield::detail {

/// Collects the events of the next update, and keeps those of the last one valid for the host meanwhile.
class EventBuffer {
public:
    std::vector<Event> events;
    std::vector<Warning> warnings;

    Update publish(std::size_t maxCapacity) {
        events.swap(publishedEvents_);
        warnings.swap(publishedWarnings_);
        events.clear();
        warnings.clear();
        releaseCapacity(events, maxCapacity);
        return {publishedEvents_, publishedWarnings_};
    }

private:
    std::vector<Event> publishedEvents_;
    std::vector<Warning> publishedWarnings_;
};

} // namespace farfield::detail
