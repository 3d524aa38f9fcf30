#pragma once

#include "farfield/loading/chunk_source.h"
#include "farfield/scenario/scenario.h"
#include "farfield/streaming/engine.h"

#include <deque>

namespace farfield {

/// Carries out an engine's loads on a virtual clock.
class ModelledStorage {
public:
    /// The sources, if there are any, say what each set takes as stored and which are missing. None is read.
    explicit ModelledStorage(const Storage& storage, Sources sources = {});
    /// After the engine has been redefined.
    void setSources(Sources sources) { sources_ = std::move(sources); }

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
        /// Why it fails, if it does.
        const char* failure = nullptr;
    };

    void start(const Engine& engine, const Event& load, Time now);
    bool fails(const Event& load) const;

    StorageFigures figures_;
    Failures failures_;
    Sources sources_;
    /// The device serves them in turn, so they end in this order.
    std::deque<Load> running_;
    Time deviceFree_{0};
};

} // namespace farfield
