#pragma once

#include "farfield/loading/chunk_source.h"
#include "farfield/simulation/report.h"
#include "farfield/simulation/work.h"
#include "farfield/world/result.h"

namespace farfield {

/// A run's report, with what it wasted and how it went over time.
struct RunHistory {
    /// A cell or an asset that is loaded again within this time after it was freed counts as waste.
    static constexpr Time reloadWindow = std::chrono::seconds(10);

    /// The peak memory, queue length and main-thread time in one interval.
    struct Sample {
        Time time{0};
        Bytes bytes = 0;
        std::int64_t queued = 0;
        Time frameTime{0};
    };

    Report report;
    Bytes loadedBytes = 0;
    /// The bytes of sets that were never attached, and were freed or were still pooled at the end.
    Bytes neverShownBytes = 0;
    std::int64_t reloads = 0;
    Bytes reloadedBytes = 0;
    /// At most 512 samples. Each covers the time until the next.
    std::vector<Sample> timeline;
};

/// Runs a scenario as `simulate` does, and keeps its history.
Result<RunHistory> recordHistory(const World& world, const Scenario& scenario, const Sources& sources, Work& work);

/// Divides the time from 0 to `end` into equal buckets, and returns those that the run reaches: at least one.
std::vector<RunHistory::Sample> resampled(const RunHistory& history, Time end, int buckets);

} // namespace farfield
