#pragma once

#include "farfield/streaming/engine.h"
#include "keep_alives.h"
#include "regions.h"
#include "scheduler.h"
#include "script_users.h"

namespace farfield {

struct Engine::State {
    explicit State(World world) : stage(std::make_unique<detail::Stage>(std::move(world), Time{0})) {}

    /// Step 1 of an update.
    void tally();
    void followOrigin();
    void checkLimits();
    void restage(World world, WorldMatch match, const std::vector<int>& reloaded);

    Time now{0};
    std::unique_ptr<detail::Stage> stage;
    detail::Outbox outbox;
    detail::Players players;
    detail::KeepAlives keepAlives{*stage};
    detail::Regions regions{*stage};
    detail::ScriptLedger scripts;
    detail::SetStore sets{outbox};
    detail::Scheduler scheduler{*stage, sets, players, outbox};
    detail::LimitAlarm overBudget;
    std::optional<FloatingOrigin> floatingOrigin;
    Vec3 origin;
};

} // namespace farfield
