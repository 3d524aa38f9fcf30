#pragma once

#include "farfield/simulation/simulation.h"
#include "farfield/simulation/work.h"
#include "farfield/world/result.h"

namespace farfield {

/// A run's report, with what it wasted and how it went over time.
struct RunHistory {
    /// A cell that is loaded again within this time after it was freed counts as waste.
    static constexpr Time soon = std::chrono::seconds(10);

    /// The highest levels in a stretch of time.
    struct Sample {
        Time time{0};
        Bytes bytes = 0;
        std::int64_t queued = 0;
    };

    Report report;
    Bytes loadedBytes = 0;
    /// Of sets that were freed, or still pooled at the end, without ever being attached.
    Bytes neverShownBytes = 0;
    std::int64_t reloads = 0;
    Bytes reloadedBytes = 0;
    /// At most 512, each from its time until the next.
    std::vector<Sample> timeline;
};

Result<RunHistory> record(const World& world, const Scenario& scenario, const Sources& sources, Work& work);

/// One figure of two recordings.
struct ComparedFigure {
    std::string name;
    std::array<std::string, 2> values;
    /// "+12 %", or empty where they are the same.
    std::string change;
    /// -1 where the second is better, and 1 where it is worse. 0 for a figure that is neither.
    int trend = 0;
};

/// The summaries, and then the waste.
std::vector<ComparedFigure> compare(const RunHistory& first, const RunHistory& second);

/// A timeline in equal stretches from 0 to `end`, as far as the run goes. There is at least one.
std::vector<RunHistory::Sample> resampled(const RunHistory& recording, Time end, int stretches);

struct NamedRun {
    std::string name;
    RunHistory recording;
};
using Comparison = std::array<NamedRun, 2>;

/// `farfield-comparison/1`.
void writeJson(const Comparison& comparison, std::ostream& out);
void writeText(const Comparison& comparison, std::ostream& out);

} // namespace farfield
