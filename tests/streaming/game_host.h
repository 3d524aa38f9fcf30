#pragma once

#include "farfield/world/text.h"
#include "streaming/span_host.h"

#include <gmock/gmock.h>

namespace farfield::testing {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

/// Groupings on the grid of `landWith`. Each text has a grouping's other keys, and `rest` is more YAML.
inline World worldOf(const std::vector<std::string>& groupings, const std::string& rest = "") {
    std::string yaml = "groupings:\n";
    for (const std::string& keys : groupings) {
        yaml += "  - {grid: {rows: {count: 200, size: 100}, columns: {count: 200, size: 100}}, " + keys + "}\n";
    }
    return worldFrom(yaml + rest);
}

/// A SpanHost for worlds of several groupings.
class GameHost : public SpanHost {
public:
    using SpanHost::SpanHost;

    /// The last update's events of one kind, as in "ruins 1,2".
    std::vector<std::string> named(EventKind kind) const {
        std::vector<std::string> names;
        for (const Event& event : events) {
            if (event.kind == kind) {
                names.push_back(nameOf(event.grouping, event.cell));
            }
        }
        return names;
    }

    /// The cells that show a set, named likewise.
    std::vector<std::string> showing() const {
        std::vector<std::string> names;
        for (const WorldCell& cell : engine.cells()) {
            if (cell.shownLod != 0) {
                names.push_back(nameOf(cell.grouping, cell.cell));
            }
        }
        return names;
    }

    /// The first cells of row 1, as `picture` draws them.
    std::string row(int columns) const { return picture(1, columns)[0]; }

    void finishGrouping(int grouping) {
        std::erase_if(running,
                      [&](const Event& load) { return load.grouping == grouping && engine.finishLoad(load.set); });
    }

    /// Sets a hard budget, and settles.
    void capMemory(Bytes memory) {
        EXPECT_TRUE(engine.setBudget({.memory = memory, .loads = engine.world().budget.loads, .hard = true}));
        settle();
    }

    std::int64_t warningsOf(WarningCode code) const { return std::ranges::count(warnings, code, &Warning::code); }

private:
    std::string nameOf(int grouping, const EndlessCell& cell) const {
        return text::join(engine.world().groupings.at(grouping).name, " ", cell.row, ",", cell.column);
    }
};

/// Some cells of row 1.
inline CellBlock columns(std::int64_t first, std::int64_t last) {
    return {{1, first}, {1, last}};
}

} // namespace farfield::testing
