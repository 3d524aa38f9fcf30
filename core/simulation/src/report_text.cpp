#include "farfield/simulation/report.h"
#include "farfield/world/scenario_fields.h"
#include "farfield/world/text.h"

#include <fmt/core.h>

#include <ostream>

namespace farfield {
namespace {

std::string spell(std::int64_t count) {
    return std::to_string(count);
}
std::string spell(Bytes bytes) {
    return text::bytes(bytes);
}
std::string spell(Time time) {
    return text::number(toSeconds(time)) + " s";
}

double magnitude(std::integral auto value) {
    return static_cast<double>(value);
}
double magnitude(Time time) {
    return toSeconds(time);
}

} // namespace

std::vector<BrokenLimit> brokenLimits(const Summary& summary, const SummaryLimits& limits) {
    using namespace fields;
    std::vector<BrokenLimit> broken;
    describe(Of<Summary>{}, [&]<class T>(const Field& figure, T Summary::* value, auto) {
        describe(Of<SummaryLimits>{}, [&]<class L>(const Field& field, L SummaryLimits::* member, auto) {
            if constexpr (std::is_same_v<L, std::optional<T>>) {
                if (const L& limit = limits.*member; field.key == figure.key && limit && summary.*value > *limit) {
                    broken.push_back(
                        {std::string(field.key), magnitude(*limit), magnitude(summary.*value),
                         text::join(field.key, " is ", spell(summary.*value), ", over its limit of ", spell(*limit))});
                }
            }
        });
    });
    return broken;
}

void writeText(const Report& report, std::ostream& out) {
    out << fmt::format("{} in {} updates, on modelled storage\n\n", spell(report.time), report.updates);
    fields::describe(fields::Of<Summary>{}, [&](const fields::Field& field, auto member, auto) {
        out << fmt::format("  {:<20} {:>12}   {}\n", field.key, spell(report.summary.*member), field.help);
    });
    if (!report.snapshots.empty()) {
        out << '\n';
    }
    for (const Snapshot& snapshot : report.snapshots) {
        out << fmt::format("snapshot {} at {}: {} cells, {} pooled, {}\n", text::quote(snapshot.name),
                           spell(snapshot.time), snapshot.cells.size(), snapshot.pool.size(), spell(snapshot.bytes));
    }
    constexpr std::size_t mostWarnings = 20;
    for (std::size_t place = 0; place < std::min(report.warnings.size(), mostWarnings); ++place) {
        const auto& [time, warning] = report.warnings[place];
        out << fmt::format("warning at {}: {} [{}]\n", spell(time), warning.message, spelling(warning.code));
    }
    if (report.warnings.size() > mostWarnings) {
        out << fmt::format("and {} more warnings; --json lists them all\n", report.warnings.size() - mostWarnings);
    }
}

} // namespace farfield
