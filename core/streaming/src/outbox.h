#pragma once

#include "farfield/streaming/events.h"

#include <vector>

namespace farfield::detail {

/// Collects what the next update will return, and keeps what the last one did for the host to read meanwhile.
class Outbox {
public:
    std::vector<Event> events;
    std::vector<Warning> warnings;

    Update publish() {
        events.swap(publishedEvents_);
        warnings.swap(publishedWarnings_);
        events.clear();
        warnings.clear();
        return {publishedEvents_, publishedWarnings_};
    }

private:
    std::vector<Event> publishedEvents_;
    std::vector<Warning> publishedWarnings_;
};

} // namespace farfield::detail
