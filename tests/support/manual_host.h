#pragma once

#include "farfield/streaming/engine.h"

#include <iosfwd>
#include <map>

namespace farfield {

/// So that a failed assertion shows the cell.
std::ostream& operator<<(std::ostream& out, const EndlessCell& cell);

} // namespace farfield

namespace farfield::testing {

/// A host whose loads end only when the test says so. It starts with the world's players.
class ManualHost {
public:
    explicit ManualHost(const World& world);

    /// Advances the clock and updates. Returns the events, as in "load 1,2 lod 1", without those of players.
    std::vector<std::string> update(Time tick = std::chrono::milliseconds(10));
    void finishAll();
    void failAll();
    /// Updates, ending every load, until nothing is left to do.
    void settle();

    void addUsers(int lod, const CellBlock& cells, int priority = 0);
    void removeUsers(int lod, const CellBlock& cells, int priority = 0);

    /// The LOD that each world cell of the first grouping shows.
    std::map<EndlessCell, int> shown() const;
    /// The cell must be a world cell of the first grouping.
    WorldCell at(const EndlessCell& cell) const;
    std::vector<EndlessCell> cellsOf(EventKind kind) const;

    Engine engine;
    Time now{0};
    std::vector<PlayerId> players;
    std::vector<Event> running;
    /// Of the last update.
    std::vector<Event> events;
    /// Since the start.
    std::vector<Warning> warnings;
};

inline CellBlock only(std::int64_t row, std::int64_t column) {
    return {{row, column}, {row, column}};
}

} // namespace farfield::testing
