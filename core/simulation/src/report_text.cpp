#include "farfield/simulation/report.h"
#include "farfield/simulation/report_format.h"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

namespace farfield {

void writeText(const Report& report, std::ostream& out) {
    out << fmt::format("{} in {} updates, on modelled storage\n\n", formatValue(report.time), report.updates);
    forEachFigure(report.summary, [&](const fields::Field& field, auto figure) {
        out << fmt::format("  {:<20} {:>12}   {}\n", field.key, formatValue(figure(report.summary)), field.help);
    });
    if (!report.snapshots.empty()) {
        out << '\n';
    }
    for (const Snapshot& snapshot : report.snapshots) {
        const auto cells = std::ranges::count(snapshot.cells, 1, &WorldCell::span);
        const auto blocks = std::ssize(snapshot.cells) - cells;
        out << fmt::format("snapshot {} at {}: {} cells, {}{} pooled, {}{}\n", text::quote(snapshot.name),
                           formatValue(snapshot.time), cells, blocks > 0 ? text::join(blocks, " blocks, ") : "",
                           snapshot.pool.size(),
                           report.summary.assetLoads ? text::join(snapshot.assets.size(), " assets, ") : "",
                           formatValue(snapshot.bytes));
    }
    for (const BrokenLimit& broken : report.brokenLimits) {
        out << "broken: " << broken.message << '\n';
    }
    constexpr std::size_t maxWarnings = 20;
    for (std::size_t index = 0; index < std::min(report.warnings.size(), maxWarnings); ++index) {
        const auto& [time, warning] = report.warnings[index];
        out << fmt::format("warning at {}: {} [{}]\n", formatValue(time), warning.message, spelling(warning.code));
    }
    if (report.warnings.size() > maxWarnings) {
        out << fmt::format("and {} more warnings; --json lists them all\n", report.warnings.size() - maxWarnings);
    }
}

} // namespace farfield
