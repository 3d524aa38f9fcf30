#pragma once

#include "farfield/loading/streamer.h"

#include <algorithm>

namespace farfield {

/// Listeners that may be added and removed while they are being called.
class ListenerList {
public:
    void add(Listener& listener) { slots_.push_back(&listener); }
    /// Only clears the slot, so that a running `notify` neither skips nor repeats another listener.
    void remove(Listener& listener) {
        std::replace(slots_.begin(), slots_.end(), &listener, static_cast<Listener*>(nullptr));
    }
    /// Drops the cleared slots. Never call it during `notify`.
    void compact() { std::erase(slots_, nullptr); }

    /// Calls a method of each listener, but not of those that are added meanwhile.
    template <class Method, class... Arguments>
    void notify(Method method, const Arguments&... arguments) {
        const std::size_t count = slots_.size();
        for (std::size_t index = 0; index < count; ++index) {
            if (Listener* listener = slots_[index]) {
                (listener->*method)(arguments...);
            }
        }
    }

private:
    std::vector<Listener*> slots_;
};

} // namespace farfield
