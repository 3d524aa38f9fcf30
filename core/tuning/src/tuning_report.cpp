#include "farfield/simulation/report_format.h"
#include "farfield/tuning/tuning.h"

#include <fmt/format.h>

#include <ostream>

namespace farfield {

std::string Tuning::verdict() const {
    if (!keepsLimits()) {
        return text::join("None of the ", tried,
                          " settings tried keeps the limits. That takes smaller patterns, lighter cells, more loads at "
                          "once or faster storage.",
                          changes.empty() ? "" : " This comes nearest:");
    }
    return changes.empty()
               ? text::join("The world keeps its limits, and none of the ", tried, " settings tried loads less.")
               : text::join("Of ", tried, " settings tried, this loads least within the limits:");
}

void writeJson(const Tuning& tuning, std::ostream& out) {
    Json result{{"format", "farfield-tuning/1"}, {"modelled", true},         {"keeps_limits", tuning.keepsLimits()},
                {"tried", tuning.tried},         {"changes", Json::array()}, {"scenarios", Json::array()}};
    for (const Tuning::Change& change : tuning.changes) {
        result["changes"].push_back({{"setting", change.setting}, {"from", change.from}, {"to", change.to}});
    }
    for (const Tuning::Outcome& outcome : tuning.outcomes) {
        result["scenarios"].push_back(
            {{"scenario", outcome.scenario}, {"before", toJson(outcome.before)}, {"after", toJson(outcome.after)}});
    }
    out << dump(result, 1) << '\n';
}

void writeText(const Tuning& tuning, std::ostream& out) {
    for (const Tuning::Outcome& outcome : tuning.outcomes) {
        out << outcome.scenario << ", on modelled storage\n";
        writeSideBySide(outcome.before, outcome.after, {"before", "after"}, out);
        out << '\n';
    }
    out << tuning.verdict() << '\n';
    for (const Tuning::Change& change : tuning.changes) {
        out << fmt::format("  {}: from {} to {}\n", change.setting, change.from, change.to);
    }
}

} // namespace farfield
