#pragma once

#include "crowd.h"
#include "farfield/streaming/engine.h"

namespace farfield::benchmarks {

/// An engine whose loads are ended at once, and that tells `onChange` of each attach and detach.
template <class OnChange>
class InstantLoads {
public:
    InstantLoads(World world, OnChange onChange)
        : engine(std::move(*Engine::create(std::move(world)))), onChange_(onChange) {}

    void update() {
        now_ += Time{1'000'000'000 / updatesPerSecond};
        for (const Event& event : engine.update(now_).events) {
            if (event.kind == EventKind::load) {
                engine.finishLoad(event.set);
            } else if (event.kind == EventKind::attach || event.kind == EventKind::detach) {
                onChange_(event);
            }
        }
    }

    /// Gives up after a while, and leaves it to the benchmark's check to find what is missing.
    void settle() {
        for (int left = 100; left > 0 && !engine.statistics().settled(); --left) {
            update();
        }
    }

    Engine engine;

private:
    OnChange onChange_;
    Time now_{0};
};

} // namespace farfield::benchmarks
