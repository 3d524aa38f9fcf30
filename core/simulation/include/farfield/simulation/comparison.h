#pragma once

#include "farfield/simulation/run_history.h"

namespace farfield {

/// One statistic of two runs, formatted for a table.
struct ComparedFigure {
    /// The key in the JSON report.
    std::string name;
    std::array<std::string, 2> values;
    /// "+12 %", or empty where they are the same.
    std::string change;
    /// -1 where the second is better, and 1 where it is worse. 0 for a figure that is neither.
    int trend = 0;
};

/// Compares each statistic of the summary, and then the wasted loading.
std::vector<ComparedFigure> compare(const RunHistory& first, const RunHistory& second);

/// Writes the rows of `compare` as a table, followed by each run's broken limits.
void writeSideBySide(const RunHistory& first, const RunHistory& second, const std::array<std::string, 2>& headings,
                     std::ostream& out);

struct NamedRun {
    std::string name;
    RunHistory history;
};
using Comparison = std::array<NamedRun, 2>;

/// Writes the `farfield-comparison/1` format.
void writeJson(const Comparison& comparison, std::ostream& out);
void writeText(const Comparison& comparison, std::ostream& out);

} // namespace farfield
