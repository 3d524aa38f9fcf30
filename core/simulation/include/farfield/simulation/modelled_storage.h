#pragma once

#include "farfield/streaming/engine.h"
#include "farfield/world/scenario.h"

#include <deque>
#include <functional>

namespace farfield {

/// The size that a grouping's source stores a set in, if it knows.
using StoredSize = std::function<std::optional<Bytes>(int grouping, int lod, const GridCell& cell)>;

/// Carries out an engine's loads on a virtual clock.
class ModelledStorage {
public:
    explicit ModelledStorage(const Storage& storage, StoredSize storedSize = {});

    /// Reports the loads that have ended by `now`, updates the engine, and starts the loads that it asks for.
    Update update(Engine& engine, Time now);
    /// When the next load ends. A host that updates every tick does not need it.
    std::optional<Time> nextEnd() const {
        return running_.empty() ? std::nullopt : std::optional(running_.front().end);
    }

private:
    struct Load {
        Time end{0};
        SetId ticket;
        bool fails = false;
    };

    void start(const Engine& engine, const Event& load, Time now);
    bool fails(const Event& load) const;

    StorageFigures figures_;
    Failures failures_;
    StoredSize storedSize_;
    /// The device serves them in turn, so they end in this order.
    std::deque<Load> running_;
    Time deviceFree_{0};
};

} // namespace farfield
