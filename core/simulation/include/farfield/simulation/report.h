#pragma once

#include "farfield/scenario/scenario.h"
#include "farfield/streaming/events.h"
#include "farfield/streaming/views.h"

#include <iosfwd>

namespace farfield {

struct Snapshot {
    std::string name;
    Time time{0};
    Bytes bytes = 0;
    std::vector<WorldCell> cells;
    std::vector<PooledSet> pool;
};

struct TimedWarning {
    Time time{0};
    Warning warning;
};

/// When a figure first passed its limit, and over whom and what.
struct Witness {
    Time time{0};
    /// Empty if no player had a part in it.
    std::string player;
    int grouping = 0;
    std::optional<EndlessCell> cell;
};

struct BrokenLimit {
    /// As the scenario spells it.
    std::string figure;
    /// In bytes, seconds or a count.
    double limit = 0;
    double value = 0;
    Witness first;
    std::string message;
};

/// What a scenario did on modelled storage.
struct Report {
    std::vector<std::string> groupingNames;
    Time time{0};
    std::int64_t updates = 0;
    std::vector<Snapshot> snapshots;
    Summary summary;
    std::vector<TimedWarning> warnings;
    std::vector<BrokenLimit> brokenLimits;
};

/// `farfield-report/1`. The same report always gives the same bytes.
void writeJson(const Report& report, std::ostream& out);
/// A short table for people.
void writeText(const Report& report, std::ostream& out);

} // namespace farfield
